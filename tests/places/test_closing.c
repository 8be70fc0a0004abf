/* A closed door means "take another" in an evacuation, and "wait" for a train. */
#include "support/scene.h"

#include <math.h>

/* At tick 3, a is being served, b is in line, and c is on its way. */
static void three_at_the_door(scene *s, throng_when_closed when_closed) {
    ACTION(s, "Leave", .gives = "Out", .takes = FIXED(5), .choose = THRONG_NEAREST);
    AREA(s, "Front", .actions = "Leave", .capacity = 1, .shape = POINT(0, 0),
         .when_closed = when_closed);
    ENTRY(s, "Near", .goals = "Out", .agents = 2, .shape = POINT(1, 0), .speed = FIXED(1));
    ENTRY(s, "Far", .goals = "Out", .agents = 1, .shape = POINT(7, 0), .speed = FIXED(1));
    EVENT(s, NULL, .at = 3, .close = "Front");
    EVENT(s, NULL, .at = 30, .open = "Front");
}

SCENE_TEST(closing_sends_everyone_to_another_area_from_where_they_are) {
    three_at_the_door(s, THRONG_GO_ELSEWHERE);
    AREA(s, "Back", .actions = "Leave", .shape = POINT(20, 0));
    play_until(s, 30);
    assert_diary(s, "displaced Leave", "3a 3b 3c");
    assert_diary(s, "serve Back", "19c 23a 23b");
}

SCENE_TEST(closing_may_make_them_wait_instead) {
    three_at_the_door(s, THRONG_WAIT_THERE);
    AREA(s, "Back", .actions = "Leave", .shape = POINT(20, 0));
    play_until(s, 45);
    assert_diary(s, "displaced", "");
    assert_diary(s, "left", "6a 35b 40c");
}

SCENE_TEST(with_every_area_closed_plans_route_around_the_action) {
    three_at_the_door(s, THRONG_GO_ELSEWHERE);
    ACTION(s, "Jump", .gives = "Out");
    play_until(s, 6);
    assert_diary(s, "begin Jump", "3a 3b 3c");
}

SCENE_TEST(with_no_way_round_agents_are_stuck_until_it_opens) {
    three_at_the_door(s, THRONG_GO_ELSEWHERE);
    play_until(s, 10);
    assert_diary(s, "stuck", "3a 3b 3c");
    const throng_stuck *reasons = NULL;
    size_t count = 0;
    assert_ok(throng_why_stuck(s->stage.world, &reasons, &count, NULL));
    assert_non_null(strstr(reasons[0].reason, "Leave"));
    play_until(s, 31);
    assert_diary(s, "begin", "0a 0b 0c 30a 30b 30c");
}

SCENE_TEST(look_ahead_avoids_a_later_step_whose_areas_are_closed) {
    ACTION(s, "Queue");
    ACTION(s, "Sail");
    ACTION(s, "Walk");
    TASK(s, "Cross",
         .methods = LIST(throng_method_def, {NULL, "Queue, Sail", 1}, {NULL, "Walk", 1}));
    AREA(s, "Ferry", .actions = "Sail", .closed = true);
    ENTRY(s, "Bank", .goals = "Cross", .timetable = LIST(throng_timed, {0, 1}, {5, 1}));
    play_until(s, 3);
    set_open(s, THRONG_AREA, "Ferry", true);
    play_until(s, 6);
    assert_diary(s, "begin Walk", "0a");
    assert_diary(s, "begin Queue", "5b");
}

SCENE_TEST(newcomers_queue_at_a_closed_area_only_if_no_other_is_open) {
    ACTION(s, "Enter");
    AREA(s, "Gate", .actions = "Enter", .closed = true, .when_closed = THRONG_WAIT_THERE);
    AREA(s, "Side", .actions = "Enter");
    ENTRY(s, "Road", .goals = "Enter", .timetable = LIST(throng_timed, {0, 8}, {5, 1}));
    EVENT(s, NULL, .at = 3, .close = "Side");
    play_until(s, 8);
    assert_diary(s, "queue Gate", "5i");
    assert_false(area_stats(s, "Gate").open);
}

SCENE_TEST(the_host_is_refused_what_does_not_exist) {
    three_at_the_door(s, THRONG_GO_ELSEWHERE);
    play_until(s, 1);
    throng_world *world = s->stage.world;
    const throng_agent *agent = agent_called(s, 'a');
    throng_area_stats stats;
    assert_int_equal(throng_set_open(world, THRONG_AREA, 1, false, NULL), THRONG_BAD_INPUT);
    assert_int_equal(throng_set_open(world, THRONG_ACTION, 0, false, NULL), THRONG_BAD_INPUT);
    assert_int_equal(throng_set_capacity(world, 1, 1, NULL), THRONG_BAD_INPUT);
    assert_int_equal(throng_get_area_stats(world, 1, &stats, NULL), THRONG_BAD_INPUT);
    assert_int_equal(throng_set_speed(world, agent, 1, 0, NULL, NULL), THRONG_BAD_INPUT);
    assert_int_equal(throng_set_positions(world, agent, (const double[]){NAN, 0}, 1, NULL, NULL),
                     THRONG_BAD_INPUT);
    assert_int_equal(throng_release(world, &(throng_agent){0}, 1, NULL, NULL), THRONG_STALE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(closing_sends_everyone_to_another_area_from_where_they_are),
        cmocka_unit_test(closing_may_make_them_wait_instead),
        cmocka_unit_test(with_every_area_closed_plans_route_around_the_action),
        cmocka_unit_test(with_no_way_round_agents_are_stuck_until_it_opens),
        cmocka_unit_test(look_ahead_avoids_a_later_step_whose_areas_are_closed),
        cmocka_unit_test(newcomers_queue_at_a_closed_area_only_if_no_other_is_open),
        cmocka_unit_test(the_host_is_refused_what_does_not_exist),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
