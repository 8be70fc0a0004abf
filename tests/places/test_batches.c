/* Being served together, in a batch or a group, and keeping a place. */
#include "support/scene.h"

static void riders(scene *s, double seconds) {
    ACTION(s, "Ride", .takes = FIXED(seconds));
    ENTRY(s, "Lobby", .goals = "Ride", .timetable = LIST(throng_timed, {1, 1}, {3, 3}, {4, 1}));
}

SCENE_TEST(a_lift_takes_up_to_its_capacity_and_nobody_until_it_is_back) {
    riders(s, 5);
    AREA(s, "Lift", .actions = "Ride", .capacity = 3, .batch_least = 1);
    play_until(s, 20);
    assert_diary(s, "serve", "1a 6b 6c 6d 11e");
}

SCENE_TEST(a_batch_waits_for_its_least) {
    riders(s, 5);
    AREA(s, "Boat", .actions = "Ride", .batch_least = 3);
    play_until(s, 20);
    assert_diary(s, "serve", "3a 3b 3c 3d");
    assert_int_equal(area_stats(s, "Boat").queue, 1);
}

SCENE_TEST(a_bus_leaves_only_on_its_interval) {
    riders(s, 2);
    AREA(s, "Bus", .actions = "Ride", .capacity = 4, .batch_every = 10);
    play_until(s, 25);
    assert_diary(s, "serve", "10a 10b 10c 10d 20e");
}

SCENE_TEST(a_train_leaves_only_while_its_global_is_as_written) {
    riders(s, 9);
    GLOBAL(s, "Away", .starts = true, .timer = LIST(double, 7, 1));
    AREA(s, "Train", .actions = "Ride", .capacity = 4, .batch_when = "-Away");
    play_until(s, 30);
    assert_diary(s, "serve", "7a 7b 7c 7d 23e");
}

SCENE_TEST(a_batch_ends_together_whatever_each_would_draw) {
    ACTION(s, "Ride", .takes = UNIFORM(5, 500));
    AREA(s, "Bus", .actions = "Ride", .batch_least = 20);
    ENTRY(s, "Stop", .goals = "Ride", .agents = 20);
    for (uint64_t tick = 1; tick < 502 && how_often(s, "left") == 0; tick++)
        play_until(s, tick);
    assert_int_equal(how_often(s, "left"), 20);
}

static void two_families_of_three(scene *s) {
    ACTION(s, "Dine", .takes = FIXED(2), .per_member = 1.5);
    ENTRY(s, "Door", .goals = "Dine", .agents = 6, .group_weights = LIST(double, 0, 0, 1));
}

SCENE_TEST(a_group_waits_until_all_of_it_fits_and_takes_longer_for_each_member) {
    two_families_of_three(s);
    AREA(s, "Table", .actions = "Dine", .capacity = 5);
    play_until(s, 12);
    assert_diary(s, "serve", "0a 0b 0c 5d 5e 5f");
}

SCENE_TEST(a_group_larger_than_an_area_takes_all_of_it) {
    two_families_of_three(s);
    AREA(s, "Table", .actions = "Dine", .capacity = 2);
    play_until(s, 12);
    assert_diary(s, "serve", "0a 0b 0c 5d 5e 5f");
    assert_int_equal(area_stats(s, "Table").most_in_use, 2);
}

SCENE_TEST(an_area_may_count_groups) {
    two_families_of_three(s);
    AREA(s, "Tables", .actions = "Dine", .capacity = 2, .counts_groups = true);
    play_until(s, 1);
    assert_diary(s, "serve", "0a 0b 0c 0d 0e 0f");
    assert_int_equal(area_stats(s, "Tables").in_use, 2);
}

static void two_spectators(scene *s, const char *steps) {
    ACTION(s, "Sit", .takes = FIXED(2));
    ACTION(s, "Snack", .takes = FIXED(3));
    ACTION(s, "Stand");
    TASK(s, "Attend", STEPS(steps));
    ENTRY(s, "Gate", .goals = "Attend", .agents = 2);
}

SCENE_TEST(a_kept_seat_waits_for_its_owner_until_it_leaves) {
    two_spectators(s, "Sit, Snack, Sit, Snack");
    AREA(s, "Seat", .actions = "Sit", .capacity = 1, .keeps = true);
    play_until(s, 4);
    assert_int_equal(info_of(&s->stage, *agent_called(s, 'a')).held_area, 0);
    assert_int_equal(info_of(&s->stage, *agent_called(s, 'b')).held_area, THRONG_NONE);
    play_until(s, 12);
    assert_diary(s, "serve", "0a 5a 10b");
}

