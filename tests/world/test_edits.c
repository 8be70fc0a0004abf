#include "support/scene.h"

/* At tick 4, a is eating, b is buying, and c is in line. */
static void lunch_until_tick_4(scene *s) {
    FACT(s, "Fed");
    ACTION(s, "Wave");
    ACTION(s, "Buy", .gives = "HasFood", .takes = FIXED(3));
    ACTION(s, "Eat", .needs = "HasFood", .gives = "Fed", .takes = FIXED(10));
    AREA(s, "Window", .actions = "Wave");
    AREA(s, "Till", .actions = "Buy", .capacity = 1);
    ENTRY(s, "Door", .goals = "Fed", .agents = 3);
    play_until(s, 4);
}

SCENE_TEST(renumbering_disturbs_nobody_and_totals_follow_their_names) {
    lunch_until_tick_4(s);
    drop(s, THRONG_AREA, "Window");
    drop(s, THRONG_ACTION, "Wave");
    edit(s);
    assert_int_equal(index_of(s->stage.scenario, THRONG_AREA, "Till"), 0);
    assert_int_equal(fact_of(s, 'a', "HasFood"), 1);
    play_until(s, 25);
    assert_diary(s, "spawn", "0a 0b 0c");
    assert_diary(s, "begin", "0a 0b 0c 3a 6b 9c");
    assert_diary(s, "left", "13a 16b 19c");
    assert_int_equal(times_begun(&s->stage, "Buy"), 3);
    assert_int_equal(area_stats(s, "Till").served, 3);
    assert_near(journey_stats(s, "Fed").mean, 16, 1e-6);
}

SCENE_TEST(a_new_duration_applies_from_the_next_service) {
    lunch_until_tick_4(s);
    drop(s, THRONG_ACTION, "Buy");
    ACTION(s, "Buy", .gives = "HasFood", .takes = FIXED(1));
    edit(s);
    assert_int_equal(index_of(s->stage.scenario, THRONG_ACTION, "Buy"), 1);
    play_until(s, 10);
    assert_diary(s, "end Buy", "3a 6b 7c");
}

SCENE_TEST(a_new_capacity_applies_at_once) {
    lunch_until_tick_4(s);
    drop(s, THRONG_AREA, "Till");
    AREA(s, "Till", .actions = "Buy", .capacity = 2);
    edit(s);
    play_until(s, 10);
    assert_diary(s, "serve", "0a 3b 4c");
}

SCENE_TEST(dropping_an_area_displaces_only_its_agents) {
    lunch_until_tick_4(s);
    drop(s, THRONG_AREA, "Till");
    AREA(s, "Kiosk", .actions = "Buy");
    edit(s);
    play_until(s, 10);
    assert_diary(s, "displaced Buy", "4b 4c");
    assert_diary(s, "serve Kiosk", "4b 4c");
}

SCENE_TEST(dropping_an_action_makes_its_agents_plan_another_way) {
    lunch_until_tick_4(s);
    drop(s, THRONG_ACTION, "Eat");
    ACTION(s, "Nibble", .needs = "HasFood", .gives = "Fed");
    edit(s);
    play_until(s, 12);
    assert_diary(s, "displaced", "4a 4b 4c");
    assert_diary(s, "begin Nibble", "4a 7b 10c");
}

SCENE_TEST(a_new_action_frees_the_stuck) {
    lunch_until_tick_4(s);
    drop(s, THRONG_ACTION, "Eat");
    edit(s);
    play_until(s, 12);
    assert_int_equal(stats_of(&s->stage).stuck, 3);
    ACTION(s, "Nibble", .gives = "Fed");
    edit(s);
    play_until(s, 14);
    assert_diary(s, "left", "13a 13b 13c");
}

