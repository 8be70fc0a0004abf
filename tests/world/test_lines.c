/* Where the lines that Throng finds for itself stand. */
#include "support/strollers.h"

/* Forty people queue at desks that never finish, and have had time to line up. */
static stage open_queue(const char *floor, const char *areas, const char *entry) {
    stage s = open_timed(
        0.1, text_format("floor: %s\nactions: [{name: Ask, takes: 9999, choose: shortest queue}, "
                         "{name: Eat}]\nareas: [%s]\n"
                         "entries: [{name: In, at: [%s], timetable: [{for: t in 0..39, at: <2*t>, "
                         "agents: 1}], goals: Ask}]\n",
                         floor, areas, entry)
                 .chars);
    run_ticks(&s, 1500);
    return s;
}

#define DESK "{name: Desk, action: Ask, at: [0..1, 7..8], capacity: 1}"

TEST(a_line_goes_round_another_area) {
    stage s = open_queue("0..20, 0..15", DESK ", {name: Cafe, action: Eat, at: [4..9, 1..14]}",
                         "18..20, 6..9");
    assert_int_equal(stats_at(&s, "Desk").queue, 39);
    stage plain = open_queue("0..20, 0..15", DESK, "18..20, 6..9");
    assert_true(count_strollers_in(&plain, (rectangle){4, 1, 9, 14}, 0) > 5);
    assert_int_equal(count_strollers_in(&s, (rectangle){4, 1, 9, 14}, 0), 0);
    close_stage(&s);
    close_stage(&plain);
}

TEST(a_line_stays_in_a_hall_that_holds_its_desk) {
    stage s = open_queue("0..40, 0..15", DESK ", {name: Hall, action: Eat, at: [0..40, 0..15]}",
                         "38..40, 6..9");
    assert_int_equal(count_strollers_in(&s, (rectangle){0, 6.5, 40, 8.5}, 0), 40);
    close_stage(&s);
}

TEST(a_line_bends_before_a_door) {
    stage s = open_queue("{parts: [{at: [0..13, 0..15]}, {at: [13..13.3, 6.8..8.2]}, "
                         "{at: [13.3..30, 0..15]}]}",
                         DESK, "28..30, 6..9");
    assert_int_equal(count_strollers_in(&s, (rectangle){0, 0, 12.4, 15}, 0), 40);
    close_stage(&s);
}

TEST(a_line_keeps_clear_of_the_foot_of_stairs) {
    stage s = open_queue("{parts: [{at: [0..30, 0..15]}, {at: [0..30, 0..15], level: 1}], "
                         "stairs: [{from: [14..15, 6..9], to: [20..21, 6..9]}]}",
                         DESK, "28..30, 0..3");
    assert_int_equal(stats_at(&s, "Desk").queue, 39);
    assert_int_equal(count_strollers_in(&s, (rectangle){13.2, 5.2, 15.8, 9.8}, 0), 0);
    close_stage(&s);
}

TEST(lines_that_face_one_another_do_not_share_spots) {
    stage s = open_queue("0..16, 0..15",
                         DESK ", {name: Other, action: Ask, at: [15..16, 7..8], capacity: 1}",
                         "6..10, 0..1");
    assert_int_equal(stats_at(&s, "Desk").queue + stats_at(&s, "Other").queue, 38);
    assert_bodies_sound(&s, 0.55);
    close_stage(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_line_goes_round_another_area),
        cmocka_unit_test(a_line_stays_in_a_hall_that_holds_its_desk),
        cmocka_unit_test(a_line_bends_before_a_door),
        cmocka_unit_test(a_line_keeps_clear_of_the_foot_of_stairs),
        cmocka_unit_test(lines_that_face_one_another_do_not_share_spots),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
