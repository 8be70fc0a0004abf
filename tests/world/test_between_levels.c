/* How crowds share stairs, escalators and lifts, against the same floor without one of them. */
#include "support/restaging.h"
#include "support/two_storeys.h"

/* Stairs with 5 m of corridor, as wide as they are, at each end. */
static text corridors(double width, const char *people) {
    return text_format(
        "floor:\n"
        "  parts: [{at: [7..15, 0..10]}, {at: [15..20, 4..%g]},\n"
        "          {level: 1, at: [28..33, 4..%g]}, {level: 1, at: [33..41, 0..10]}]\n"
        "  stairs: [{from: [19..20, 4..%g], to: [28..29, 4..%g], width: %g, rise: 4}]\n"
        "actions: [{name: Up}, {name: Down}]\n"
        "areas: [{name: Top, action: Up, level: 1, at: [40..41, 0..10]},\n"
        "        {name: Bottom, action: Down, at: [7..8, 0..10]}]\n"
        "entries: [{name: Below, at: [8..14, 0..10], agents: 60, goals: Up, %s},\n"
        "          {name: Above, level: 1, at: [34..40, 0..10], agents: 60, goals: Down, %s}]\n",
        4 + width, 4 + width, 4 + width, 4 + width, width, people, people);
}

/* Stairs take about one a second for each metre. */
TEST(counterflow_clears_a_corridor_that_ends_at_stairs) {
    static const double widths[] = {0.8, 1, 1.2, 1.5, 2};
    for (size_t i = 0; i < COUNT_OF(widths); i++)
        for (int groups = 0; groups < 2; groups++) {
            stage s =
                open_timed(0.5, corridors(widths[i], groups ? "groups: 1..3" : "groups: 1").chars);
            run_until_empty(&s, 60 + 2.5 * 120 / widths[i]);
            close_stage(&s);
        }
}

TEST(bodies_of_many_sizes_get_past_each_other_at_narrow_stairs) {
    text yaml = corridors(0.8, "kinds: Any");
    text_join(&yaml, "", "kinds: [{name: Any, radius: 0.17..0.23}]\n");
    stage s = open_timed(0.5, yaml.chars);
    run_until_empty(&s, 600);
    close_stage(&s);
}

static double storeys_time(int storeys, int each, bool climb, const char *kinds, const char *lift) {
    const char *down =
        "actions: [{name: Go}]\nareas: [{name: Exit, action: Go, at: [8..12, 0..1]}]\n";
    text up = text_format("actions: [{name: Go<l>, for: l in 1..%d}]\n"
                          "areas: [{name: X<l>, for: l in 1..%d, action: Go<l>, level: <l>,\n"
                          "         at: [8..12, 0..1]}]\n",
                          storeys, storeys);
    text yaml = text_format(
        "floor:\n  parts: [{for: l in 0..%d, level: <l>, at: [0..20, 0..12]}]\n"
        "  stairs: [{for: l in 1..%d, from_level: <l>, to_level: <l-1>, from: [18..20, 0..1.2],\n"
        "            to: [18..20, 2..3.2], width: 1.2, rise: 3.2}]\n"
        "  lifts: [{name: L, from: [0..2, 10..12], to: [0..2, 10..12], to_level: %d, stops: "
        "0..%d,\n"
        "           capacity: 8, rise: %g, %s}]\n"
        "kinds: [{name: Able}, {name: Chair, step_free: true, speed: 0.7}]\n"
        "%sentries: [{name: F<l>, for: l in 1..%d, agents: %d, kinds: %s, %s}]\n",
        storeys, storeys, storeys, storeys, 3.2 * storeys, lift, climb ? up.chars : down, storeys,
        each, kinds, climb ? "goals: Go<l>" : "goals: Go, level: <l>");
    stage s = open_timed(0.5, yaml.chars);
    double seconds = run_until_empty(&s, 1500);
    close_stage(&s);
    return seconds;
}

