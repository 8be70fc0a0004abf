#include "support/scene.h"

static void readers(scene *s, uint64_t count) {
    ACTION(s, "Read", .takes = FIXED(10));
    ACTION(s, "Cheer", .takes = FIXED(2));
    ENTRY(s, "Door", .goals = "Read", .agents = count);
}

SCENE_TEST(an_event_sets_globals_at_its_time_and_again_at_its_interval) {
    GLOBAL(s, "Green");
    ACTION(s, "Wait", .awaits = "Green", .takes = FIXED(50));
    ENTRY(s, "Kerb", .goals = "Green", .timetable = LIST(throng_timed, {0, 1}, {6, 1}));
    EVENT(s, "Go", .at = 3, .every = 10, .set = "Green");
    EVENT(s, "Stop", .at = 5, .every = 10, .set = "-Green");
    play_until(s, 20);
    assert_diary(s, "left", "3a 13b");
    assert_string_equal(throng_name(s->stage.scenario, THRONG_EVENT, 1), "Stop");
}

SCENE_TEST(a_goal_for_good_interrupts_at_once) {
    readers(s, 2);
    EVENT(s, NULL, .at = 3, .goal = "Cheer");
    play_until(s, 20);
    assert_diary(s, "redirected Read", "3a 3b");
    assert_diary(s, "left", "5a 5b");
}

SCENE_TEST(after_a_goal_agents_may_stay) {
    readers(s, 1);
    EVENT(s, NULL, .at = 3, .goal = "Cheer", .then = THRONG_STAY);
    play_until(s, 20);
    assert_diary(s, "finish", "5a");
    assert_int_equal(stats_of(&s->stage).idle, 1);
}

SCENE_TEST(after_a_detour_agents_resume) {
    readers(s, 1);
    EVENT(s, NULL, .at = 3, .goal = "Cheer", .then = THRONG_RESUME);
    play_until(s, 20);
    assert_diary(s, "resume", "5a");
    assert_diary(s, "begin Read", "0a 5a");
    assert_diary(s, "left", "15a");
}

SCENE_TEST(a_goal_may_be_several_facts) {
    readers(s, 1);
    ACTION(s, "Dress", .gives = "Dressed");
    ACTION(s, "Flee", .gives = "Safe");
    EVENT(s, NULL, .at = 3, .goal = "Dressed & Safe");
    play_until(s, 20);
    assert_diary(s, "left", "5a");
}

SCENE_TEST(a_delay_puts_off_the_start_on_the_new_goal) {
    readers(s, 1);
    EVENT(s, NULL, .at = 3, .goal = "Cheer", .delay = FIXED(4));
    play_until(s, 20);
    assert_diary(s, "begin Cheer", "7a");
}

SCENE_TEST(an_event_fires_each_time_its_globals_all_come_to_hold) {
    readers(s, 1);
    GLOBAL(s, "Goal", .timer = LIST(double, 3, 4));
    GLOBAL(s, "Offside", .timer = LIST(double, 9, 3, 100));
    EVENT(s, NULL, .when = "Goal, -Offside", .goal = "Cheer", .then = THRONG_RESUME);
    play_until(s, 19);
    assert_diary(s, "begin Cheer", "3a 12a 17a");
}

SCENE_TEST(a_long_line_opens_a_second_desk_and_an_empty_one_closes_it) {
    ACTION(s, "Buy", .takes = FIXED(4));
    AREA(s, "Main", .actions = "Buy", .capacity = 1);
    AREA(s, "Spare", .actions = "Buy", .closed = true);
    ENTRY(s, "Door", .goals = "Buy", .timetable = LIST(throng_timed, {2, 2}, {4, 1}));
    EVENT(s, NULL, .count_in = "Main", .count_least = 3, .open = "Spare");
    EVENT(s, NULL, .count_in = "Main", .count_most = 0, .close = "Spare");
    play_until(s, 4);
    assert_false(area_stats(s, "Spare").open);
    play_until(s, 6);
    assert_true(area_stats(s, "Spare").open);
    play_until(s, 16);
    assert_false(area_stats(s, "Spare").open);
}

