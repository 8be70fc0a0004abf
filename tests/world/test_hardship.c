/* Two worlds get the same random calls and edits. One of them also runs out of memory, is looked
 * into, and passes through snapshots. They must run alike, and their counts must add up. */
#include "support/hardship.h"
#include "support/scenarios.h"
#include "support/seeds.h"
#include "support/text.h"

enum { SEEDS = 40, TICKS = 100, ROWS = 64, MOST_AREAS = 16, CALLS = 17 };

typedef struct trial {
    dice dice;
    heap heap;
    throng_builder *builder;
    throng_world *calm, *harried;
} trial;

static uint32_t any_of(const throng_world *world, throng_kind kind, dice *d) {
    return (uint32_t)roll(d, (int)throng_count(throng_world_scenario(world), kind));
}

/* The dice are passed by value, so that the same call can be made again. */
static throng_status random_call(throng_world *world, dice d) {
    throng_agent agent = throng_agent_at(world, (size_t)roll(&d, 1 + roll(&d, ROWS)));
    throng_agent_info info;
    assert_ok(throng_get_agents(world, &agent, 1, &info, NULL));
    uint32_t area = any_of(world, THRONG_AREA, &d), small = (uint32_t)roll(&d, 4);
    uint32_t goal = any_of(world, THRONG_GOAL, &d), fact = any_of(world, THRONG_FACT, &d);
    throng_spawn_def spawn = throng_default_spawn();
    spawn.count = small;
    spawn.entry = any_of(world, THRONG_ENTRY, &d);
    switch (roll(&d, CALLS)) {
    case 0:
        return throng_spawn(world, &spawn, NULL, NULL);
    case 1:
        return throng_remove(world, &agent, 1, NULL, NULL);
    case 2:
        return throng_complete(world, &agent, &info.serial, 1, NULL, NULL);
    case 3:
        return throng_fail(world, &agent, &info.serial, 1, NULL, NULL);
    case 4:
        return throng_arrive(world, &agent, &info.serial, 1, NULL, NULL);
    case 5:
        return throng_set_fact(world, &agent, 1, fact, small % 2, NULL, NULL);
    case 6:
        return throng_set_goal(world, &agent, 1, goal, (throng_then)(small % 3), NULL, NULL);
    case 7:
        return throng_set_global(world, any_of(world, THRONG_GLOBAL, &d), small % 2, NULL);
    case 8:
        return throng_set_open(world, THRONG_AREA, area, small > 0, NULL);
    case 9:
        return throng_set_capacity(world, area, small, NULL);
    case 10:
        return throng_set_speed(world, &agent, 1, 0.5 + small, NULL, NULL);
    case 11:
        return throng_set_positions(world, &agent, (double[]){small, 1}, 1, NULL, NULL);
    case 12:
        return throng_set_attribute(world, &agent, 1, 0, &(float){(float)small}, NULL, NULL);
    case 13:
        return throng_set_hazards(world, 0, &(throng_hazard){(float)small, 0, 3, 1}, small % 2,
                                  NULL);
    case 14:
        return throng_set_ground(world, small % 2, &(throng_ground_state){1, {0, 0}, small == 3},
                                 NULL);
    case 15:
        return throng_follow(world, &agent, &(throng_agent){throng_agent_at(world, small)}, 1, NULL,
                             NULL);
    default:
        return throng_release(world, &agent, 1, NULL, NULL);
    }
}

static void call_both(trial *run) {
    dice d = dice_from(roll(&run->dice, INT32_MAX));
    throng_status status = random_call(run->harried, d);
    assert_int_equal(status == THRONG_NO_MEMORY ? random_call(run->harried, d) : status,
                     random_call(run->calm, d));
}

static throng_builder *random_variant(const char *fixture, dice *d) {
    text stalls = text_format("stalls=%d", roll_between(d, 2, 4));
    text seats = text_format("seats=%d", roll_between(d, 1, 6));
    text price = text_format("price=%d", roll_between(d, 1, 3));
    return fixture_builder(fixture, (const char *[]){stalls.chars, seats.chars, price.chars}, 3);
}

static void edit_both(trial *run, const char *fixture) {
    throng_builder_destroy(run->builder);
    run->builder = random_variant(fixture, &run->dice);
    assert_ok(throng_edit(run->calm, run->builder, NULL));
    assert_ok_on_retry(throng_edit(run->harried, run->builder, NULL));
}

