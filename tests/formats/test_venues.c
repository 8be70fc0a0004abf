#include "examples/venue.h"
#include "reading.h"

static text with_area(const char *keys) {
    return text_format("actions: [{name: Use, takes: 10}, {name: Drop}]\n"
                       "areas:\n  - name: Desk\n    action: Use\n    %s\n",
                       keys);
}

static void assert_corners(const char *keys, const char *expected) {
    throng_scenario *scenario = scenario_from(with_area(keys).chars);
    throng_shape shape = throng_shape_of(scenario, THRONG_AREA, 0);
    text corners = {""};
    for (size_t i = 0; i < shape.corner_count; i++)
        text_join(&corners, ", ", text_format("%g %g", shape.xy[2 * i], shape.xy[2 * i + 1]).chars);
    throng_scenario_release(scenario);
    assert_string_equal(corners.chars, expected);
}

TEST(a_place_is_a_point_a_rectangle_or_a_polygon) {
    assert_corners("at: 3, -4.5", "3 -4.5");
    assert_corners("at: [-2..-1, 4..<2*3>]", "-2 4, -1 4, -1 6, -2 6");
    assert_corners("shape: point(3 4)", "3 4");
    assert_corners("shape: POLYGON ((0 0, <3*3> 0, 0 5, 0 0))", "0 0, 9 0, 0 5");
    assert_corners("shape: POLYGON ((0 0, 9 0, 0 5))", "0 0, 9 0, 0 5");
}

TEST(malformed_areas_are_refused) {
    static const char *const keys[][2] = {
        {"at: ^3", "'x, y'"},
        {"at: ^3,5, 4", "'x, y'"},
        {"at: ^0..9, 4", "rectangle"},
        {"at: ^9..0, 0..4", "smaller numbers first"},
        {"at: 1, 2\n    shape: ^POINT (1 2)", "remove one"},
        {"shape: ^LINESTRING (0 0, 1 1)", "made of polygons"},
        {"shape: POLYGON ((0 0, 9 ^x, 0 9))", "a number"},
        {"capacity: ^-1", "not a count"},
        {"capacity: ^2.5", "not a count"},
        {"capacity: ^5e9", "limit"},
        {"flow: ^0/min", "above 0"},
        {"batch: ^5", "'least: ...'"},
        {"batch: {^evry: 5}", "did you mean 'every'"},
        {"when_closed: ^queue", "'elsewhere' or 'wait'"},
        {"released_by: ^Dorp", "Drop"},
    };
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        assert_refused(with_area(keys[i][0]).chars, keys[i][1]);
}

/* Three agents that come at once each use the desk for ten ticks, and then go on to Drop. */
static uint64_t served_after(int ticks, const char *keys) {
    text yaml = text_format("%stasks: [{name: Both, methods: [{do: [Use, Drop]}]}]\n"
                            "entries: [{name: Door, goals: Both, agents: 3, then: stay}]\n",
                            with_area(keys).chars);
    stage s = open_stage(scenario_from(yaml.chars), NULL);
    run_ticks(&s, ticks);
    uint64_t served = area_named(&s, "Desk").served;
    close_stage(&s);
    return served;
}

TEST(an_areas_keys_reach_the_world) {
    assert_int_equal(served_after(5, "capacity: unlimited"), 3);
    assert_int_equal(served_after(5, "capacity: 2"), 2);
    assert_int_equal(served_after(5, "capacity: 0"), 0);
    assert_int_equal(served_after(15, "capacity: 1\n    longest_queue: 0"), 2);
    assert_int_equal(served_after(5, "flow: 6/min"), 1);
    assert_int_equal(served_after(50, "batch: {least: 4}"), 0);
    assert_int_equal(served_after(50, "capacity: 1\n    keeps: true"), 1);
    assert_int_equal(served_after(50, "capacity: 1\n    released_by: Drop"), 3);
}

