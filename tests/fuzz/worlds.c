#include "fuzz/fuzz.h"

#include <stdlib.h>

enum { LARGEST_CROWD = 2000, SHOWN = 2, MOST_AREAS = 64 };

throng_world_def small_world(void) {
    throng_world_def def = throng_default_world();
    def.threads = 1;
    def.work_limit = 5000;
    def.work_budget = 5000;
    def.times_journeys = true;
    def.allocator = capped_allocator();
    return def;
}

static throng_stats stats_of(const throng_world *world) {
    throng_stats stats;
    throng_get_stats(world, &stats);
    return stats;
}

static void check_events(const throng_world *world, const throng_events *events) {
    const throng_scenario *scenario = throng_world_scenario(world);
    for (size_t i = 0; i < events->count; i++) {
        INSIST(events->begun[i] == THRONG_NONE ||
               throng_name(scenario, THRONG_ACTION, events->begun[i]));
        INSIST(events->ended[i] == THRONG_NONE ||
               throng_name(scenario, THRONG_ACTION, events->ended[i]));
    }
    for (size_t i = 0; i < events->visit_count; i++)
        INSIST(throng_name(scenario, THRONG_AREA, events->visits[i].area) ||
               events->visits[i].area >> 31); /* A created area may have gone since. */
}

static void read_areas(throng_world *world) {
    uint32_t areas[MOST_AREAS];
    uint64_t stock[MOST_AREAS], reserved[MOST_AREAS];
    size_t count = throng_list_areas(world, areas, MOST_AREAS);
    count = count < MOST_AREAS ? count : MOST_AREAS;
    for (size_t i = 0; i < count; i++) {
        INSIST(throng_area_name(world, areas[i]));
        succeeds(throng_get_area_stats(world, areas[i], &(throng_area_stats){0}, &last_error));
    }
    if (succeeds(throng_get_stock(world, areas, count, 0, stock, &last_error)) &&
        succeeds(throng_get_reserved(world, areas, count, 0, reserved, &last_error)))
        for (size_t i = 0; i < count; i++)
            INSIST(reserved[i] <= stock[i]);
}

static void read_belongings(throng_world *world, throng_agent agent) {
    const throng_scenario *scenario = throng_world_scenario(world);
    for (uint32_t target = 0; target < throng_count(scenario, THRONG_TARGET); target++)
        succeeds(throng_get_targets(world, &agent, 1, target, &(uint8_t){0}, &(uint64_t){0},
                                    &last_error));
    double share;
    for (uint32_t action = 0; action < 4; action++)
        if (succeeds(throng_get_progress(world, &agent, 1, action, &share, &last_error)))
            INSIST(share >= 0 && share <= 1);
    throng_get_orders(world, agent, (throng_order[SHOWN]){0}, SHOWN);
}

static void read_results(throng_world *world) {
    const throng_scenario *scenario = throng_world_scenario(world);
    const throng_stuck *reasons;
    const throng_headcount *heads;
    size_t count;
    succeeds(throng_why_stuck(world, &reasons, &count, &last_error));
    succeeds(throng_count_heads(world, &heads, &count, &last_error));
    succeeds(throng_get_questions(world, &(const throng_question *){0}, &count, &last_error));
    succeeds(throng_get_ending(world, 0, &(throng_ending){0}, &last_error));
    read_areas(world);
    for (uint32_t goal = 0; goal < throng_count(scenario, THRONG_GOAL); goal++)
        succeeds(throng_get_journey_stats(world, goal, &(throng_journey_stats){0}, &last_error));
}

static void read_agents(throng_world *world) {
    throng_views views;
    INSIST(succeeds(throng_get_views(world, &views, &last_error)));
    for (size_t row = 0; row < views.rows && row < LARGEST_CROWD; row++) {
        throng_agent agent = throng_agent_at(world, row);
        succeeds(throng_get_agents(world, &agent, 1, &(throng_agent_info){0}, &last_error));
        read_belongings(world, agent);
        if (row < SHOWN) {
            succeeds(throng_get_plan(world, agent, &(throng_agent_plan){0}, &last_error));
            succeeds(throng_explain(world, agent, &(throng_explanation){0}, &last_error));
        }
    }
}

bool play(throng_world *world, int ticks) {
    for (throng_events events = {0}; ticks > 0 && events.count < LARGEST_CROWD; ticks--) {
        throng_status status = throng_tick(world, &events, &last_error);
        INSIST(status == THRONG_OK || status == THRONG_NO_MEMORY);
        if (!succeeds(status))
            return false;
        check_events(world, &events);
    }
    read_results(world);
    read_agents(world);
    throng_list_walkers(world, (throng_walker[SHOWN]){0}, SHOWN);
    throng_list_cars(world, (throng_position[SHOWN]){0}, SHOWN);
    return true;
}

char *snapshot_of(throng_world *world, size_t *size) {
    if (!succeeds(throng_save(world, NULL, 0, size, &last_error)))
        return NULL;
    char *bytes = malloc(*size);
    if (succeeds(throng_save(world, bytes, *size, size, &last_error)))
        return bytes;
    free(bytes);
    return NULL;
}

void play_beside_restored(throng_world *world, throng_builder *builder, int ticks) {
    size_t size;
    char *bytes = snapshot_of(world, &size);
    if (!bytes)
        return;
    throng_world_def def = small_world();
    throng_world *restored;
    throng_status status = throng_restore(builder, &def, bytes, size, &restored, &last_error);
    free(bytes);
    INSIST(status == THRONG_OK || status == THRONG_NO_MEMORY);
    if (!succeeds(status))
        return;
    if (play(world, ticks) && play(restored, ticks))
        INSIST(stats_of(world).digest == stats_of(restored).digest);
    throng_world_destroy(restored);
}
