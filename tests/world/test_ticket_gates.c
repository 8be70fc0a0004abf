/* Ticket gates, drawn by hand or as a line: everyone who crosses is served, once. */
#include "support/gate_watch.h"

#include <math.h>
#include <stdio.h>

#define TAPPING                                                                                    \
    "actions: [{name: Tap, %s}, {name: GoNorth}, {name: GoSouth}]\n"                               \
    "tasks: [{name: In, methods: [{do: [Tap, GoNorth]}]}, "                                        \
    "{name: Out, methods: [{do: [Tap, GoSouth]}]}]\n"

/* Four gates, written as areas in passages through a wall from y = 12 to 14, and then turned. */
typedef struct drawing {
    const char *action, *limit, *entry, *events;
    double degrees, width, inset, tick;
    bool is_two_way;
    int north, south; /* Those who start on each side. */
} drawing;

static gate_watch watch;

static text turned(const drawing *d, double west, double east, double south, double north) {
    const double corners[][2] = {
        {west, south}, {east, south}, {east, north}, {west, north}, {west, south}};
    double c = cos(d->degrees * atan(1) / 45), s = sin(d->degrees * atan(1) / 45);
    text ring = {""};
    for (size_t i = 0; i < COUNT_OF(corners); i++)
        text_join(&ring, ", ",
                  text_format("%.3f %.3f", corners[i][0] * c - corners[i][1] * s,
                              corners[i][0] * s + corners[i][1] * c)
                      .chars);
    return text_format("shape: 'POLYGON ((%s))'", ring.chars);
}

static stage open_drawing(drawing d) {
    double c = cos(d.degrees * atan(1) / 45), s = sin(d.degrees * atan(1) / 45);
    double width = d.width ? d.width : 0.6;
    text parts = {""}, gates = {""};
    for (int i = 0; i < 4; i++) {
        double west = 9 + i * (width + 0.4);
        text_join(&parts, ", ",
                  text_format("{%s}", turned(&d, west, west + width, 11.9, 14.1).chars).chars);
        text_join(&gates, ", ",
                  text_format("{name: Gate%d, action: Tap, %s, %s}", i + 1,
                              turned(&d, west, west + width, 12 + d.inset, 14 - d.inset).chars,
                              d.limit ? d.limit : "capacity: 1")
                      .chars);
    }
    text ground = text_format("  ground: [{%s, way: '%.3f, %.3f'}]\n",
                              turned(&d, 8, 19, 12, 14).chars, -s, c);
    text from_north = text_format(", {name: N, %s, agents: %d, goals: Out}",
                                  turned(&d, 0, 24, 18, 22).chars, d.north);
    char yaml[12 * sizeof(text)];
    (void)snprintf(yaml, sizeof yaml,
                   "floor:\n  parts: [{%s}, {%s}, %s]\n%s" TAPPING
                   "areas: [%s, {name: North, action: GoNorth, %s}, {name: South, action: GoSouth, "
                   "%s}]\nentries: [{name: S, %s, agents: %d, goals: In, speed: 1..1.6%s}%s]\n%s",
                   turned(&d, 0, 24, 0, 12).chars, turned(&d, 0, 24, 14, 24).chars, parts.chars,
                   d.is_two_way ? "" : ground.chars, d.action ? d.action : "takes: 2", gates.chars,
                   turned(&d, 0, 24, 23, 24).chars, turned(&d, 0, 24, 0, 1).chars,
                   turned(&d, 0, 9, 1, 9).chars, d.south, d.entry ? d.entry : "",
                   d.north ? from_north.chars : "", d.events ? d.events : "");
    watch = (gate_watch){.at = {-13 * s, 13 * c}, .way = {-s, c}};
    return open_timed(d.tick ? d.tick : 0.1, yaml);
}

static void watch_until(stage *s, double seconds) {
    while (!throng_is_over(s->world) &&
           (double)s->events.tick * throng_tick_seconds(s->scenario) < seconds)
        watch_gates(&watch, s);
}

static void assert_all_cross_once(stage *s, double deadline) {
    watch_until(s, deadline);
    assert_true(throng_is_over(s->world));
    assert_int_equal(watch.unserved, 0);
    assert_int_equal(watch.crossed, stats_of(s).spawned);
    close_stage(s);
}

