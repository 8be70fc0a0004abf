#include "support/meddling.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { QUARRY_ROWS = 18, MOST_AREAS = 16, MOST_TEXT = 8192 };

static uint32_t serial_of(const throng_world *world, throng_agent agent) {
    throng_agent_info info = {0};
    throng_get_agents(world, &agent, 1, &info, NULL);
    return info.serial;
}

void meddle_with_agents(throng_world *world) {
    throng_agent agents[4];
    for (size_t row = 0; row < 4; row++)
        agents[row] = throng_agent_at(world, row);
    throng_fail(world, &agents[0], &(uint32_t){serial_of(world, agents[0])}, 1, NULL, NULL);
    throng_complete(world, &agents[1], &(uint32_t){serial_of(world, agents[1])}, 1, NULL, NULL);
    throng_set_goal(world, &agents[1], 2, 0, THRONG_RESUME, NULL, NULL);
    throng_set_goal(world, &agents[3], 1, THRONG_NONE, THRONG_STAY, NULL, NULL);
    throng_spawn_def spawn = throng_default_spawn();
    spawn.entry = 0;
    spawn.keys = &(uint64_t){7};
    throng_spawn(world, &spawn, NULL, NULL);
}

static uint32_t find(const throng_world *world, throng_kind kind, const char *name) {
    uint32_t index = THRONG_NONE;
    throng_find(throng_world_scenario(world), kind, name, &index, NULL);
    return index;
}

static uint32_t some_area(const throng_world *world, uint32_t turn) {
    uint32_t areas[MOST_AREAS];
    size_t count = throng_list_areas(world, areas, MOST_AREAS);
    count = count < MOST_AREAS ? count : MOST_AREAS;
    return count > 0 ? areas[count - 1 - turn % count] : THRONG_NONE;
}

static void change_areas(throng_world *world, uint32_t turn) {
    static const char *const uses[] = {"Dig, Lift", "Sleep", "Smelt, Store"};
    double x = 1 + turn % 9, box[] = {x, 4, x + 1, 4, x + 1, 5, x, 5};
    throng_area_def def = throng_default_area();
    def.name = turn % 2 ? "Shed" : NULL;
    def.actions = uses[turn % 3];
    def.shape = (throng_shape){box, 4};
    def.capacity = turn % 4;
    def.holds = 3;
    def.stock = &(throng_amount){"Ore", 5};
    def.stock_count = 1;
    throng_destroy_area(world, some_area(world, turn % 2 ? 0 : 5), NULL);
    throng_create_area(world, &def, &(uint32_t){0}, NULL);
    throng_move_area(world, some_area(world, turn + 1), box, 4, NULL);
    throng_add_stock(world, &(uint32_t){some_area(world, turn + 2)}, 1, 0, &(int64_t){2}, NULL);
}

static void change_targets(throng_world *world, const throng_agent *agents, uint32_t turn) {
    uint32_t foe = find(world, THRONG_TARGET, "Foe"), home = find(world, THRONG_TARGET, "Home");
    throng_set_targets(world, &agents[0], 1, foe, THRONG_AGENT_TARGET, &agents[1], NULL, NULL);
    throng_set_targets(world, &agents[2], 1, foe, THRONG_OBJECT_TARGET, &(uint64_t){turn % 3}, NULL,
                       NULL);
    throng_set_targets(world, &agents[3], 1, home, THRONG_AREA_TARGET,
                       &(uint64_t){some_area(world, turn)}, NULL, NULL);
    throng_forget_objects(world, &(uint64_t){(turn + 1) % 3}, 1, NULL);
}

static void answer_one(throng_world *world, uint32_t turn) {
    const throng_question *asked;
    size_t count;
    if (throng_get_questions(world, &asked, &count, NULL) != THRONG_OK || count == 0)
        return;
    throng_question question = asked[turn % count];
    uint32_t option = question.kind == THRONG_TASK ? 0 : THRONG_NONE;
    throng_answer(world, &question.agent, &question.serial, &option, 1, NULL, NULL);
}

void meddle_with_quarry(throng_world *world, uint32_t turn) {
    throng_agent agents[8];
    for (uint32_t i = 0; i < 8; i++)
        agents[i] = throng_agent_at(world, (5 * turn + i) % QUARRY_ROWS);
    change_areas(world, turn);
    change_targets(world, agents, turn);
    answer_one(world, turn);
    for (int i = 4; i < 6; i++) {
        throng_fail_area(world, &agents[i], &(uint32_t){serial_of(world, agents[i])}, 1, NULL,
                         NULL);
        throng_queue_goal(world, &agents[i], 2, find(world, THRONG_GOAL, "Job"), THRONG_STAY, NULL,
                          NULL);
    }
    throng_clear_orders(world, &agents[0], 1, NULL, NULL);
    throng_set_number(world, find(world, THRONG_GLOBAL, "Price"), (float)(turn % 10), NULL);
    if (turn % 3 == 2)
        throng_remove(world, &agents[7], 1, NULL, NULL);
}

char *read_quarry(bool has_floor) {
    static const char floor[] = "floor: {parts: [{at: [0..12, 0..10]}]}\n";
    char *text = calloc(1, MOST_TEXT + sizeof floor);
    FILE *file = fopen(THRONG_FIXTURES "/quarry.yaml", "rb");
    if (!text || !file)
        abort();
    size_t length = fread(text, 1, MOST_TEXT, file);
    (void)fclose(file);
    if (has_floor)
        memcpy(text + length, floor, sizeof floor);
    return text;
}
