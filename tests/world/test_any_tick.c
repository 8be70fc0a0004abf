/* A door passes as many whatever the tick, even where the exit lies in it. */
#include "support/hardship.h"
#include "support/strollers.h"

#include <math.h>

static text room(const char *calibration, const char *action, int people, const char *then) {
    return text_format(
        "floor: {calibration: %s, parts: [{at: [0..10, 0..10]}, {at: [10..11, 4..5]}]}\n"
        "actions: [{name: Leave%s}]\n"
        "areas: [{name: Exit, action: Leave, at: [10.5..11, 4..5]}]\n"
        "entries: [{name: Room, goals: Leave, at: [0..9, 0..10], agents: %d, then: %s}]\n",
        calibration, action, people, then);
}

static stage open_room(double tick, text yaml, uint64_t seed) {
    throng_world_def def = throng_default_world();
    def.seed = seed;
    def.threads = 1;
    def.times_journeys = true;
    return open_stage(scenario_with_tick(tick, yaml.chars), &def);
}

/* Journeys end a tick or two late, which the time from the first to the last leaves out. */
static double door_flow(double tick, const char *calibration) {
    double seconds = 0;
    for (uint64_t seed = 1; seed <= 4; seed++) {
        stage s = open_room(tick, room(calibration, "", 100, "leave"), seed);
        run_until_empty(&s, 200);
        seconds += journeys_to(&s, "Leave").longest - journeys_to(&s, "Leave").shortest;
        close_stage(&s);
    }
    return 4 * 99 / seconds;
}

TEST(the_flow_through_an_exit_does_not_depend_on_the_tick) {
    static const double ticks[] = {0.01, 0.04, 0.07, 0.13, 0.25, 1, 3.3};
    double design = door_flow(0.1, "design"), measured = door_flow(0.1, "measured");
    print_message("0.1 s: design %.2f, measured %.2f\n", design, measured);
    for (size_t i = 0; i < COUNT_OF(ticks); i++) {
        double flows[] = {door_flow(ticks[i], "design"), door_flow(ticks[i], "measured")};
        print_message("%g s: design %.2f, measured %.2f\n", ticks[i], flows[0], flows[1]);
        assert_between(flows[0], 0.9 * design, fmin(1.1 * design, 1.33));
        assert_between(flows[1], 0.9 * measured, 1.1 * measured);
    }
}

static void assert_stays_on_floor(text yaml) {
    stage s = open_room(1, yaml, 1);
    const throng_walker *walkers;
    for (int tick = 0; tick < 30; tick++) {
        run_ticks(&s, 1);
        assert_int_equal(strollers_of(&s, &walkers), 2);
    }
    assert_int_equal(times_begun(&s, "Leave"), 2);
    assert_true(count_strollers_in(&s, (rectangle){10.3, 4, 11, 5}, 0) > 0);
    close_stage(&s);
}

TEST(those_who_stay_or_have_something_to_do_keep_to_the_floor) {
    assert_stays_on_floor(room("design", "", 2, "stay"));
    assert_stays_on_floor(room("design", ", takes: 60", 2, "leave"));
}

TEST(one_who_is_called_back_from_the_exit_comes_in_by_it) {
    stage s = open_room(1, room("design", "", 1, "leave"), 1);
    const throng_walker *walkers;
    run_ticks(&s, 1);
    assert_int_equal(strollers_of(&s, &walkers), 1);
    s.hero = walkers->agent;
    while (strollers_of(&s, &walkers) == 1)
        run_ticks(&s, 1);
    set_hero_goal(&s, NULL, THRONG_STAY);
    run_ticks(&s, 5);
    assert_int_equal(count_strollers_in(&s, (rectangle){10.4, 4, 11, 5}, 0), 1);
    close_stage(&s);
}

TEST(leaving_goes_on_through_snapshots) {
    static const double ticks[] = {0.02, 0.25, 1};
    for (size_t i = 0; i < COUNT_OF(ticks); i++) {
        text yaml = room("measured", "", 12, "leave");
        stage plain = open_room(ticks[i], yaml, 1), saved = open_room(ticks[i], yaml, 1);
        throng_builder *builder = builder_with_tick(ticks[i], yaml.chars);
        dice d = dice_from((int)i + 1);
        do {
            run_ticks(&plain, 1);
            run_ticks(&saved, 1);
            pass_through_snapshot(&saved.world, builder, &d);
            assert_int_equal(stats_of(&saved).digest, stats_of(&plain).digest);
        } while (stats_of(&plain).active > 0);
        throng_builder_destroy(builder);
        close_stage(&plain);
        close_stage(&saved);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_flow_through_an_exit_does_not_depend_on_the_tick),
        cmocka_unit_test(those_who_stay_or_have_something_to_do_keep_to_the_floor),
        cmocka_unit_test(one_who_is_called_back_from_the_exit_comes_in_by_it),
        cmocka_unit_test(leaving_goes_on_through_snapshots),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
