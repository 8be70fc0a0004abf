/* Who is let into an area, and when. */
#include "support/scene.h"

static void shoppers(scene *s, uint64_t count, double seconds) {
    ACTION(s, "Buy", .gives = "Bought", .takes = FIXED(seconds));
    ENTRY(s, "Street", .goals = "Bought", .agents = count);
}

SCENE_TEST(an_area_with_no_limit_serves_everyone_at_once) {
    shoppers(s, 3, 2);
    AREA(s, "Shop", .actions = "Buy");
    play_until(s, 5);
    assert_diary(s, "serve Shop", "0a 0b 0c");
    assert_diary(s, "queue", "");
    assert_diary(s, "left", "2a 2b 2c");
}

SCENE_TEST(a_place_passes_on_in_the_tick_that_it_is_freed) {
    shoppers(s, 5, 3);
    AREA(s, "Desk", .actions = "Buy", .capacity = 2);
    play_until(s, 12);
    assert_diary(s, "queue", "0c 0d 0e");
    assert_diary(s, "serve", "0a 0b 3c 3d 6e");
    assert_diary(s, "left", "3a 3b 6c 6d 9e");
}

SCENE_TEST(the_line_goes_by_arrival_and_not_by_spawning) {
    ACTION(s, "Buy", .takes = FIXED(10));
    AREA(s, "Desk", .actions = "Buy", .capacity = 1, .shape = POINT(0, 0));
    ENTRY(s, "Far", .goals = "Buy", .agents = 1, .shape = POINT(6, 0), .speed = FIXED(1));
    ENTRY(s, "Near", .goals = "Buy", .agents = 2, .shape = POINT(2, 0), .speed = FIXED(1));
    play_until(s, 30);
    assert_diary(s, "serve", "2b 12c 22a");
}

SCENE_TEST(priority_goes_by_the_first_fact_and_then_by_arrival) {
    ACTION(s, "Board", .takes = FIXED(2));
    AREA(s, "Gate", .actions = "Board", .capacity = 1, .priority = "First, Business");
    ENTRY(s, "Economy", .goals = "Board", .agents = 2);
    ENTRY(s, "Lounge", .goals = "Board", .agents = 2,
          .states = LIST(throng_start_state, {1, "Business"}));
    ENTRY(s, "Limousine", .goals = "Board", .timetable = LIST(throng_timed, {1, 1}),
          .states = LIST(throng_start_state, {1, "Business, First"}));
    play_until(s, 12);
    assert_diary(s, "serve", "0a 2e 4c 6d 8b");
}

SCENE_TEST(actions_share_a_desk_and_its_line) {
    ACTION(s, "Ask", .takes = FIXED(1));
    ACTION(s, "Pay", .takes = FIXED(4));
    AREA(s, "Desk", .actions = "Ask, Pay", .capacity = 1);
    ENTRY(s, "Payers", .goals = "Pay", .agents = 1);
    ENTRY(s, "Askers", .goals = "Ask", .agents = 2);
    play_until(s, 8);
    assert_diary(s, "serve", "0a 4b 5c");
}

SCENE_TEST(a_flow_limit_spaces_out_entries) {
    shoppers(s, 4, 1);
    AREA(s, "Door", .actions = "Buy", .flow = 0.4);
    play_until(s, 12);
    assert_diary(s, "serve", "0a 2b 5c 7d");
}

SCENE_TEST(a_flow_above_one_a_tick_keeps_its_fraction) {
    shoppers(s, 1000, 1);
    AREA(s, "Door", .actions = "Buy", .flow = 2.5);
    play_until(s, 100);
    assert_int_equal(how_often(s, "serve"), 250);
}

SCENE_TEST(an_idle_door_saves_up_no_entries) {
    ACTION(s, "Pass");
    AREA(s, "Door", .actions = "Pass", .flow = 0.5);
    ENTRY(s, "Bus", .goals = "Pass", .timetable = LIST(throng_timed, {50, 3}));
    play_until(s, 60);
    assert_diary(s, "serve", "50a 52b 54c");
}

