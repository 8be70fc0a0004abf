/* A host that creates, moves and destroys areas at random, in scenarios that mix the features. */
#include "support/forgery.h"
#include "support/hardship.h"
#include "support/mixed_economy.h"
#include "support/mixed_scenario.h"
#include "support/seeds.h"
#include "support/stage.h"
#include "support/threads.h"

#include "throng/formats.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_AREAS = 24, MOST_DESTROYED = 400, FORGERIES = 60 };

/* Both worlds get the same calls. The second also runs short of memory, goes through snapshots and
 * skips ticks. */
typedef struct trial {
    dice dice;
    bool is_economy; /* Otherwise it runs `scenario`. */
    mixed_economy economy;
    mixed_scenario scenario;
    throng_builder *builder;
    throng_world *worlds[2];
    heap heap;
    uint32_t created[MOST_AREAS], destroyed[MOST_DESTROYED];
    int created_count, destroyed_count, names;
} trial;

#define ANY_OF(d, ...)                                                                             \
    ((const char *[]){__VA_ARGS__})[roll(d, COUNT_OF(((const char *[]){__VA_ARGS__})))]

/* `call` is on `world`. */
#define ON_BOTH(t, call)                                                                           \
    for (int side = 0; side < 2; side++) {                                                         \
        throng_world *world = (t)->worlds[side];                                                   \
        if (side == 1 && one_in(&(t)->dice, 2))                                                    \
            (t)->heap.failing_at = (t)->heap.allocations + 1 + (size_t)roll(&(t)->dice, 12);       \
        assert_ok_on_retry(call);                                                                  \
        (t)->heap.failing_at = 0;                                                                  \
    }

static void read_scenario(trial *t) {
    throng_builder_destroy(t->builder);
    if (t->is_economy) {
        char *yaml = write_mixed_economy(&t->economy);
        t->builder = builder_from(yaml);
        free(yaml);
        return;
    }
    char *yaml = write_mixed_scenario(&t->scenario, NULL);
    throng_load_def def = throng_default_load();
    def.path = MIXED_PATH;
    def.text = yaml;
    def.text_bytes = strlen(yaml);
    assert_ok(throng_read(&def, &t->builder, NULL));
    free(yaml);
}

static throng_shape draw_shape(trial *t, double xy[8]) {
    double x = roll(&t->dice, 22), y = roll(&t->dice, 14);
    rectangle box = t->is_economy ? (rectangle){x, y, x + 2, y + 2}
                                  : mixed_area_box(roll(&t->dice, MIXED_AREAS));
    const double corners[] = {box.west, box.south, box.east, box.south,
                              box.east, box.north, box.west, box.north};
    memcpy(xy, corners, sizeof corners);
    return (throng_shape){xy, 4};
}

static void create_one(trial *t) {
    dice *d = &t->dice;
    double xy[8];
    text name = text_format("New%d", t->names++);
    throng_area_def def = throng_default_area();
    def.name = one_in(d, 3) ? NULL : name.chars;
    def.actions = ANY_OF(d, "A0", "A1", "A2", "A3", "A0, A4", "A1, Rest", "A2, Look", "Out");
    def.shape = one_in(d, 8) ? def.shape : draw_shape(t, xy);
    def.weight = one_in(d, 4) ? 3 : 1;
    def.capacity = (uint32_t)roll(d, 4);
    def.priority = ANY_OF(d, NULL, NULL, "Child", "Key, Coins > 2");
    def.released_by = one_in(d, 6) ? "Out" : NULL;
    def.when_closed = one_in(d, 4) ? THRONG_WAIT_THERE : THRONG_GO_ELSEWHERE;
    def.closed = one_in(d, 8);
    def.batch_when = one_in(d, 8) ? "Lit" : NULL;
    def.flow = !def.batch_when && one_in(d, 4) ? 0.5 : 0;
    def.longest_queue = one_in(d, 6) ? 2 : 0;
    const throng_amount ore = {"Ore", roll(d, 9)};
    if (t->is_economy) {
        def.actions = ANY_OF(d, "Sleep, Eat", "Work, Smelt, Recycle", "Dig", "Dig, Store", "Chase");
        def.priority = def.priority ? "Laden" : NULL;
        def.released_by = def.released_by ? "Sleep" : NULL;
        def.batch_when = def.batch_when ? "Alarm" : NULL;
        def.holds = (uint64_t)roll(d, 4);
        def.stock = &ore;
        def.stock_count = 1;
    }
    uint32_t ids[2];
    ON_BOTH(t, throng_create_area(world, &def, &ids[side], NULL))
    assert_int_equal(ids[0], ids[1]);
    assert_string_equal(throng_area_name(t->worlds[1], ids[0]), def.name ? def.name : "");
    t->created[t->created_count++] = ids[0];
}