SCENE_TEST(entering_an_area_concerns_only_those_who_enter) {
    readers(s, 1);
    FACT(s, "Wet");
    ACTION(s, "Swim", .takes = FIXED(20));
    AREA(s, "Pool", .actions = "Swim", .shape = POINT(3, 0));
    ENTRY(s, "Beach", .goals = "Swim", .agents = 1, .shape = POINT(0, 0), .speed = FIXED(1));
    EVENT(s, NULL, .enters = "Pool", .set = "Wet");
    play_until(s, 3);
    assert_int_equal(fact_of(s, 'b', "Wet"), 0);
    play_until(s, 5);
    assert_int_equal(fact_of(s, 'a', "Wet"), 0);
    assert_int_equal(fact_of(s, 'b', "Wet"), 1);
}

SCENE_TEST(an_event_may_concern_only_agents_with_some_facts) {
    readers(s, 1);
    ENTRY(s, "Fans", .goals = "Read", .agents = 1, .states = LIST(throng_start_state, {1, "Fan"}));
    ENTRY(s, "Sleepers", .goals = "Read", .agents = 1,
          .states = LIST(throng_start_state, {1, "Fan, Asleep"}));
    EVENT(s, NULL, .at = 3, .who = "Fan, -Asleep", .goal = "Cheer");
    play_until(s, 5);
    assert_diary(s, "begin Cheer", "3b");
}

SCENE_TEST(a_wave_goes_round_the_stands_in_the_order_written) {
    ACTION(s, "Cheer");
    for (int stand = 0; stand < 4; stand++) {
        text watch = text_format("Watch%d", stand);
        ACTION(s, watch.chars, .takes = FIXED(100));
        AREA(s, text_format("Stand%d", stand).chars, .actions = watch.chars);
        ENTRY(s, text_format("Gate%d", stand).chars, .goals = watch.chars, .agents = 1);
    }
    EVENT(s, NULL, .at = 5, .every = 20, .in = "Stand2, Stand0, Stand3", .stagger = 3,
          .goal = "Cheer", .then = THRONG_RESUME);
    play_until(s, 40);
    assert_diary(s, "begin Cheer", "5c 8a 11d 25c 28a 31d");
}

SCENE_TEST(a_share_picks_whole_groups_and_each_event_draws_afresh) {
    ACTION(s, "Read", .takes = FIXED(10));
    ACTION(s, "Cheer", .takes = FIXED(10));
    ACTION(s, "Boo", .takes = FIXED(10));
    ENTRY(s, "Door", .goals = "Read", .agents = 8000, .group_weights = LIST(double, 0, 1));
    EVENT(s, NULL, .at = 1, .share = 0.5, .goal = "Cheer");
    EVENT(s, NULL, .at = 1, .share = 0.5, .goal = "Boo");
    play_until(s, 2);
    assert_near(how_often(s, "begin Cheer"), 2000, 220);
    assert_near(how_often(s, "begin Boo"), 4000, 250);
    int unpaired = 0;
    for (size_t i = 0; i < s->diary_lines; i++)
        if (tells_of(&s->diary[i], "begin Boo"))
            unpaired ^= (int)s->diary[i].number / 2 + 1;
    assert_int_equal(unpaired, 0);
}

SCENE_TEST(an_event_changes_capacities) {
    readers(s, 3);
    AREA(s, "Desk", .actions = "Read", .capacity = 1);
    EVENT(s, NULL, .at = 4, .capacities = LIST(throng_capacity_change, {"Desk", 2}));
    play_until(s, 12);
    assert_diary(s, "serve", "0a 4b 10c");
}