/* A ride is from end to end, and each of a full car may have a stop of 7 s. */
TEST(a_lift_that_all_may_use_costs_no_more_than_one_ride) {
    static const int sizes[][2] = {{3, 20}, {15, 6}, {30, 2}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++)
        for (int variant = 0; variant < 4; variant++) {
            int storeys = sizes[i][0], each = sizes[i][1];
            const char *kinds = variant & 2 ? "{Able: 9, Chair: 1}" : "Able";
            double kept = storeys_time(storeys, each, variant & 1, kinds, "step_free_only: true");
            double open = storeys_time(storeys, each, variant & 1, kinds, "closed: false");
            assert_between(open, 0, kept + 3.2 * storeys + 7 * (storeys < 8 ? storeys : 8));
        }
}

TEST(waits_for_lifts_and_squeezing_are_the_same_through_a_snapshot) {
    const text scenes[] = {
        corridors(0.8, "groups: 1"),
        two_storeys(40, 40, "groups: 1",
                    "lifts: [{" ENDS ", capacity: 4, doors: 2, takes: 4}]\n"
                    "  stairs: [{from: [19..20, 0..1], to: [28..29, 0..1], rise: 4}]")};
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        stage plain = open_stage(scenario_from(scenes[i].chars), NULL);
        stage saved = open_stage(scenario_from(scenes[i].chars), NULL);
        for (int round = 0; round < 20; round++) {
            run_ticks(&plain, 3);
            run_ticks(&saved, 3);
            save_and_restore(&saved, scenes[i].chars);
            assert_int_equal(stats_of(&saved).digest, stats_of(&plain).digest);
        }
        close_stage(&plain);
        close_stage(&saved);
    }
}

static double escalator_share(int people, bool climb, const char *stairs, const char *escalator) {
    text ways = text_format(
        "stairs: [{from: [19..20, 2.5..4.5], to: [28..29, 2.5..4.5], rise: 5, %s}]\n"
        "  escalators: [{from: [19..20, 5..6], to: [28..29, 5..6], rise: 5, one_way: false, %s}]",
        stairs, escalator);
    stage s = open_storeys(climb ? people : 0, climb ? 0 : people, ways.chars);
    run_until_empty(&s, 300);
    double share = (double)stairs_stats(&s, 1).riders / people;
    close_stage(&s);
    return share;
}

TEST(most_take_an_escalator_and_the_stairs_take_the_overflow) {
    for (int climb = 0; climb < 2; climb++) {
        assert_between(escalator_share(10, climb, "width: 2", "width: 1"), 0.8, 1);
        assert_between(escalator_share(160, climb, "width: 2", "width: 1"), 0.4, 0.8);
    }
    assert_true(escalator_share(60, true, "width: 2", "width: 1") >
                escalator_share(60, false, "width: 2", "width: 1"));
}

TEST(a_cost_or_a_time_that_is_written_replaces_the_effort) {
    assert_between(escalator_share(10, true, "cost: 1", "width: 1"), 0, 0);
    assert_between(escalator_share(10, true, "takes: 15", "takes: 20"), 0, 0);
    assert_between(escalator_share(10, true, "takes: 15", "takes: 20, cost: 0.4"), 1, 1);
    assert_between(escalator_share(10, true, "width: 2", "cost: 3"), 0, 0);
}

TEST(one_who_is_kept_back_by_steps_is_told_so) {
    text yaml = two_storeys(3, 0, "kinds: Chair",
                            "stairs: [{" ENDS "}]\nkinds: [{name: Chair, step_free: true}]");
    stage s = open_timed(0.5, yaml.chars);
    run_ticks(&s, 10);
    const throng_stuck *reasons;
    size_t count;
    assert_ok(throng_why_stuck(s.world, &reasons, &count, NULL));
    assert_int_equal(count, 1);
    assert_non_null(
        strstr(reasons->reason, "no step-free way to the area 'Top'; one of the kind 'Chair'"));
    close_stage(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(counterflow_clears_a_corridor_that_ends_at_stairs),
        cmocka_unit_test(bodies_of_many_sizes_get_past_each_other_at_narrow_stairs),
        cmocka_unit_test(a_lift_that_all_may_use_costs_no_more_than_one_ride),
        cmocka_unit_test(waits_for_lifts_and_squeezing_are_the_same_through_a_snapshot),
        cmocka_unit_test(most_take_an_escalator_and_the_stairs_take_the_overflow),
        cmocka_unit_test(a_cost_or_a_time_that_is_written_replaces_the_effort),
        cmocka_unit_test(one_who_is_kept_back_by_steps_is_told_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