static void destroy_one(trial *t, uint32_t area) {
    ON_BOTH(t, throng_destroy_area(world, area, NULL))
    for (int i = 0; i < t->created_count; i++)
        if (t->created[i] == area) {
            t->created[i] = t->created[--t->created_count];
            t->destroyed[t->destroyed_count++ % MOST_DESTROYED] = area;
        }
}

static void change_an_area(trial *t) {
    dice *d = &t->dice;
    uint32_t ids[MOST_AREAS + ECONOMY_AREAS];
    int count = (int)throng_list_areas(t->worlds[0], ids, COUNT_OF(ids));
    int sort = count == 0 ? 0 : roll(d, 8);
    uint32_t area = count == 0 ? THRONG_NONE : ids[roll(d, count)];
    double xy[8];
    throng_shape shape = draw_shape(t, xy);
    uint32_t capacity = one_in(d, 2) ? THRONG_NO_ROOM : (uint32_t)roll(d, 3);
    bool open = one_in(d, 2);
    if (sort < 3 && t->created_count < MOST_AREAS)
        create_one(t);
    else if (sort < 5)
        destroy_one(t, area);
    else if (sort == 5)
        ON_BOTH(t, throng_move_area(world, area, shape.xy, shape.corner_count, NULL))
    else if (sort == 6)
        ON_BOTH(t, throng_set_open(world, THRONG_AREA, area, open, NULL))
    else
        ON_BOTH(t, throng_set_capacity(world, area, capacity, NULL))
}

static void check_ids(const trial *t) {
    for (int i = 0; i < t->created_count; i++) {
        const char *name = throng_area_name(t->worlds[1], t->created[i]);
        uint32_t found = t->created[i];
        assert_non_null(name);
        assert_ok(*name ? throng_find_area(t->worlds[1], name, &found, NULL) : THRONG_OK);
        assert_int_equal(found, t->created[i]);
    }
    for (int i = 0; i < t->destroyed_count && i < MOST_DESTROYED; i++)
        assert_false(throng_has_area(t->worlds[1], t->destroyed[i]));
}

static void tick(trial *t) {
    throng_events events[2] = {0};
    uint64_t reached;
    throng_stats stats[2];
    assert_ok(throng_tick(t->worlds[0], &events[0], NULL));
    assert_ok(throng_skip_to(t->worlds[1], events->tick + 1, &reached, NULL));
    if (reached == events->tick)
        assert_ok(throng_tick(t->worlds[1], &events[1], NULL));
    assert_int_equal(events[0].count, events[1].count);
    assert_int_equal(events[0].visit_count, events[1].visit_count);
    for (size_t i = 0; events->areas && i < events->count; i++) {
        assert_int_equal(events[0].areas[i], events[1].areas[i]);
        assert_true(events->areas[i] == THRONG_NONE ||
                    throng_has_area(t->worlds[0], events->areas[i]));
    }
    for (int i = 0; i < 2; i++)
        throng_get_stats(t->worlds[i], &stats[i]);
    assert_int_equal(stats[0].digest, stats[1].digest);
}