SCENE_TEST(a_new_need_makes_only_those_whose_plan_has_that_action_replan) {
    ACTION(s, "Nap", .gives = "Rested", .takes = FIXED(9));
    ENTRY(s, "Bed", .goals = "Rested", .timetable = LIST(throng_timed, {1, 1}));
    lunch_until_tick_4(s);
    ACTION(s, "Wash", .gives = "Clean");
    drop(s, THRONG_ACTION, "Eat");
    ACTION(s, "Eat", .needs = "HasFood, Clean", .gives = "Fed", .takes = FIXED(10));
    edit(s);
    play_until(s, 25);
    assert_diary(s, "displaced", "4a 4b 4c");
    assert_diary(s, "begin Wash", "4a 7b 10c");
    assert_diary(s, "left", "10d 15a 18b 21c");
}

SCENE_TEST(an_agent_keeps_its_point_in_a_task_that_did_not_change) {
    ACTION(s, "Step", .takes = FIXED(2));
    TASK(s, "Other", STEPS("Step"));
    TASK(s, "Dance", STEPS("Step, Step, Step"));
    ENTRY(s, "Floor", .goals = "Dance", .agents = 1);
    play_until(s, 3);
    drop(s, THRONG_TASK, "Other");
    edit(s);
    play_until(s, 12);
    assert_diary(s, "left", "6a");
}

SCENE_TEST(a_changed_task_is_planned_again) {
    ACTION(s, "Step", .takes = FIXED(2));
    ACTION(s, "Bow");
    TASK(s, "Dance", STEPS("Step, Step, Step"));
    ENTRY(s, "Floor", .goals = "Dance", .agents = 1);
    play_until(s, 1);
    drop(s, THRONG_TASK, "Dance");
    TASK(s, "Dance", STEPS("Bow"));
    edit(s);
    play_until(s, 12);
    assert_diary(s, "begin Step", "0a");
    assert_int_equal(how_often(s, "end Bow"), 1);
    assert_int_equal(how_often(s, "left"), 1);
}

SCENE_TEST(an_agent_whose_goal_is_dropped_is_not_lost) {
    ACTION(s, "Step", .takes = FIXED(2));
    TASK(s, "Dance", STEPS("Step, Step, Step"));
    ENTRY(s, "Floor", .goals = "Dance", .agents = 1);
    play_until(s, 1);
    drop(s, THRONG_TASK, "Dance");
    drop(s, THRONG_ENTRY, "Floor");
    edit(s);
    play_until(s, 12);
    throng_stats stats = stats_of(&s->stage);
    assert_int_equal(stats.finished, 0);
    assert_int_equal(stats.active, 1);
}

SCENE_TEST(a_goal_that_has_become_unreachable_is_no_longer_drawn) {
    ACTION(s, "Sail", .gives = "Sailed");
    ACTION(s, "Fly", .gives = "Flown");
    ENTRY(s, "Port", .goals = "Sailed, Flown", .timetable = LIST(throng_timed, {5, 100}));
    play_until(s, 1);
    drop(s, THRONG_ACTION, "Sail");
    edit(s);
    play_until(s, 6);
    assert_int_equal(how_often(s, "begin Fly"), 100);
}

SCENE_TEST(a_fact_outlives_its_definition) {
    FACT(s, "Coins", .most = 9);
    ENTRY(s, "Door", .agents = 1, .states = LIST(throng_start_state, {1, "Coins = 7, Member"}));
    play_until(s, 1);
    uint32_t member = index_of(s->stage.scenario, THRONG_FACT, "Member");
    drop(s, THRONG_ENTRY, "Door");
    for (int i = 0; i < 200; i++)
        FACT(s, text_format("New%d", i).chars);
    edit(s);
    assert_int_equal(index_of(s->stage.scenario, THRONG_FACT, "Member"), member);
    assert_int_equal(fact_of(s, 'a', "Member"), 1);
    assert_int_equal(fact_of(s, 'a', "Coins"), 7);
    assert_int_equal(fact_of(s, 'a', "New199"), 0);
}