SCENE_TEST(an_action_releases_a_seat) {
    two_spectators(s, "Sit, Snack, Stand, Snack");
    AREA(s, "Seat", .actions = "Sit", .capacity = 1, .released_by = "Stand");
    play_until(s, 8);
    assert_diary(s, "serve", "0a 6b");
}

SCENE_TEST(the_host_releases_a_seat) {
    two_spectators(s, "Sit, Snack, Snack");
    AREA(s, "Seat", .actions = "Sit", .capacity = 1, .keeps = true);
    play_until(s, 4);
    assert_ok(throng_release(s->stage.world, agent_called(s, 'a'), 1, NULL, NULL));
    play_until(s, 6);
    assert_diary(s, "serve", "0a 4b");
}

SCENE_TEST(claiming_another_place_releases_the_first) {
    two_spectators(s, "Sit, Snack, Snack");
    AREA(s, "Seat", .actions = "Sit", .capacity = 1, .keeps = true);
    AREA(s, "Stool", .actions = "Snack", .capacity = 2, .keeps = true);
    play_until(s, 4);
    assert_int_equal(how_often(s, "serve Seat"), 2);
    assert_int_equal(info_of(&s->stage, *agent_called(s, 'a')).held_area, 1);
}

SCENE_TEST(an_agent_comes_back_to_its_own_seat_among_many) {
    ACTION(s, "Sit");
    ACTION(s, "Snack");
    TASK(s, "Attend", STEPS("Sit, Snack, Attend"));
    for (int seat = 0; seat < 8; seat++)
        AREA(s, text_format("Seat%d", seat).chars, .actions = "Sit", .keeps = true);
    ENTRY(s, "Gate", .goals = "Attend", .agents = 1);
    play_until(s, 40);
    uint32_t seat = info_of(&s->stage, *agent_called(s, 'a')).held_area;
    assert_int_equal(how_often(s, text_format("serve Seat%u", seat).chars), 20);
}

SCENE_TEST(an_owner_that_finds_its_seat_closed_gets_it_back_ahead_of_the_line) {
    two_spectators(s, "Sit, Snack, Sit, Snack");
    AREA(s, "Seat", .actions = "Sit", .capacity = 1, .keeps = true,
         .when_closed = THRONG_WAIT_THERE);
    EVENT(s, NULL, .at = 3, .close = "Seat");
    EVENT(s, NULL, .at = 8, .open = "Seat");
    play_until(s, 15);
    assert_diary(s, "serve", "0a 8a 13b");
    assert_int_equal(area_stats(s, "Seat").most_in_use, 1);
}

SCENE_TEST(a_seat_that_an_edit_stops_keeping_is_taken_until_its_service_ends) {
    two_spectators(s, "Sit, Snack");
    AREA(s, "Seat", .actions = "Sit", .capacity = 1, .keeps = true);
    play_until(s, 1);
    drop(s, THRONG_AREA, "Seat");
    AREA(s, "Seat", .actions = "Sit", .capacity = 1);
    edit(s);
    play_until(s, 4);
    assert_diary(s, "serve", "0a 2b");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lift_takes_up_to_its_capacity_and_nobody_until_it_is_back),
        cmocka_unit_test(a_batch_waits_for_its_least),
        cmocka_unit_test(a_bus_leaves_only_on_its_interval),
        cmocka_unit_test(a_train_leaves_only_while_its_global_is_as_written),
        cmocka_unit_test(a_batch_ends_together_whatever_each_would_draw),
        cmocka_unit_test(a_group_waits_until_all_of_it_fits_and_takes_longer_for_each_member),
        cmocka_unit_test(a_group_larger_than_an_area_takes_all_of_it),
        cmocka_unit_test(an_area_may_count_groups),
        cmocka_unit_test(a_kept_seat_waits_for_its_owner_until_it_leaves),
        cmocka_unit_test(an_action_releases_a_seat),
        cmocka_unit_test(the_host_releases_a_seat),
        cmocka_unit_test(claiming_another_place_releases_the_first),
        cmocka_unit_test(an_agent_comes_back_to_its_own_seat_among_many),
        cmocka_unit_test(an_owner_that_finds_its_seat_closed_gets_it_back_ahead_of_the_line),
        cmocka_unit_test(a_seat_that_an_edit_stops_keeping_is_taken_until_its_service_ends),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