/* The parts that hold what the host has changed are numbered from 120 to 129. */
static void read_forgeries(trial *t) {
    size_t size, first = 0, end = 0;
    assert_ok(throng_save(t->worlds[0], NULL, 0, &size, NULL));
    char *snapshot = malloc(size), *forged = malloc(size);
    assert_ok(throng_save(t->worlds[0], snapshot, size, &size, NULL));
    for (size_t at = next_part(snapshot, 0); at < size; at = next_part(snapshot, at)) {
        uint32_t number;
        memcpy(&number, snapshot + at, sizeof number);
        first = number == 120 ? at : first;
        end = number >= 120 && number < 130 ? next_part(snapshot, at) : end;
    }
    for (int i = 0; first > 0 && i < FORGERIES; i++) {
        memcpy(forged, snapshot, size);
        size_t at = first + (size_t)roll(&t->dice, (int)(end - first));
        forged[one_in(&t->dice, 2) ? at : at / 4 * 4] =
            (char)roll(&t->dice, one_in(&t->dice, 2) ? 4 : 256);
        repair_checksum(forged, size);
        throng_world *world;
        throng_status status = throng_restore(t->builder, NULL, forged, size, &world, NULL);
        assert_true(status == THRONG_OK || status == THRONG_BAD_INPUT);
        for (int ticks = 0; status == THRONG_OK && ticks < 3; ticks++)
            assert_ok(throng_tick(world, NULL, NULL));
        throng_world_destroy(world);
    }
    free(snapshot);
    free(forged);
}

static int run_trial(int seed, const void *context) {
    (void)context;
    trial t = {.dice = dice_from(seed)};
    t.scenario = draw_mixed_scenario(&t.dice);
    t.economy = draw_mixed_economy(&t.dice);
    t.is_economy = seed % 3 == 0;
    if (seed % 4 == 0)
        memset(t.scenario.areas, 0, sizeof t.scenario.areas);
    read_scenario(&t);
    throng_scenario *scenario;
    assert_ok(throng_compile(t.builder, &scenario, NULL));
    throng_world_def def = throng_default_world();
    def.threads = 1;
    def.times_journeys = true;
    def.host_moves = one_in(&t.dice, 8);
    def.moves_per_tick = one_in(&t.dice, 3) ? (uint64_t)roll_between(&t.dice, 2, 8) : 0;
    assert_ok(throng_world_create(scenario, &def, &t.worlds[0], NULL));
    def.allocator = allocator_of(&t.heap);
    assert_ok(throng_world_create(scenario, &def, &t.worlds[1], NULL));
    throng_scenario_release(scenario);

    int second = t.is_economy ? 1 : (int)(1 / t.scenario.tick + 0.5);
    for (int ticks = 0; ticks < 60 * second; ticks++) {
        for (int calls = one_in(&t.dice, 2 * second) ? roll_between(&t.dice, 1, 4) : 0; calls > 0;
             calls--) {
            change_an_area(&t);
            if (one_in(&t.dice, 5))
                pass_through_snapshot(&t.worlds[1], t.builder, &t.dice);
            if (one_in(&t.dice, 5))
                inspect_at_random(t.worlds[1], &t.dice);
            check_ids(&t);
        }
        if (one_in(&t.dice, 30 * second)) {
            change_mixed_scenario(&t.scenario, &t.dice);
            change_mixed_economy(&t.economy, &t.dice);
            read_scenario(&t);
            ON_BOTH(&t, throng_edit(world, t.builder, NULL))
        }
        tick(&t);
    }
    if (seed % 5 == 0)
        read_forgeries(&t);
    throng_world_destroy(t.worlds[0]);
    throng_world_destroy(t.worlds[1]);
    throng_builder_destroy(t.builder);
    assert_int_equal(t.heap.bytes_held, 0);
    return t.destroyed_count > 0;
}

TEST(the_run_is_the_same_through_snapshots_edits_and_lack_of_memory) {
    assert_true(try_seeds(24, run_trial, NULL) > 0.5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        seeded_test(the_run_is_the_same_through_snapshots_edits_and_lack_of_memory),
    };
    return cmocka_run_group_tests(tests, share_every_pass, NULL);
}