/* People a second, while the crowd lasts. */
static double flow_through(drawing d) {
    d.south = 130;
    stage s = open_drawing(d);
    watch_until(&s, 20);
    int before = watch.crossed;
    watch_until(&s, 60);
    double flow = (watch.crossed - before) / 40.0;
    assert_all_cross_once(&s, 200);
    return flow;
}

TEST(saturated_gates_pass_their_number_over_their_time_under_every_rule) {
    const char *rules[] = {"weight",
                           "random",
                           "nearest",
                           "shortest queue",
                           "least crowded",
                           "least time",
                           "score, score: 0 - distance"};
    for (size_t i = 0; i < COUNT_OF(rules); i++)
        assert_between(flow_through((drawing){text_format("takes: 2, choose: %s", rules[i]).chars,
                                              .inset = 0.5}),
                       0.9 * 4 / 2, 1.05 * 4 / 2);
}

TEST(so_do_gates_that_are_turned_wide_or_drawn_over_their_whole_passage) {
    const drawing drawings[] = {{.degrees = 33, .inset = 0.5},
                                {.degrees = 200, .inset = 0.8},
                                {.width = 1.2, .inset = 0.5},
                                {.inset = 0},
                                {.inset = 0.5, .tick = 1},
                                {.inset = 0.5, .is_two_way = true},
                                {.entry = ", groups: {1: 1, 4: 1}", .inset = 0.5}};
    for (size_t i = 0; i < COUNT_OF(drawings); i++)
        assert_between(flow_through(drawings[i]), 0.9 * 4 / 2, 1.05 * 4 / 2);
}

TEST(a_crowd_that_makes_for_the_nearest_gate_soon_uses_the_furthest) {
    stage s = open_drawing((drawing){"takes: 2, choose: nearest", .inset = 0.5, .south = 130});
    watch_until(&s, 18);
    assert_true(served_at(&s, "Gate4") > 0);
    assert_all_cross_once(&s, 90);
}

TEST(a_gate_with_a_flow_keeps_to_it) {
    assert_between(flow_through((drawing){"takes: 0", "flow: 0.25", .inset = 0.5}), 0.9, 1.05);
}

TEST(both_sides_get_through_two_way_gates) {
    stage s = open_drawing((drawing){.inset = 0.5, .is_two_way = true, .north = 60, .south = 60});
    assert_all_cross_once(&s, 2.2 * 120 * 2 / 4);
}

TEST(nobody_passes_a_closed_gate_whose_passage_is_open) {
    stage s = open_drawing((drawing){.inset = 0.5,
                                     .is_two_way = true,
                                     .south = 100,
                                     .events = "events: [{at: 0, close: [Gate2, Gate3]}]\n"});
    assert_all_cross_once(&s, 1.25 * 100 * 2 / 2);
}

TEST(a_crowd_waits_before_gates_that_are_shut) {
    stage s = open_drawing((drawing){.limit = "capacity: 1, closed: true, when_closed: wait",
                                     .inset = 0.5,
                                     .south = 130,
                                     .events = "events: [{at: 90, open: Gate<1..4>}]\n"});
    watch_until(&s, 89);
    assert_int_equal(count_strollers_in(&s, (rectangle){0, 12.5, 24, 24}, 0), 0);
    assert_all_cross_once(&s, 200);
}

TEST(changing_gates_does_not_renew_patience) {
    stage s = open_drawing((drawing){"takes: 10, patience: 20", .inset = 0.5, .south = 60});
    watch_until(&s, 60);
    for (int i = 1; i <= 4; i++)
        assert_between(stats_at(&s, text_format("Gate%d", i).chars).longest_wait, 0, 20.11);
    close_stage(&s);
}

static stage open_line(const char *keys, const char *events) {
    watch = (gate_watch){.at = {0, 13}, .way = {0, 1}};
    return open_timed(
        0.1,
        text_format("floor: 0..24, 0..24\n" TAPPING
                    "gate_lines: [{name: Gates, action: Tap, from: [0, 13], to: [24, 13], %s}]\n"
                    "areas: [{name: North, action: GoNorth, at: [0..24, 23..24]}, "
                    "{name: South, action: GoSouth, at: [0..24, 0..1]}]\n"
                    "entries: [{name: S, at: [0..24, 2..8], agents: 90, goals: In}, "
                    "{name: N, at: [0..24, 18..22], agents: 30, goals: Out}]\nevents: [%s]\n",
                    "takes: 2", keys, events)
            .chars);
}

