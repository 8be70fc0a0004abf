/* Entries and areas with holes, of several polygons, cramped, or of all that can be reached. */
#include "support/strollers.h"

#define LEAVE "actions: [{name: Leave}]\n"
#define FRAME "'POLYGON ((0 0, 10 0, 10 10, 0 10, 0 0), (1 1, 7 1, 7 9, 1 9, 1 1))'"

TEST(a_crowd_starts_round_a_hole_and_in_every_polygon) {
    stage s = open_stage(
        scenario_from("floor: 0..30, 0..10\nentries:\n  - {name: A, agents: 150, shape: " FRAME
                      "}\n"
                      "  - {name: B, agents: 60, shape: 'MULTIPOLYGON (((12 0, 15 0, 15 4, 12 4)), "
                      "((20 0, 20 4, 23 4, 23 0)))'}\n"),
        NULL);
    run_ticks(&s, 1);
    assert_int_equal(count_strollers_in(&s, (rectangle){0, 0, 11, 10}, 0), 150);
    assert_int_equal(count_strollers_in(&s, (rectangle){2, 2, 6, 8}, 0), 0);
    assert_in_range(count_strollers_in(&s, (rectangle){11, 0, 16, 5}, 0), 20, 40);
    assert_in_range(count_strollers_in(&s, (rectangle){19, 0, 24, 5}, 0), 20, 40);
    throng_ring rings[2];
    assert_int_equal(throng_rings_of(throng_shape_of(s.scenario, THRONG_ENTRY, 0), rings, 2), 2);
    assert_true(!rings[0].is_hole && rings[1].is_hole);
    assert_int_equal(throng_rings_of(throng_shape_of(s.scenario, THRONG_ENTRY, 1), rings, 2), 2);
    assert_false(rings[1].is_hole);
    close_stage(&s);
}

TEST(without_walking_an_area_with_a_hole_is_at_its_centre_of_mass) {
    stage s = open_story(LEAVE "areas: [{name: A, action: Leave, shape: " FRAME "}]\n"
                               "entries: [{name: In, at: [0, 5]}]\n",
                         NULL, NULL);
    set_hero_goal(&s, "Leave", THRONG_STAY);
    run_ticks(&s, 20);
    double x = (100 * 5 - 48 * 4) / 52.0;
    assert_between(info_of(&s, s.hero).x, x - 0.001, x + 0.001);
    close_stage(&s);
}

TEST(one_who_stands_in_the_hole_of_a_created_area_walks_out_to_it_also_after_an_edit) {
    const char *yaml = "floor: 0..20, 0..20\nactions: [{name: Rest, takes: 100}]\n"
                       "entries: [{name: In, at: [10, 10], agents: 1, goals: Rest, delay: 3}]\n";
    static const double frame[] = {1, 1, 19, 1,  19, 19, 1,  19, 1, 1,
                                   4, 4, 4,  16, 16, 16, 16, 4,  4, 4};
    stage s = open_stage(scenario_from(yaml), NULL);
    throng_area_def def = throng_default_area();
    def.actions = "Rest";
    def.shape = (throng_shape){frame, COUNT_OF(frame) / 2};
    assert_ok(throng_create_area(s.world, &def, NULL, NULL));
    run_ticks(&s, 1);
    edit_stage(&s, yaml);
    run_ticks(&s, 40);
    assert_int_equal(count_strollers_in(&s, (rectangle){4, 4, 16, 16}, 0), 0);
    assert_int_equal(count_strollers_in(&s, (rectangle){1, 1, 19, 19}, 0), 1);
    close_stage(&s);
}

/* A hall has a room behind a door, one behind a slit, one behind a barrier, and an island. */
#define POCKETS                                                                                    \
    "floor:\n  parts: [{at: [0..10, 0..10]}, {at: [10..11, 1..2]}, {at: [11..21, 0..4]},\n"        \
    "    {at: [10..11, 7..7.3]}, {at: [11..21, 6..10]}, {at: [0..10, 10..16]},\n"                  \
    "    {at: [30..40, 0..10]}]\n"                                                                 \
    "  ground: [{name: Door, at: [10..11, 1..2], closed: true}, {at: [0..10, 10..11], closed: "    \
    "true}]\nevents: [{at: 20, open: Door}]\n"