SCENE_TEST(an_event_changes_the_speed_of_those_under_way) {
    ACTION(s, "Leave");
    AREA(s, "Exit", .actions = "Leave", .shape = POINT(20, 0));
    ENTRY(s, "Hall", .goals = "Leave", .agents = 1, .shape = POINT(0, 0), .speed = FIXED(1));
    EVENT(s, NULL, .at = 4, .speed_factor = 2);
    play_until(s, 22);
    assert_diary(s, "enter", "12a");
}

SCENE_TEST(a_closed_entry_lets_nobody_in_and_the_run_waits_for_it_to_open) {
    ACTION(s, "Pass");
    ENTRY(s, "Gate", .goals = "Pass", .rate = 100, .closed = true);
    EVENT(s, NULL, .at = 10, .open = "Gate");
    EVENT(s, NULL, .at = 20, .close = "Gate");
    play_until(s, 10);
    assert_int_equal(how_often(s, "spawn"), 0);
    assert_false(throng_is_over(s->stage.world));
    play_until(s, 30);
    assert_near(how_often(s, "spawn"), 1000, 130);
    assert_true(throng_is_over(s->stage.world));
}

SCENE_TEST(events_that_trigger_each_other_do_not_stall_a_tick) {
    readers(s, 1);
    GLOBAL(s, "Lit");
    EVENT(s, NULL, .at = 1, .set = "Lit");
    EVENT(s, NULL, .when = "Lit", .set = "-Lit");
    EVENT(s, NULL, .when = "-Lit", .set = "Lit");
    play_until(s, 12);
    assert_diary(s, "left", "10a");
}

static text lives_with(void (*addition)(scene *s)) {
    scene s = open_scene();
    if (addition)
        addition(&s);
    ACTION(&s, "Buy", .takes = UNIFORM(1, 9));
    AREA(&s, "A", .actions = "Buy", .capacity = 1);
    AREA(&s, "B", .actions = "Buy", .capacity = 1);
    ENTRY(&s, "Door", .goals = "Buy", .agents = 5, .rate = 0.3);
    play_until(&s, 50);
    text told = who_and_when(&s, "serve A");
    close_scene(&s);
    return told;
}

static void add_unrelated_rules(scene *s) {
    FACT(s, "Lucky");
    ACTION(s, "Nap", .takes = UNIFORM(1, 5));
    AREA(s, "Couch", .actions = "Nap");
    EVENT(s, NULL, .at = 1, .every = 1, .share = 0.5, .set = "Lucky");
}

TEST(an_added_rule_moves_no_unrelated_draw) {
    assert_string_equal(lives_with(add_unrelated_rules).chars, lives_with(NULL).chars);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_event_sets_globals_at_its_time_and_again_at_its_interval),
        cmocka_unit_test(a_goal_for_good_interrupts_at_once),
        cmocka_unit_test(after_a_goal_agents_may_stay),
        cmocka_unit_test(after_a_detour_agents_resume),
        cmocka_unit_test(a_goal_may_be_several_facts),
        cmocka_unit_test(a_delay_puts_off_the_start_on_the_new_goal),
        cmocka_unit_test(an_event_fires_each_time_its_globals_all_come_to_hold),
        cmocka_unit_test(a_long_line_opens_a_second_desk_and_an_empty_one_closes_it),
        cmocka_unit_test(entering_an_area_concerns_only_those_who_enter),
        cmocka_unit_test(an_event_may_concern_only_agents_with_some_facts),
        cmocka_unit_test(a_wave_goes_round_the_stands_in_the_order_written),
        cmocka_unit_test(a_share_picks_whole_groups_and_each_event_draws_afresh),
        cmocka_unit_test(an_event_changes_capacities),
        cmocka_unit_test(an_event_changes_the_speed_of_those_under_way),
        cmocka_unit_test(a_closed_entry_lets_nobody_in_and_the_run_waits_for_it_to_open),
        cmocka_unit_test(events_that_trigger_each_other_do_not_stall_a_tick),
        cmocka_unit_test(an_added_rule_moves_no_unrelated_draw),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
