/* What is wrong with a scenario's floor is reported at its place. */
#include "reading.h"

#define AREA(where) "actions: [{name: Go}]\nareas: [{name: ^Shop, action: Go, " where "}]\n"
#define ENTRY "entries: [{name: Door, at: [1..3, 1..3], goals: Go}]\n"
#define ROOM "floor: 0..10, 0..10\n"

TEST(bad_shapes_are_refused) {
    assert_refused("floor: ^POLYGON ((0 0, 9 9, 9 0, 0 9, 0 0))", "crosses itself at (4.50 4.50)");
    assert_refused(
        "floor:\n  parts:\n  - at: 0..9, 0..9\n  - ^shape: POLYGON ((0 0, 9 9, 9 0, 0 9))",
        "crosses itself at (4.50 4.50)");
    assert_refused("floor: POLYGON ((0 0, 9 0, 9 9^", "the shape ends here");
    assert_refused("floor: ^LINESTRING (0 0, 1 1)", "polygons");
    assert_refused("floor: ^3, 4", "rectangle");
    assert_refused("floor: ^hall.wkt", "cannot name a file");
    assert_refused("floor: ^0..90000, 0..50000", "in metres");
    assert_refused("floor: ^{radius: 0.2}", "needs a 'shape'");
    assert_refused("floor: {at: [0..9, 0..9], radius: ^20}", "radius must be");
    assert_refused("floor: {parts: [^{level: 1}]}", "say where");
    assert_refused("floor: {parts: [{at: [0..9, 0..9], level: ^-1}]}", "whole number");
    assert_refused("floor: {parts: [^{at: [0..9, 0..9], level: 1}]}", "no level 0");
}

TEST(pieces_that_do_not_fit_the_floor_are_refused) {
#define WITH(piece) "floor: {at: [0..9, 0..9], " piece "}\n"
    assert_refused(WITH("ground: [^{name: Lawn, at: [20..30, 0..9]}]"),
                   "'Lawn', at (20 0), is off the floor");
    assert_refused(WITH("ground: [^{at: [2..3, 0..9], cost: 0}]"), "cost");
    assert_refused(WITH("ground: [{at: [2..3, 0..9], way: ^up}]"), "'east'");
    assert_refused(WITH("ground: [{name: A, at: [2..3, 0..9]}, ^{name: a, at: [4..5, 0..9]}]"),
                   "named 'a'");
    assert_refused(WITH("stairs: [^{from: [0..2, 0..2], to: [0..2, 0..2]}]"), "no level 1");
#define LINK(list, keys)                                                                           \
    WITH(list ": [{from: [0..2, 0..2], to: [5..7, 0..2], to_level: 0, " keys "}]")
    assert_refused(LINK("stairs", "width: ^0.2"), "the width must be from 0.5 to 100 m");
    assert_refused(LINK("ramps", "rise: ^3, length: 2"), "more than the length");
    assert_refused(LINK("escalators", "takes: ^2 h"), "up to 3600 s");
    assert_refused(WITH("lifts: [^{from: [0..2, 0..2], to: [5..7, 0..2], to_level: 0, stops: 1}]"),
                   "level 1 is not between the ends");
    assert_refused(WITH("lifts: [{from: [0..2, 0..2], to: [0..2, 0..2], stops: ^1..40}]"),
                   "at most 30 stops");
    assert_refused(WITH("lifts: [{from: [0..2, 0..2], to: [0..2, 0..2], every: ^0}]"),
                   "other than 0");
    assert_refused(
        WITH("stairs: [{name: S, from: [0..2, 0..2], to: [5..7, 0..2], to_level: 0}]") "events: "
                                                                                       "[{at: 1, "
                                                                                       "reverse: "
                                                                                       "^S}]",
        "one-way");
    assert_refused(WITH("lanes: [^{from: [0, 4], to: [90, 4]}]"), "off the floor");
    assert_refused(WITH("ground: [{name: A, at: [2..3, 0..9]}]") "events: [{at: 1, reverse: ^A}]",
                   "has a 'way'");
}

