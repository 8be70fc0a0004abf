/* Reading gate lines and vehicles. */
#include "reading.h"
#include "support/heap.h"

#define HALL "floor: 0..10, 0..10\nactions: [{name: Go}]\n"
#define LINE(keys) HALL "gate_lines: [{name: G, action: Go, from: [0, 5], to: [10, 5], " keys "}]\n"
#define BUS(keys) HALL "vehicles: [^{name: B, action: Go, doors: [{at: [1, 1]}], " keys "}]\n"
#define MARKED_BUS(keys) HALL "vehicles: [{name: B, action: Go, doors: [{at: [1, 1]}], " keys "}]\n"

TEST(gates_and_doors_are_numbered_after_their_owner) {
    assert_names(LINE("gates: 3"), THRONG_AREA, "G1 G2 G3");
    assert_names(HALL "vehicles: [{name: Line2, action: Go, every: 60, "
                      "doors: [{for: d in 1..2, at: [<3*d>, 1]}]}]",
                 THRONG_AREA, "Line2_1 Line2_2");
    assert_names(HALL
                 "vehicles: [{name: T, timetable: {5: 3}, from: [0, 0], to: [9, 0], doors: 2}]",
                 THRONG_ENTRY, "T1 T2");
}

TEST(a_gate_line_that_cannot_be_built_is_refused) {
    assert_refused(LINE("gates: ^12"), "12 gates need 10.5 m, but the line is 10 m long");
    assert_refused(LINE("gates: ^0"), "from 1 to 1000");
    assert_refused(LINE("gates: 2, width: ^0.4"), "width must be from 0.5 to 2");
    assert_refused(LINE("gates: 2, reversed: ^1"), "has a 'way'");
    assert_refused(LINE("gates: 2, way: north, reversed: ^3"), "the line has only 2");
    assert_refused(HALL
                   "gate_lines: [{name: ^G, action: Go, from: [0, 15], to: [10, 15], gates: 2}]",
                   "the gate line 'G' is off the floor");
    assert_refused(LINE("gates: 2") "events: [{at: 1, close: ^Gate}]\n",
                   "a gate line or a vehicle");
    assert_says((throng_error[]){refusal_of("throng: 1\n" LINE("gates: 2, way: east"),
                                            strlen("throng: 1\n" LINE("gates: 2, way: east")))},
                "across the line");
    assert_refused(LINE("gates: 2") "events: [{at: 1, reverse: ^G}]\n", "cannot be reversed");
}

TEST(a_vehicle_that_cannot_run_is_refused) {
    assert_refused(BUS("dwell: 5"), "either a time between arrivals");
    assert_refused(MARKED_BUS("every: ^10"), "cannot dwell for longer");
    assert_refused(BUS("timetable: {5: 1}, alighting: 3"), "cannot have 'first'");
    assert_refused(MARKED_BUS("every: 60, first: 9, last: ^3"), "before its first");
    assert_refused(MARKED_BUS("every: 60, capacity: 3, staying: ^4"), "than its capacity");
    assert_refused(BUS("every: 60, from: [0, 0]"), "either a number of 'doors'");
    assert_refused(HALL "vehicles: [{name: ^B, action: Go, doors: [{at: [1, 1]}], every: 60}]\n"
                        "areas: [{name: B, action: Go}]\n",
                   "could not tell them apart");
    assert_refused(HALL "vehicles: [{name: ^B, action: Go, doors: [{at: [1, 1]}, {at: [1, -2]}], "
                        "every: 60}]\n",
                   "door 2 of the vehicle 'B'");
}

#define TAPPING(goal)                                                                              \
    "floor: 0..10, 0..10\nactions: [{name: Come}, {name: Tap}, {name: Go}]\n"                      \
    "tasks: [{name: Past, methods: [{do: [Come, Go]}]}, {name: By, methods: [{do: [Tap, "          \
    "Past]}]}]\n"                                                                                  \
    "gate_lines: [{name: G, action: Tap, from: [0, 5], to: [10, 5], gates: 2}]\n"                  \
    "entries: [{name: In, agents: 1, goals: " goal "}]\n"

TEST(a_gate_line_that_no_goal_uses_gets_a_warning) {
    assert_warned_once(TAPPING("Past"), "passes the gate line 'G' unserved");
    assert_quiet(TAPPING("By"));
    assert_quiet(TAPPING("Past") "events: [{at: 5, goal: Tap}]");
}

TEST(a_call_that_runs_out_of_memory_adds_no_part) {
    for (size_t failing = 1;; failing++) {
        heap h = {0};
        throng_allocator allocator = allocator_of(&h);
        throng_load_def load = load_of("throng: 1\n" HALL, strlen("throng: 1\n" HALL));
        load.allocator = allocator;
        throng_builder *builder;
        assert_ok(throng_read(&load, &builder, NULL));
        throng_gate_line_def def = throng_default_gate_line();
        def.name = "G";
        def.actions = "Go";
        def.from = (throng_point){0, 5};
        def.to = (throng_point){10, 5};
        def.gates = 11;
        h.failing_at = h.allocations + failing;
        assert_ok_on_retry(throng_add_gate_line(builder, &def, NULL));
        bool has_failed = h.allocations >= h.failing_at;
        h.failing_at = 0;
        throng_scenario *scenario = compile_and_destroy(builder);
        assert_int_equal(throng_count(scenario, THRONG_AREA), 11);
        throng_scenario_release(scenario);
        if (!has_failed)
            return;
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gates_and_doors_are_numbered_after_their_owner),
        cmocka_unit_test(a_gate_line_that_cannot_be_built_is_refused),
        cmocka_unit_test(a_vehicle_that_cannot_run_is_refused),
        cmocka_unit_test(a_gate_line_that_no_goal_uses_gets_a_warning),
        cmocka_unit_test(a_call_that_runs_out_of_memory_adds_no_part),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
