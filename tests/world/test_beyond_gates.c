/* What follows a ticket gate: groups form again, and nobody turns round or passes unserved. */
#include "support/strollers.h"

#include <string.h>

static uint64_t served_at_line(const stage *s, uint32_t line) {
    throng_gate_line_stats stats;
    assert_ok(throng_get_gate_line_stats(s->world, line, &stats, NULL));
    return stats.served;
}

static const char *const rules[] = {"weight", "nearest", "shortest queue", "least time"};

static text hall(const char *line_keys, const char *tasks, const char *rest) {
    return text_format("floor: 0..40, 0..20\n"
                       "gate_lines: [{name: G, action: Tap, from: [0, 12], to: [40, 12], %s}]\n"
                       "tasks: [%s]\n%s",
                       line_keys, tasks, rest);
}

TEST(a_group_makes_each_choice_as_one_beyond_the_gates) {
    for (size_t i = 0; i < 2 * COUNT_OF(rules); i++) {
        stage s = open_timed(
            i % 3 ? 0.1 : 1,
            hall(
                i % 2 ? "gates: 2" : "gates: 3, way: south",
                "{name: In, methods: [{do: [Tap, Out]}]}, "
                "{name: Out, choose: weight, methods: [{do: Leave}, {do: Stay}]}",
                text_format(
                    "actions: [{name: Tap, takes: 1..3}, {name: Leave, choose: %s}, {name: Stay}]\n"
                    "areas: [{name: X<i>, for: i in 1..4, action: [Leave, Stay], at: [<8*i>, 1]}]\n"
                    "entries: [{name: D, at: [0..10, 15..20], agents: 35, groups: 5, goals: In}]\n",
                    rules[i / 2])
                    .chars)
                .chars);
        run_until_empty(&s, 120);
        assert_int_equal(served_at_line(&s, 0), 35);
        assert_int_equal(times_begun(&s, "Stay") % 5, 0);
        for (int exit = 1; exit <= 4; exit++)
            assert_int_equal(served_at(&s, text_format("X%d", exit).chars) % 5, 0);
        close_stage(&s);
    }
}

TEST(a_group_boards_whole_beyond_the_gates) {
    stage s = open_timed(
        0.1, hall("gates: 2", "{name: In, methods: [{do: [Tap, Board]}]}",
                  "vehicles: [{name: T, action: Board, from: [4, 0], to: [36, 0], doors: 4, "
                  "timetable: {60: 0}, capacity: 6}]\n"
                  "actions: [{name: Tap, takes: 2}, {name: Board}]\n"
                  "entries: [{name: D, at: [0..10, 15..20], agents: 8, groups: 4, goals: In}]\n")
                 .chars);
    run_ticks(&s, 1000);
    assert_int_equal(stats_of(&s).finished, 4);
    close_stage(&s);
}

TEST(nobody_waits_for_a_member_whose_gates_have_closed) {
    stage s = open_timed(
        0.1, hall("gates: 1", "{name: In, methods: [{do: [Tap, Leave]}]}",
                  "actions: [{name: Tap, takes: 10}, {name: Leave}]\nevents: [{at: 20, close: G}]\n"
                  "areas: [{name: X, action: Leave, at: [8, 1]}]\n"
                  "entries: [{name: D, at: [18..22, 15..17], agents: 4, groups: 4, goals: In}]\n")
                 .chars);
    run_ticks(&s, 600);
    assert_in_range(stats_of(&s).finished, 1, 2);
    close_stage(&s);
}

TEST(one_who_has_nowhere_to_go_next_leaves_the_gate) {
    stage s =
        open_timed(0.1, hall("gates: 1", "{name: In, methods: [{do: [Tap, Phone]}]}",
                             "actions: [{name: Tap, takes: 2}, {name: Phone, takes: 1h}]\n"
                             "entries: [{name: D, at: [15..25, 15..20], agents: 12, goals: In}]\n")
                            .chars);
    run_ticks(&s, 450);
    assert_int_equal(count_strollers_in(&s, (rectangle){0, 0, 40, 11}, 0), 12);
    close_stage(&s);
}