SCENE_TEST(what_the_run_has_changed_survives_an_edit_that_does_not_touch_it) {
    GLOBAL(s, "Spare");
    GLOBAL(s, "Alarm");
    EVENT(s, NULL, .at = 1, .set = "Alarm", .close = "Window",
          .capacities = LIST(throng_capacity_change, {"Till", 7}));
    lunch_until_tick_4(s);
    drop(s, THRONG_GLOBAL, "Spare");
    edit(s);
    play_until(s, 5);
    assert_true(
        throng_get_global(s->stage.world, index_of(s->stage.scenario, THRONG_GLOBAL, "Alarm")));
    assert_false(area_stats(s, "Window").open);
    assert_int_equal(area_stats(s, "Till").capacity, 7);
}

SCENE_TEST(the_past_of_a_new_event_or_timetable_is_not_replayed) {
    lunch_until_tick_4(s);
    EVENT(s, NULL, .at = 1, .every = 6, .goal = "Wave");
    ENTRY(s, "Bus", .timetable = LIST(throng_timed, {2, 5}, {9, 1}));
    edit(s);
    play_until(s, 10);
    assert_diary(s, "begin Wave", "7a 7b 7c");
    assert_diary(s, "spawn Bus", "9d");
}

SCENE_TEST(a_plain_world_may_gain_its_first_area_and_lose_it_again) {
    ACTION(s, "Step", .takes = FIXED(2));
    TASK(s, "Dance", STEPS("Step, Dance"));
    ENTRY(s, "Door", .goals = "Dance", .agents = 2);
    play_until(s, 1);
    AREA(s, "Floor", .actions = "Step", .capacity = 1);
    edit(s);
    play_until(s, 5);
    assert_diary(s, "serve", "2a 4b");
    drop(s, THRONG_AREA, "Floor");
    edit(s);
    play_until(s, 8);
    assert_diary(s, "end", "2a 2b 4a");
    assert_diary(s, "stuck", "5a 5b");
}

SCENE_TEST(a_bad_edit_is_refused_with_its_cause_and_the_world_runs_on) {
    lunch_until_tick_4(s);
    AREA(s, "Kiosk", .actions = "Biy");
    throng_error error;
    assert_int_equal(throng_edit(s->stage.world, s->builder, &error), THRONG_BAD_INPUT);
    assert_non_null(strstr(error.message, "Biy"));
    assert_ptr_equal(throng_world_scenario(s->stage.world), s->stage.scenario);
    play_until(s, 25);
    assert_diary(s, "left", "13a 16b 19c");
}

SCENE_TEST(the_length_of_a_tick_cannot_change) {
    lunch_until_tick_4(s);
    assert_ok(throng_set_tick(s->builder, 0.5, NULL));
    assert_int_equal(throng_edit(s->stage.world, s->builder, NULL), THRONG_BAD_INPUT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(renumbering_disturbs_nobody_and_totals_follow_their_names),
        cmocka_unit_test(a_new_duration_applies_from_the_next_service),
        cmocka_unit_test(a_new_capacity_applies_at_once),
        cmocka_unit_test(dropping_an_area_displaces_only_its_agents),
        cmocka_unit_test(dropping_an_action_makes_its_agents_plan_another_way),
        cmocka_unit_test(a_new_action_frees_the_stuck),
        cmocka_unit_test(a_new_need_makes_only_those_whose_plan_has_that_action_replan),
        cmocka_unit_test(an_agent_keeps_its_point_in_a_task_that_did_not_change),
        cmocka_unit_test(a_changed_task_is_planned_again),
        cmocka_unit_test(an_agent_whose_goal_is_dropped_is_not_lost),
        cmocka_unit_test(a_goal_that_has_become_unreachable_is_no_longer_drawn),
        cmocka_unit_test(a_fact_outlives_its_definition),
        cmocka_unit_test(what_the_run_has_changed_survives_an_edit_that_does_not_touch_it),
        cmocka_unit_test(the_past_of_a_new_event_or_timetable_is_not_replayed),
        cmocka_unit_test(a_plain_world_may_gain_its_first_area_and_lose_it_again),
        cmocka_unit_test(a_bad_edit_is_refused_with_its_cause_and_the_world_runs_on),
        cmocka_unit_test(the_length_of_a_tick_cannot_change),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