SCENE_TEST(who_finds_the_line_too_long_goes_elsewhere) {
    ACTION(s, "Buy", .takes = FIXED(20), .choose = THRONG_NEAREST);
    AREA(s, "Near", .actions = "Buy", .capacity = 1, .longest_queue = 1, .shape = POINT(1, 0));
    AREA(s, "Far", .actions = "Buy", .shape = POINT(5, 0));
    ENTRY(s, "Street", .goals = "Buy", .agents = 3, .shape = POINT(0, 0), .speed = FIXED(1));
    play_until(s, 10);
    assert_diary(s, "queue Near", "1b");
    assert_diary(s, "divert Far", "1c");
    assert_diary(s, "serve Far", "5c");
}

SCENE_TEST(who_finds_every_line_too_long_gives_up_and_plans_without_it) {
    shoppers(s, 3, 5);
    ACTION(s, "Order", .gives = "Bought");
    AREA(s, "Desk", .actions = "Buy", .capacity = 1, .longest_queue = 1);
    play_until(s, 12);
    assert_diary(s, "serve", "0a 5b");
    assert_diary(s, "gave up Buy", "1c");
    assert_diary(s, "begin Order", "1c");
}

SCENE_TEST(patience_runs_out_in_a_line_but_not_on_the_way_or_in_service) {
    ACTION(s, "Buy", .gives = "Bought", .takes = FIXED(8), .patience = 3);
    ACTION(s, "Order", .gives = "Bought");
    AREA(s, "Desk", .actions = "Buy", .capacity = 1, .shape = POINT(5, 0));
    ENTRY(s, "Street", .goals = "Bought", .agents = 2, .shape = POINT(0, 0), .speed = FIXED(1));
    play_until(s, 20);
    assert_diary(s, "end Buy", "13a");
    assert_diary(s, "gave up Buy", "8b");
    assert_diary(s, "begin Order", "8b");
    assert_int_equal(area_stats(s, "Desk").abandoned, 1);
}

SCENE_TEST(who_gave_up_tries_again_once_the_bar_is_over) {
    s->def.bar_seconds = 4;
    ACTION(s, "Buy", .gives = "Bought", .takes = FIXED(7), .patience = 2);
    AREA(s, "Desk", .actions = "Buy", .capacity = 1);
    ENTRY(s, "Street", .goals = "Bought", .agents = 2);
    play_until(s, 20);
    assert_diary(s, "stuck", "2b");
    assert_diary(s, "begin", "0a 0b 6b");
    assert_diary(s, "serve", "0a 7b");
}

SCENE_TEST(patience_ends_a_wait_however_often_it_repeats) {
    GLOBAL(s, "BusHere");
    ACTION(s, "Wait", .awaits = "BusHere", .takes = FIXED(2), .patience = 5);
    ACTION(s, "Ride", .needs = "BusHere", .gives = "Home");
    ACTION(s, "Walk", .gives = "Home");
    ENTRY(s, "Stop", .goals = "Home", .agents = 1);
    play_until(s, 10);
    assert_diary(s, "gave up Wait", "5a");
    assert_diary(s, "begin Walk", "5a");
}

SCENE_TEST(a_waiting_area_keeps_to_its_capacity_and_its_waiters_keep_their_places) {
    GLOBAL(s, "Called", .timer = LIST(double, 9, 100));
    ACTION(s, "Sit", .awaits = "Called", .takes = FIXED(2));
    ACTION(s, "Go", .needs = "Called");
    TASK(s, "Visit", STEPS("Called, Go"));
    AREA(s, "Bench", .actions = "Sit", .capacity = 2);
    ENTRY(s, "Door", .goals = "Visit", .agents = 3);
    play_until(s, 12);
    assert_int_equal(area_stats(s, "Bench").most_in_use, 2);
    assert_int_equal(area_stats(s, "Bench").served, 2);
    assert_diary(s, "queue", "0c");
    assert_diary(s, "begin Go", "9a 9b 9c");
}

SCENE_TEST(a_failed_while_takes_an_agent_out_of_the_line) {
    GLOBAL(s, "Dry", .starts = true, .timer = LIST(double, 2, 100));
    ACTION(s, "Ride", .during = "Dry", .takes = FIXED(5));
    AREA(s, "Wheel", .actions = "Ride", .capacity = 1);
    ENTRY(s, "Gate", .goals = "Ride", .agents = 2);
    play_until(s, 4);
    assert_diary(s, "broken", "2a 2b");
    throng_area_stats wheel = area_stats(s, "Wheel");
    assert_int_equal(wheel.queue + wheel.in_use, 0);
    assert_int_equal(wheel.abandoned, 1);
}