static double seconds_to_clear(double tick) {
    stage s = open_timed(
        tick, hall("gates: 4, way: south", "{name: In, methods: [{do: [Tap, Leave]}]}",
                   "actions: [{name: Tap, takes: 1, choose: least time}, {name: Leave}]\n"
                   "areas: [{name: X, action: Leave, at: [0..40, 0..1]}]\n"
                   "entries: [{name: D, at: [14..26, 14..20], agents: 150, goals: In}]\n")
                  .chars);
    double seconds = run_until_empty(&s, 200);
    close_stage(&s);
    return seconds;
}

TEST(quick_gates_pass_nearly_as_many_at_a_tick_of_half_a_second) {
    assert_between(seconds_to_clear(0.5) / seconds_to_clear(0.1), 0.9, 1.1);
}

/* Lines at x = 10 and 50 share their action. */
static stage open_two_lines(const char *rule, const char *exits, const char *entry) {
    return open_timed(
        0.1,
        text_format("floor: 0..60, 0..10\n"
                    "gate_lines: [{name: L<x>, for: 'x in 10, 50', action: Tap, from: [<x>, 0], "
                    "to: [<x>, 10], gates: 3}]\n"
                    "actions: [{name: Tap, takes: 2, choose: %s}, {name: Phone}, {name: Leave}]\n"
                    "tasks: [{name: Out, methods: [{do: [Tap, Phone, Leave]}]}, {name: Straight, "
                    "methods: [{do: [Tap, Leave]}]}]\n"
                    "areas: [%s]\nentries: [{name: P, agents: 40, %s}]\n",
                    rule, exits, entry)
            .chars);
}

#define WEST_EXIT "{name: West, action: Leave, at: [0..1, 0..10]}"

TEST(of_two_lines_walkers_take_the_one_that_is_on_their_way) {
    for (size_t i = 0; i < COUNT_OF(rules); i++) {
        stage s = open_two_lines(rules[i], WEST_EXIT, "at: [20..45, 0..10], goals: Out");
        run_until_empty(&s, 120);
        assert_int_equal(served_at_line(&s, 0), 40);
        close_stage(&s);
        s = open_two_lines(rules[i], "{name: Hall, action: Leave, at: [29..31, 0..10]}",
                           "at: [0..6, 0..10], goals: Out");
        run_until_empty(&s, 120);
        assert_int_equal(served_at_line(&s, 0), 40);
        close_stage(&s);
    }
}

TEST(each_leaves_by_the_exit_beyond_the_line_that_served_it) {
    stage s =
        open_two_lines("weight", WEST_EXIT ", {name: East, action: Leave, at: [59..60, 0..10]}",
                       "at: [20..40, 0..10], goals: Straight");
    run_until_empty(&s, 120);
    assert_in_range(served_at_line(&s, 0), 10, 30);
    assert_int_equal(served_at(&s, "West"), served_at_line(&s, 0));
    close_stage(&s);
}

TEST(gates_that_lead_the_other_way_are_given_as_the_reason) {
    stage s = open_timed(0.1, hall("gates: 4, way: north", "{name: In, methods: [{do: Tap}]}",
                                   "actions: [{name: Tap}]\nentries: [{name: D, at: [0..10, "
                                   "15..20], agents: 20, goals: In}]\n")
                                  .chars);
    run_ticks(&s, 5);
    const throng_stuck *reasons;
    size_t count;
    assert_ok(throng_why_stuck(s.world, &reasons, &count, NULL));
    assert_int_equal(count, 1);
    assert_non_null(strstr(reasons->reason, "'G', whose gates lead the other way"));
    close_stage(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_group_makes_each_choice_as_one_beyond_the_gates),
        cmocka_unit_test(a_group_boards_whole_beyond_the_gates),
        cmocka_unit_test(nobody_waits_for_a_member_whose_gates_have_closed),
        cmocka_unit_test(one_who_has_nowhere_to_go_next_leaves_the_gate),
        cmocka_unit_test(quick_gates_pass_nearly_as_many_at_a_tick_of_half_a_second),
        cmocka_unit_test(of_two_lines_walkers_take_the_one_that_is_on_their_way),
        cmocka_unit_test(each_leaves_by_the_exit_beyond_the_line_that_served_it),
        cmocka_unit_test(gates_that_lead_the_other_way_are_given_as_the_reason),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