static bool fires_with_three(const char *count) {
    text yaml = text_format("%sglobals: [{name: Busy}]\n"
                            "entries: [{name: Door, goals: Use, agents: 3}]\n"
                            "events: [{count: Desk %s, set: Busy}]\n",
                            with_area("").chars, count);
    stage s = open_stage(scenario_from(yaml.chars), NULL);
    run_ticks(&s, 5);
    bool fired = throng_get_global(s.world, index_of(s.scenario, THRONG_GLOBAL, "Busy"));
    close_stage(&s);
    return fired;
}

TEST(a_count_is_compared_as_written) {
    assert_true(fires_with_three(">= 3") && fires_with_three("> 2") && fires_with_three("= 3"));
    assert_true(fires_with_three("= 2..3"));
    assert_false(fires_with_three("> 3") || fires_with_three("= 2") || fires_with_three("= 4..9"));
}

TEST(malformed_events_are_refused) {
    static const char *const keys[][2] = {
        {"count: ^Desk", "'Hall >= 500'"},
        {"count: ^Desk => 3", "'Hall >= 500'"},
        {"count: ^Desk < 0", "'Hall >= 500'"},
        {"count: ^Dusk > 0, close: Desk", "Desk"},
        {"at: 5, close: ^Dusk", "Desk"},
        {"at: 5, capacity: ^4", "'Area: 4'"},
        {"at: 5, close: Desk, ^delay: 5", "goes with a 'goal'"},
        {"at: 5, goal: Use, share: ^2", "from 0 to 1"},
        {"at: 5, goal: Use, then: ^return", "'resume'"},
        {"at: 5, open: Desk, close: ^desk", "both opens and closes"},
        {"at: 5, set: [Hot, Wet, ^-Hot]", "gives two values to 'Hot'"},
        {"at: 5, who: [Hot, ^-Hot], goal: Use", "needs two values of 'Hot'"},
    };
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        assert_refused(
            text_format("%sfacts: Hot, Wet\nevents: [{%s}]", with_area("").chars, keys[i][0]).chars,
            keys[i][1]);
}

TEST(kinds_share_an_entry_by_weight) {
    stage s =
        open_stage(scenario_from("actions: [{name: Work}, {name: Play}]\n"
                                 "kinds: [{name: Adult, goals: Work}, {name: Child, goals: Play}]\n"
                                 "entries:\n"
                                 "  - {name: Bus, kinds: {Adult: 1, Child: 4}, agents: 5000}\n"
                                 "  - {name: Car, kinds: [Adult, Child], agents: 2000}\n"),
                   NULL);
    run_ticks(&s, 1);
    assert_in_range(times_begun(&s, "Work"), 1850, 2150);
    close_stage(&s);
}

TEST(groups_and_extras_lengthen_a_service) {
    stage s = open_stage(
        scenario_from(
            "facts: [{name: Bags, range: 0..3}]\n"
            "actions: [{name: Use, takes: 10, per_member: 1 min, extras: {Bags: 5 s}}]\n"
            "areas: [{name: Desk, action: Use}]\n"
            "entries: [{name: Door, goals: Use, agents: 3, groups: 3, states: '1, Bags = 2'}]\n"),
        NULL);
    run_to_end(&s, 200);
    assert_int_equal(s.events.tick, 10 + 2 * 60 + 2 * 5);
    close_stage(&s);
}

TEST(malformed_groups_are_refused) {
    assert_entry_refused("groups: ^0", "from 1 to 255");
    assert_entry_refused("groups: ^2..300", "from 1 to 255");
    assert_entry_refused("groups: {1..3: 1, ^2: 5}", "groups of 2 are repeated");
    assert_entry_refused("groups: {2: ^-1}", "must be");
    assert_entry_refused("kinds: ^Adult", "Adult");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_place_is_a_point_a_rectangle_or_a_polygon),
        cmocka_unit_test(malformed_areas_are_refused),
        cmocka_unit_test(an_areas_keys_reach_the_world),
        cmocka_unit_test(a_count_is_compared_as_written),
        cmocka_unit_test(malformed_events_are_refused),
        cmocka_unit_test(kinds_share_an_entry_by_weight),
        cmocka_unit_test(groups_and_extras_lengthen_a_service),
        cmocka_unit_test(malformed_groups_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