static throng_gate_line_stats line_stats(const stage *s) {
    throng_gate_line_stats stats;
    assert_ok(throng_get_gate_line_stats(s->world, 0, &stats, NULL));
    return stats;
}

TEST(each_direction_uses_its_own_gates_of_a_line) {
    stage s = open_line("gates: 5, way: north, reversed: 2", "");
    watch_until(&s, 1.4 * 90 * 2 / 3 + 15);
    assert_int_equal(served_at(&s, "Gates4") + served_at(&s, "Gates5"), 30);
    assert_int_equal(line_stats(&s).served, 120);
    assert_int_equal(line_stats(&s).gates, 5);
    assert_string_equal(throng_gate_line_name(s.scenario, 0), "Gates");
    assert_null(throng_gate_line_name(s.scenario, 1));
    assert_all_cross_once(&s, 0);
}

TEST(a_crowd_that_comes_from_one_side_spreads_along_a_long_line) {
    watch = (gate_watch){.at = {0, 13}, .way = {0, 1}};
    stage s = open_timed(
        0.1, text_format("floor: 0..40, 0..20\n" TAPPING
                         "gate_lines: [{name: Gates, action: Tap, from: [0, 13], to: [40, 13], "
                         "gates: 10, way: north}]\n"
                         "areas: [{name: North, action: GoNorth, at: [0..40, 19..20]}]\n"
                         "entries: [{name: S, at: [0..14, 0..12], agents: 400, goals: In}]\n",
                         "takes: 2, choose: nearest")
                 .chars);
    assert_all_cross_once(&s, 20 + 1.25 * 400 * 2 / 10);
}

TEST(events_open_close_and_reverse_a_line_or_one_gate) {
    stage s = open_line("gates: 4, way: north, closed: true",
                        "{at: 20, open: Gates}, {at: 40, close: Gates1}, "
                        "{at: 120, reverse: Gates}");
    watch_until(&s, 19);
    assert_int_equal(line_stats(&s).open_gates + watch.crossed, 0);
    watch_until(&s, 41);
    uint64_t first = served_at(&s, "Gates1");
    watch_until(&s, 119);
    assert_int_equal(line_stats(&s).open_gates, 3);
    assert_int_equal(watch.crossed, 90);
    assert_true(first > 0 && served_at(&s, "Gates1") == first);
    assert_all_cross_once(&s, 190);
}

TEST(a_free_desk_on_the_way_serves_whoever_steps_into_it) {
    stage s = open_timed(
        0.1, "floor: 0..40, 0..4\nactions: [{name: Ask, takes: 1, choose: nearest}]\n"
             "areas: [{name: Near, action: Ask, at: [10..12, 0..4], capacity: 1, "
             "closed: true}, {name: Far, action: Ask, at: [38..40, 0..4], capacity: 1}]\n"
             "entries: [{name: In, at: [1, 2], agents: 1, goals: Ask}]\n"
             "events: [{at: 2, open: Near}]\n");
    run_until_empty(&s, 15);
    assert_int_equal(served_at(&s, "Near"), 1);
    close_stage(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(saturated_gates_pass_their_number_over_their_time_under_every_rule),
        cmocka_unit_test(so_do_gates_that_are_turned_wide_or_drawn_over_their_whole_passage),
        cmocka_unit_test(a_crowd_that_makes_for_the_nearest_gate_soon_uses_the_furthest),
        cmocka_unit_test(a_gate_with_a_flow_keeps_to_it),
        cmocka_unit_test(both_sides_get_through_two_way_gates),
        cmocka_unit_test(nobody_passes_a_closed_gate_whose_passage_is_open),
        cmocka_unit_test(a_crowd_waits_before_gates_that_are_shut),
        cmocka_unit_test(changing_gates_does_not_renew_patience),
        cmocka_unit_test(each_direction_uses_its_own_gates_of_a_line),
        cmocka_unit_test(a_crowd_that_comes_from_one_side_spreads_along_a_long_line),
        cmocka_unit_test(events_open_close_and_reverse_a_line_or_one_gate),
        cmocka_unit_test(a_free_desk_on_the_way_serves_whoever_steps_into_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