TEST(a_reachable_entry_leaves_out_pockets_but_not_what_is_behind_a_door) {
    static const char *const crowds[] = {"agents: 20", "agents: 200", "agents: 90, groups: 3",
                                         "agents: 700", "timetable: {3: 100}"};
    for (size_t i = 0; i < COUNT_OF(crowds); i++) {
        stage s = open_stage(
            scenario_from(text_format(POCKETS LEAVE
                                      "areas: [{name: X, action: Leave, at: [0..1, 0..10]}]\n"
                                      "entries: [{name: All, reachable: true, goals: Leave, %s}]\n",
                                      crowds[i])
                              .chars),
            NULL);
        run_ticks(&s, 5);
        assert_true(count_strollers_in(&s, (rectangle){11, 0, 21, 4}, 0) > 0);
        assert_int_equal(count_strollers_in(&s, (rectangle){11, 6, 21, 10}, 0), 0);
        assert_int_equal(count_strollers_in(&s, (rectangle){0, 10, 10, 16}, 0), 0);
        assert_int_equal(count_strollers_in(&s, (rectangle){30, 0, 40, 10}, 0), 0);
        throng_shape drawn = throng_shape_of(s.scenario, THRONG_ENTRY, 0);
        assert_int_equal(throng_rings_of(drawn, NULL, 0), 4); /* The slit has no room to tell. */
        run_until_empty(&s, 600);
        close_stage(&s);
    }
}

TEST(a_reachable_area_is_wherever_one_is) {
    for (int walks = 0; walks < 2; walks++) {
        stage s = open_stage(
            scenario_from(
                text_format(
                    "floor: {parts: [{at: [0..10, 0..10]}, {at: [20..30, 0..10]}], walking: %s}\n"
                    "actions: [{name: Leave}, {name: Mingle, takes: 30}]\n"
                    "areas: [{name: X, action: Leave, at: [0..1, 0..1]},\n"
                    "  {name: Hall, action: Mingle, reachable: true}]\n"
                    "entries: [{name: In, at: [0..3, 0..3], agents: 20, goals: Mingle}]\n",
                    walks ? "true" : "false")
                    .chars),
            NULL);
        run_ticks(&s, 25);
        assert_int_equal(served_at(&s, "Hall"), 20);
        assert_int_equal(throng_rings_of(throng_shape_of(s.scenario, THRONG_AREA, 1), NULL, 0),
                         2 - walks);
        if (walks)
            assert_in_range(count_strollers_in(&s, (rectangle){4, 0, 10, 10}, 0), 6, 19);
        close_stage(&s);
    }
}

TEST(a_thin_slanting_entry_lets_people_in) {
    stage s = open_stage(
        scenario_from("floor: 0..20, 0..20\n" LEAVE
                      "areas: [{name: X, action: Leave, at: [19, 1]}]\n"
                      "entries: [{name: In, shape: 'POLYGON ((2 2.2, 12 12.2, 12 12.3, 2 2.3))',\n"
                      "  agents: 30, timetable: {5: 30}, goals: Leave}]\n"),
        NULL);
    const throng_walker *all;
    run_ticks(&s, 1);
    assert_int_equal(strollers_of(&s, &all), 30);
    run_until_empty(&s, 120);
    close_stage(&s);
}

TEST(small_bodies_among_a_few_large_ones_are_not_spaced_for_the_large) {
    stage s = open_stage(
        scenario_from(
            "floor: 0..10, 0..10\nkinds: [{name: S, radius: 0.15}, {name: L, radius: 0.3}]\n"
            "entries: [{name: In, agents: 550, kinds: {S: 19, L: 1}}]\n"),
        NULL);
    const throng_walker *all;
    run_ticks(&s, 1);
    assert_int_equal(strollers_of(&s, &all), 550);
    assert_bodies_sound(&s, 0.3);
    close_stage(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_crowd_starts_round_a_hole_and_in_every_polygon),
        cmocka_unit_test(without_walking_an_area_with_a_hole_is_at_its_centre_of_mass),
        cmocka_unit_test(
            one_who_stands_in_the_hole_of_a_created_area_walks_out_to_it_also_after_an_edit),
        cmocka_unit_test(a_reachable_entry_leaves_out_pockets_but_not_what_is_behind_a_door),
        cmocka_unit_test(a_reachable_area_is_wherever_one_is),
        cmocka_unit_test(a_thin_slanting_entry_lets_people_in),
        cmocka_unit_test(small_bodies_among_a_few_large_ones_are_not_spaced_for_the_large),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