SCENE_TEST(service_takes_longer_for_a_fact_and_for_each_unit_of_a_counter) {
    FACT(s, "Bags", .most = 5);
    ACTION(s, "CheckIn", .takes = FIXED(2), .extras = LIST(throng_extra, {"Bags", 3}, {"Pet", 10}));
    ACTION(s, "Unpack", .takes = FIXED(2), .extras = LIST(throng_extra, {"Bags", 1}));
    TASK(s, "Trip", STEPS("CheckIn, Unpack"));
    AREA(s, "Desk", .actions = "CheckIn");
    ENTRY(s, "Light", .goals = "Trip", .agents = 1);
    ENTRY(s, "Heavy", .goals = "Trip", .agents = 1,
          .states = LIST(throng_start_state, {1, "Bags = 2, Pet"}));
    play_until(s, 30);
    assert_diary(s, "end CheckIn", "2a 18b");
    assert_diary(s, "end Unpack", "4a 22b");
}

SCENE_TEST(lowering_a_capacity_sends_nobody_away_and_raising_it_admits_at_once) {
    shoppers(s, 6, 4);
    AREA(s, "Desk", .actions = "Buy", .capacity = 2);
    play_until(s, 1);
    assert_ok(throng_set_capacity(s->stage.world, 0, 1, NULL));
    play_until(s, 6);
    assert_ok(throng_set_capacity(s->stage.world, 0, 0, NULL));
    play_until(s, 12);
    assert_diary(s, "serve", "0a 0b 4c 6d 6e 6f");
    assert_diary(s, "displaced", "");
}

SCENE_TEST(a_removed_agent_frees_its_place_or_leaves_the_line) {
    shoppers(s, 3, 50);
    AREA(s, "Desk", .actions = "Buy", .capacity = 1);
    play_until(s, 2);
    throng_agent removed[] = {*agent_called(s, 'b'), *agent_called(s, 'a')};
    assert_ok(throng_remove(s->stage.world, removed, 2, NULL, NULL));
    play_until(s, 4);
    assert_diary(s, "serve", "0a 2c");
}

SCENE_TEST(a_service_that_takes_a_host_holds_its_place_until_reported) {
    ACTION(s, "Talk", .takes = {.distribution = THRONG_HOST});
    AREA(s, "Desk", .actions = "Talk", .capacity = 1);
    ENTRY(s, "Door", .goals = "Talk", .agents = 2);
    play_until(s, 20);
    s->stage.hero = *agent_called(s, 'a');
    complete_hero_action(&s->stage);
    play_until(s, 22);
    assert_diary(s, "serve", "0a 20b");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_area_with_no_limit_serves_everyone_at_once),
        cmocka_unit_test(a_place_passes_on_in_the_tick_that_it_is_freed),
        cmocka_unit_test(the_line_goes_by_arrival_and_not_by_spawning),
        cmocka_unit_test(priority_goes_by_the_first_fact_and_then_by_arrival),
        cmocka_unit_test(actions_share_a_desk_and_its_line),
        cmocka_unit_test(a_flow_limit_spaces_out_entries),
        cmocka_unit_test(a_flow_above_one_a_tick_keeps_its_fraction),
        cmocka_unit_test(an_idle_door_saves_up_no_entries),
        cmocka_unit_test(who_finds_the_line_too_long_goes_elsewhere),
        cmocka_unit_test(who_finds_every_line_too_long_gives_up_and_plans_without_it),
        cmocka_unit_test(patience_runs_out_in_a_line_but_not_on_the_way_or_in_service),
        cmocka_unit_test(who_gave_up_tries_again_once_the_bar_is_over),
        cmocka_unit_test(patience_ends_a_wait_however_often_it_repeats),
        cmocka_unit_test(a_waiting_area_keeps_to_its_capacity_and_its_waiters_keep_their_places),
        cmocka_unit_test(a_failed_while_takes_an_agent_out_of_the_line),
        cmocka_unit_test(service_takes_longer_for_a_fact_and_for_each_unit_of_a_counter),
        cmocka_unit_test(lowering_a_capacity_sends_nobody_away_and_raising_it_admits_at_once),
        cmocka_unit_test(a_removed_agent_frees_its_place_or_leaves_the_line),
        cmocka_unit_test(a_service_that_takes_a_host_holds_its_place_until_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