static throng_stats stats_of(const throng_world *world) {
    throng_stats stats;
    throng_get_stats(world, &stats);
    return stats;
}

static void assert_counts_add_up(const throng_world *world) {
    uint32_t at_stage[MOST_AREAS][THRONG_IN_QUEUE + 1] = {{0}}, holding[MOST_AREAS] = {0};
    uint64_t present = 0;
    throng_views views;
    assert_ok(throng_get_views(world, &views, NULL));
    for (size_t row = 0; row < views.rows; row++) {
        throng_agent agent = throng_agent_at(world, row);
        throng_agent_info info;
        assert_ok(throng_get_agents(world, &agent, 1, &info, NULL));
        present += agent != 0;
        if (agent && info.area != THRONG_NONE)
            at_stage[info.area][info.stage]++;
        if (agent && info.held_area != THRONG_NONE)
            holding[info.held_area]++;
    }
    throng_stats stats = stats_of(world);
    assert_int_equal(stats.active, present);
    assert_int_equal(stats.spawned - stats.left - stats.removed, present);
    for (uint32_t area = 0; area < throng_count(throng_world_scenario(world), THRONG_AREA);
         area++) {
        throng_area_stats counts;
        assert_ok(throng_get_area_stats(world, area, &counts, NULL));
        assert_int_equal(counts.travelling, at_stage[area][THRONG_TRAVELLING]);
        assert_int_equal(counts.queue, at_stage[area][THRONG_IN_QUEUE]);
        assert_true(counts.in_use <= at_stage[area][THRONG_IN_SERVICE] + holding[area]);
    }
}

static void open_both(trial *run, int seed) {
    throng_scenario *scenario;
    throng_world_def def = throng_default_world();
    def.seed = (uint64_t)seed;
    def.threads = 1;
    def.planner = (throng_planner)roll(&run->dice, 3);
    def.host_moves = one_in(&run->dice, 8);
    def.times_journeys = true;
    def.bar_seconds = 2;
    assert_ok(throng_compile(run->builder, &scenario, NULL));
    assert_ok(throng_world_create(scenario, &def, &run->calm, NULL));
    def.allocator = allocator_of(&run->heap);
    arm_failure(&run->heap, &run->dice);
    assert_ok_on_retry(throng_world_create(scenario, &def, &run->harried, NULL));
    throng_scenario_release(scenario);
}

static int compare_worlds(int seed, const void *fixture) {
    trial run = {.dice = dice_from(seed)};
    run.builder = random_variant(fixture, &run.dice);
    open_both(&run, seed);
    for (int tick = 0; tick < TICKS; tick++) {
        arm_failure(&run.heap, &run.dice);
        for (int calls = roll(&run.dice, 6); calls > 0; calls--)
            call_both(&run);
        if (one_in(&run.dice, 20))
            edit_both(&run, fixture);
        if (one_in(&run.dice, 8))
            pass_through_snapshot(&run.harried, run.builder, &run.dice);
        inspect_at_random(run.harried, &run.dice);
        assert_ok(throng_tick(run.calm, NULL, NULL));
        assert_ok_on_retry(throng_tick(run.harried, NULL, NULL));
        if (stats_of(run.calm).digest != stats_of(run.harried).digest)
            fail_msg("the worlds part ways in tick %d", tick);
        assert_counts_add_up(run.calm);
    }
    int steps = (int)stats_of(run.calm).steps;
    throng_world_destroy(run.calm);
    throng_world_destroy(run.harried);
    throng_builder_destroy(run.builder);
    assert_int_equal(run.heap.bytes_held, 0);
    return steps;
}

TEST(hardship_does_not_show_in_a_venue) {
    assert_true(try_seeds(SEEDS, compare_worlds, "fair.yaml") > TICKS / 4.0);
}

TEST(hardship_does_not_show_in_agents_that_decide) {
    assert_true(try_seeds(SEEDS, compare_worlds, "minds.yaml") > TICKS / 4.0);
}

TEST(hardship_does_not_show_on_a_floor) {
    assert_true(try_seeds(SEEDS / 2, compare_worlds, "mall.yaml") > TICKS / 10.0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        seeded_test(hardship_does_not_show_in_a_venue),
        seeded_test(hardship_does_not_show_in_agents_that_decide),
        seeded_test(hardship_does_not_show_on_a_floor),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
