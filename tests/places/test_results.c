#include "support/scene.h"

/* Served at 0, 4 and 8, and gone by 12. */
static void three_at_one_desk(scene *s) {
    ACTION(s, "Buy", .gives = "Bought", .takes = FIXED(4));
    AREA(s, "Desk", .actions = "Buy", .capacity = 1);
    ENTRY(s, "Door", .goals = "Bought", .agents = 3);
}

SCENE_TEST(an_areas_figures_match_a_worked_case) {
    three_at_one_desk(s);
    play_until(s, 16);
    throng_area_stats desk = area_stats(s, "Desk");
    assert_int_equal(desk.served, 3);
    assert_int_equal(desk.longest_queue, 2);
    assert_int_equal(desk.most_in_use, 1);
    assert_near(desk.mean_wait, 4, 1e-6);
    assert_near(desk.longest_wait, 8, 1e-6);
    assert_near(desk.mean_queue, 12.0 / 16, 1e-6);
    assert_near(desk.mean_in_use, 12.0 / 16, 1e-6);
    assert_near(desk.use, 12.0 / 16, 1e-6);
}

SCENE_TEST(the_warm_up_is_left_out) {
    s->def.warmup_seconds = 6;
    three_at_one_desk(s);
    ENTRY(s, "Late", .goals = "Bought", .timetable = LIST(throng_timed, {10, 1}));
    play_until(s, 3);
    assert_int_equal(area_stats(s, "Desk").served, 0);
    assert_int_equal(area_stats(s, "Desk").queue, 2);
    play_until(s, 26);
    throng_area_stats desk = area_stats(s, "Desk");
    assert_int_equal(desk.served, 2);
    assert_int_equal(desk.longest_queue, 1);
    assert_near(desk.mean_wait, (8 + 2) / 2.0, 1e-6);
    assert_near(desk.use, 10.0 / 20, 1e-6);
    assert_int_equal(journey_stats(s, "Bought").count, 1);
    assert_near(journey_stats(s, "Bought").mean, 6, 1e-6);
}

SCENE_TEST(percentiles_are_exact_for_short_journeys_and_close_for_long_ones) {
    ACTION(s, "Quick", .takes = FIXED(1));
    ACTION(s, "Slow", .takes = FIXED(77));
    AREA(s, "A", .actions = "Quick", .capacity = 1);
    AREA(s, "B", .actions = "Slow", .capacity = 1);
    ENTRY(s, "ToA", .goals = "Quick", .agents = 200);
    ENTRY(s, "ToB", .goals = "Slow", .agents = 100);
    play_until(s, 7701);
    throng_journey_stats quick = journey_stats(s, "Quick"), slow = journey_stats(s, "Slow");
    assert_int_equal(quick.count, 200);
    assert_near(quick.mean, 100.5, 1e-6);
    assert_true(quick.shortest == 1 && quick.p50 == 100 && quick.p90 == 180 && quick.p99 == 198);
    assert_near(slow.p50 / 3850, 1, 0.004);
    assert_near(slow.p99 / 7623, 1, 0.004);
    assert_near(slow.longest, 7700, 0);
}

SCENE_TEST(a_new_goal_starts_a_journey_and_the_evacuation) {
    three_at_one_desk(s);
    ACTION(s, "Flee", .gives = "Safe", .takes = FIXED(3));
    AREA(s, "Exit", .actions = "Flee", .capacity = 1);
    EVENT(s, NULL, .at = 5, .goal = "Safe");
    play_until(s, 11);
    assert_true(throng_evacuation_seconds(s->stage.world) < 0);
    play_until(s, 30);
    assert_near(throng_evacuation_seconds(s->stage.world), 6, 1e-6);
    assert_near(journey_stats(s, "Safe").mean, 4.5, 1e-6);
    assert_int_equal(journey_stats(s, "Bought").count, 1);
}

SCENE_TEST(a_detour_is_part_of_the_journey) {
    three_at_one_desk(s);
    ACTION(s, "Cheer", .takes = FIXED(10));
    EVENT(s, NULL, .at = 9, .goal = "Cheer", .then = THRONG_RESUME);
    play_until(s, 30);
    assert_near(journey_stats(s, "Bought").longest, 23, 1e-6);
    assert_near(throng_evacuation_seconds(s->stage.world), 23, 1e-6);
}

SCENE_TEST(journeys_must_be_asked_for) {
    s->def.times_journeys = false;
    three_at_one_desk(s);
    play_until(s, 1);
    throng_journey_stats stats;
    assert_int_equal(throng_get_journey_stats(s->stage.world, 0, &stats, NULL), THRONG_BAD_INPUT);
}

SCENE_TEST(the_unfinished_are_counted_by_what_holds_them_up) {
    three_at_one_desk(s);
    GLOBAL(s, "Dawn");
    ACTION(s, "Sleep", .awaits = "Dawn");
    ACTION(s, "Hike");
    AREA(s, "Peak", .actions = "Hike", .shape = POINT(500, 0));
    ENTRY(s, "Hikers", .goals = "Hike", .agents = 5, .shape = POINT(0, 0));
    ENTRY(s, "Sleepers", .goals = "Dawn", .agents = 4);
    ENTRY(s, "Idlers", .agents = 3);
    play_until(s, 2);
    const throng_headcount *heads = NULL;
    size_t count = 0;
    assert_ok(throng_count_heads(s->stage.world, &heads, &count, NULL));
    assert_int_equal(count, 5);
    for (size_t i = 0; i < count; i++)
        assert_int_equal(heads[i].agents, 5 - i);
    assert_int_equal(heads[0].stage, THRONG_TRAVELLING);
    assert_true(heads[1].waits &&
                heads[1].action == index_of(s->stage.scenario, THRONG_ACTION, "Sleep"));
    assert_true(heads[2].activity == THRONG_IDLE && heads[2].action == THRONG_NONE);
    assert_int_equal(heads[3].stage, THRONG_IN_QUEUE);
    assert_true(heads[4].stage == THRONG_IN_SERVICE && !heads[4].waits);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_areas_figures_match_a_worked_case),
        cmocka_unit_test(the_warm_up_is_left_out),
        cmocka_unit_test(percentiles_are_exact_for_short_journeys_and_close_for_long_ones),
        cmocka_unit_test(a_new_goal_starts_a_journey_and_the_evacuation),
        cmocka_unit_test(a_detour_is_part_of_the_journey),
        cmocka_unit_test(journeys_must_be_asked_for),
        cmocka_unit_test(the_unfinished_are_counted_by_what_holds_them_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
