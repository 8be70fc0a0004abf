/* Going straight to the next busy tick gives the results of ticking one by one. */
#include "support/mixed_scenario.h"
#include "support/seeds.h"
#include "support/stage.h"
#include "support/threads.h"

#include "throng/formats.h"

#include <stdlib.h>
#include <string.h>

static uint64_t skip_to(stage *s, uint64_t tick) {
    uint64_t reached;
    assert_ok(throng_skip_to(s->world, tick, &reached, NULL));
    return reached;
}

/* The busy ticks before `end`. */
static text busy_ticks(const char *yaml, uint64_t end) {
    stage s = open_stage(scenario_from(yaml), NULL);
    text ticks = {""};
    for (uint64_t tick; (tick = skip_to(&s, end)) < end; run_ticks(&s, 1))
        text_join(&ticks, " ", text_format("%llu", (unsigned long long)tick).chars);
    close_stage(&s);
    return ticks;
}

#define assert_busy(yaml, end, expected) assert_string_equal(busy_ticks(yaml, end).chars, expected)

TEST(only_the_ticks_in_which_something_happens_are_busy) {
    assert_busy("actions: [{name: Nap, takes: 1000}]\n"
                "entries: [{name: In, goals: Nap, agents: 9000}]\n",
                5000, "0 1000");
    assert_busy("actions: [{name: Nap, takes: 100}]\n"
                "entries: [{name: In, goals: Nap, timetable: {70: 1, 3000: 2}}]\n",
                5000, "0 70 170 3000 3100");
    assert_busy("globals: [{name: Day, timer: [400, 200]}]\nactions: [{name: Nap}]\n"
                "events: [{at: 50, every: 700, goal: Nap}]\n",
                1100, "50 400 600 750 1000");
    assert_busy("actions: [{name: Pass, takes: 1}]\n"
                "areas: [{name: Gate, action: Pass, flow: 0.01}]\n"
                "entries: [{name: In, goals: Pass, agents: 3}]\n",
                1000, "0 1 100 101 200 201");
    assert_busy("actions: [{name: Ride, takes: 20, patience: 500}]\n"
                "areas: [{name: Bus, action: Ride, capacity: 1, batch: {every: 300}}]\n"
                "entries: [{name: In, goals: Ride, agents: 3}]\n",
                511, "0 20 300 320 500 510");
}

TEST(a_call_by_the_host_makes_the_next_tick_busy) {
    stage s = open_story("globals: [{name: Rain}]\n"
                         "actions: [{name: Nap, gives: Rested, takes: 1000, while: -Rain}]\n",
                         "Rested", "");
    assert_int_equal(throng_next_busy_tick(s.world), 0);
    run_ticks(&s, 1);
    assert_int_equal(throng_next_busy_tick(s.world), 1000);
    assert_int_equal(skip_to(&s, 400), 400);
    assert_int_equal(skip_to(&s, 10), 400);
    set_global(&s, "Rain", true);
    assert_int_equal(skip_to(&s, 900), 400);
    assert_story(&s, 1, "400 broken, stuck");
    assert_int_equal(throng_next_busy_tick(s.world), UINT64_MAX);
    assert_int_equal(throng_skip_to(s.world, UINT64_MAX, NULL, NULL), THRONG_LIMIT);

    uint64_t later = (uint64_t)5 << 31;
    assert_int_equal(skip_to(&s, later), later);
    set_global(&s, "Rain", false);
    run_ticks(&s, 1);
    assert_int_equal(skip_to(&s, UINT64_MAX), later + 1000);
    close_stage(&s);
}

TEST(an_event_too_far_off_for_the_clock_still_fires_on_time) {
    stage s = open_stage(scenario_from("globals: [{name: Late}]\nactions: [{name: Nap}]\n"
                                       "events: [{at: 5000000000, set: Late}]\n"),
                         NULL);
    for (int ticks = 0; !throng_get_global(s.world, 0); ticks++) {
        assert_true(ticks < 10);
        skip_to(&s, UINT64_MAX);
        run_ticks(&s, 1);
    }
    assert_int_equal(s.events.tick, 5000000000);
    close_stage(&s);
}

static throng_ending ending_of(stage *s) {
    throng_ending ending;
    assert_ok(throng_get_ending(s->world, 300, &ending, NULL));
    return ending;
}

/* Returns how many ticks it ran. */
static uint64_t run_to_ending(stage *s, bool skips) {
    enum { MOST_TICKS = 30000 };
    uint64_t ran = 0;
    do {
        run_ticks(s, 1);
        ran++;
        if (skips && ending_of(s) == THRONG_GOES_ON && skip_to(s, MOST_TICKS) == MOST_TICKS)
            break;
    } while (ending_of(s) == THRONG_GOES_ON && s->events.tick + 1 < MOST_TICKS);
    return ran;
}

static void assert_same_snapshot(throng_world *a, throng_world *b) {
    size_t size, other_size;
    assert_ok(throng_save(a, NULL, 0, &size, NULL));
    char *bytes = malloc(2 * size);
    assert_ok(throng_save(a, bytes, size, &size, NULL));
    assert_ok(throng_save(b, bytes + size, size, &other_size, NULL));
    assert_int_equal(size, other_size);
    assert_memory_equal(bytes, bytes + size, size);
    free(bytes);
}

/* Returns whether most ticks were skipped. */
static int run_trial(int seed, const void *context) {
    (void)context;
    dice d = dice_from(seed);
    mixed_scenario scenario = draw_mixed_scenario(&d);
    scenario.has_floor = one_in(&d, 8);
    scenario.tick = scenario.has_floor ? 0.5 : 0.05;
    scenario.names_files = true;
    throng_load_def load = throng_default_load();
    load.path = MIXED_PATH;
    char *yaml = write_mixed_scenario(&scenario, NULL);
    load.text = yaml;
    load.text_bytes = strlen(yaml);
    throng_world_def def = throng_default_world();
    def.seed = (uint64_t)seed;
    def.threads = 1;
    def.times_journeys = true;
    def.warmup_seconds = roll(&d, 3) * 7.7;
    def.work_budget = one_in(&d, 3) ? 200 : def.work_budget;
    def.moves_per_tick = (uint64_t)roll(&d, 3);
    stage stages[2];
    uint64_t ran[2];
    for (int skips = 0; skips < 2; skips++) {
        throng_builder *builder;
        assert_ok(throng_read(&load, &builder, NULL));
        stages[skips] = open_stage(compile_and_destroy(builder), &def);
        ran[skips] = run_to_ending(&stages[skips], skips);
    }
    assert_int_equal(stats_of(&stages[1]).ticks, ran[0]);
    assert_same_snapshot(stages[0].world, stages[1].world);
    close_stage(&stages[0]);
    close_stage(&stages[1]);
    free(yaml);
    return ran[1] < ran[0] / 2;
}

TEST(a_run_that_skips_ends_in_the_same_tick_with_the_same_snapshot) {
    assert_true(try_seeds(60, run_trial, NULL) > 0.15);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_the_ticks_in_which_something_happens_are_busy),
        cmocka_unit_test(a_call_by_the_host_makes_the_next_tick_busy),
        cmocka_unit_test(an_event_too_far_off_for_the_clock_still_fires_on_time),
        seeded_test(a_run_that_skips_ends_in_the_same_tick_with_the_same_snapshot),
    };
    return cmocka_run_group_tests(tests, share_every_pass, NULL);
}