TEST(areas_and_entries_that_cannot_be_used_are_refused) {
    assert_refused(ROOM AREA("at: [20..22, 0..2]"), "'Shop', at (20 0), is off the floor");
    assert_refused(ROOM AREA("at: [5, 5], level: 2"), "no level 2");
    assert_refused(ROOM AREA("at: [5, 5], line: 'LINESTRING (5 6, 5 20)'"), "the line of 'Shop'");
    assert_refused("floor: {parts: [{at: [0..4, 0..4]}, {at: [5..9, 0..4]}]}\n" AREA("at: [7, 2]")
                       ENTRY,
                   "nobody can walk to the area 'Shop'");
    assert_refused(ROOM "entries: [{name: ^Door, at: [1..3, 1..3], agents: 50}]",
                   "'Door' has room for 30 agents, but 50");
}

/* A hall, and east of it a piece of floor with no way to it. */
#define HALL_AND(piece) "floor: {parts: [{at: [0..20, 0..10]}, {at: [" piece "]}]}\n"
#define EXIT "actions: [{name: Go}]\nareas: [{name: Exit, action: Go, at: [0..1, 0..10]}]\n"

TEST(an_entry_with_a_part_that_is_cut_off_is_refused) {
    assert_refused(HALL_AND("21..24, 0..3") EXIT "entries: [{name: ^In, at: [2..23, 0..10]}]",
                   "part of the entry 'In', at (2");
    assert_refused(HALL_AND("21..24, 0..3") EXIT "entries: [{name: ^In}]",
                   "is cut off from the area 'Exit'");
    assert_refused(HALL_AND("21..21.43, 0..9") EXIT "entries: [{name: ^In}]", "at (21.2");
    assert_refused(HALL_AND("21..90, 0..10") EXIT "entries: [{name: ^In}]", "at (45.00 5.00)");
    assert_refused(
        "floor: {at: [0..30, 0..10], ground: [{at: [25..26, 0..10], closed: true}]}\n" EXIT
        "entries: [{name: ^In}]",
        "part of the entry 'In'");
    assert_refused("floor: MULTIPOLYGON (((0 0, 30 0, 30 10, 0 10), (20 2, 26 2, 26 8, 20 8)), "
                   "((21 3, 25 3, 25 7, 21 7)))\n" EXIT "entries: [{name: ^In}]",
                   "part of the entry 'In', at (2");
}

TEST(a_part_that_reaches_only_areas_of_other_actions_is_cut_off) {
    assert_refused(HALL_AND("21..24, 0..3") "actions: [{name: Go}, {name: Sit}]\n"
                                            "areas: [{name: Exit, action: Go, at: [1, 1]}, {name: "
                                            "Seat, action: Sit, at: "
                                            "[22, 1]}]\nentries: [{name: ^In}]",
                   "is cut off from the area 'Exit'");
}

TEST(stairs_that_let_people_out_into_a_pocket_are_refused) {
    assert_refused(
        "floor:\n  parts: [{at: [0..20, 0..10]}, {at: [21..24, 0..3]}, {at: [0..9, 0..9], "
        "level: 1}]\n  escalators: [^{name: Down, from: [0..2, 0..2], from_level: 1, to: "
        "[15..23, 0..3], to_level: 0}]\n" EXIT "entries: [{name: In, level: 1}]",
        "part of the landing 'Down'");
}

TEST(a_world_refuses_more_agents_than_its_entries_hold) {
    throng_scenario *scenario = scenario_from(ROOM "entries: [{name: Door, agents: 50}]\n");
    throng_world_def def = throng_default_world();
    throng_world *world;
    throng_error error;
    def.agents = 5000;
    assert_int_equal(throng_world_create(scenario, &def, &world, &error), THRONG_BAD_INPUT);
    assert_says(&error, "'Door' has room for");
    def.host_moves = true;
    assert_ok(throng_world_create(scenario, &def, &world, &error));
    assert_false(throng_is_walking(world));
    throng_world_destroy(world);
    throng_scenario_release(scenario);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_shapes_are_refused),
        cmocka_unit_test(pieces_that_do_not_fit_the_floor_are_refused),
        cmocka_unit_test(areas_and_entries_that_cannot_be_used_are_refused),
        cmocka_unit_test(an_entry_with_a_part_that_is_cut_off_is_refused),
        cmocka_unit_test(a_part_that_reaches_only_areas_of_other_actions_is_cut_off),
        cmocka_unit_test(stairs_that_let_people_out_into_a_pocket_are_refused),
        cmocka_unit_test(a_world_refuses_more_agents_than_its_entries_hold),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
