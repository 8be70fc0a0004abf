/* Picking an area or a method, and getting there. */
#include "support/dice.h"
#include "support/scene.h"

#include <math.h>

static void buyers(scene *s, throng_area_rule rule, uint64_t count) {
    ACTION(s, "Buy", .takes = FIXED(10), .choose = rule);
    ENTRY(s, "Street", .goals = "Buy", .agents = count, .shape = POINT(0, 0), .speed = FIXED(1));
}

SCENE_TEST(by_default_every_area_is_as_likely) {
    buyers(s, THRONG_RANDOM, 9000);
    AREA(s, "A", .actions = "Buy", .weight = 50);
    AREA(s, "B", .actions = "Buy", .shape = POINT(900, 0));
    AREA(s, "C", .actions = "Buy", .capacity = 1);
    play_until(s, 1);
    assert_near(how_often(s, "head A"), 3000, 180);
    assert_near(how_often(s, "head B"), 3000, 180);
}

SCENE_TEST(weights_share_agents_among_the_open_areas) {
    buyers(s, THRONG_WEIGHTED, 8000);
    AREA(s, "A", .actions = "Buy", .weight = 3);
    AREA(s, "B", .actions = "Buy", .weight = 9, .closed = true);
    AREA(s, "C", .actions = "Buy");
    play_until(s, 1);
    assert_near(how_often(s, "head A"), 6000, 160);
    assert_int_equal(how_often(s, "head B"), 0);
}

SCENE_TEST(the_nearest_of_many_areas_is_the_one_a_full_search_finds) {
    enum { AREAS = 200, AGENTS = 300 };
    dice d = dice_from(1);
    double areas[AREAS][2], starts[AGENTS][2];
    ACTION(s, "Buy", .choose = THRONG_NEAREST);
    for (int i = 0; i < AREAS + AGENTS; i++) {
        double *xy = i < AREAS ? areas[i] : starts[i - AREAS];
        xy[0] = 4500000 + roll(&d, 3000) * 0.1;
        xy[1] = 6200000 + roll(&d, 3000) * 0.1;
        if (i < AREAS)
            AREA(s, text_format("A%d", i).chars, .actions = "Buy", .shape = {xy, 1});
        else
            ENTRY(s, text_format("E%d", i).chars, .goals = "Buy", .agents = 1, .shape = {xy, 1});
    }
    play_until(s, 1);
    assert_int_equal(s->stage.events.count, AGENTS);
    for (size_t i = 0; i < AGENTS; i++) {
        const double *from = starts[info_of(&s->stage, s->stage.events.agents[i]).number];
        const double *chosen = areas[s->stage.events.areas[i]];
        for (int area = 0; area < AREAS; area++)
            assert_true(hypot(chosen[0] - from[0], chosen[1] - from[1]) <
                        hypot(areas[area][0] - from[0], areas[area][1] - from[1]) + 1e-3);
    }
}

SCENE_TEST(the_shortest_queue_counts_those_on_their_way) {
    buyers(s, THRONG_SHORTEST_QUEUE, 20);
    AREA(s, "A", .actions = "Buy", .capacity = 1, .shape = POINT(5, 0));
    AREA(s, "B", .actions = "Buy", .capacity = 1, .shape = POINT(50, 0));
    play_until(s, 1);
    assert_int_equal(area_stats(s, "A").travelling, 10);
    assert_int_equal(area_stats(s, "B").travelling, 10);
}

SCENE_TEST(the_least_crowded_goes_by_places) {
    buyers(s, THRONG_LEAST_CROWDED, 40);
    AREA(s, "Small", .actions = "Buy", .capacity = 10);
    AREA(s, "Large", .actions = "Buy", .capacity = 70);
    play_until(s, 1);
    assert_near(how_often(s, "head Small"), 5, 1);
}

SCENE_TEST(the_least_crowded_goes_by_ground_where_there_is_no_limit) {
    buyers(s, THRONG_LEAST_CROWDED, 50);
    AREA(s, "Small", .actions = "Buy", .shape = {(const double[]){0, 0, 2, 0, 2, 2, 0, 2}, 4});
    AREA(s, "Large", .actions = "Buy", .shape = {(const double[]){0, 0, 0, 4, 4, 4, 4, 0}, 4});
    play_until(s, 1);
    assert_near(how_often(s, "head Small"), 10, 1);
}

SCENE_TEST(the_least_time_walks_further_once_the_near_line_is_long) {
    buyers(s, THRONG_LEAST_TIME, 6);
    AREA(s, "Near", .actions = "Buy", .capacity = 1, .shape = POINT(1, 0));
    AREA(s, "Far", .actions = "Buy", .shape = POINT(26, 0));
    play_until(s, 1);
    assert_diary(s, "head Near", "0a 0b 0c");
}

SCENE_TEST(travel_takes_distance_over_speed_from_the_last_area) {
    ACTION(s, "Buy", .takes = FIXED(1));
    ACTION(s, "Eat", .takes = FIXED(1));
    TASK(s, "Lunch", STEPS("Buy, Eat"));
    AREA(s, "Shop", .actions = "Buy", .shape = POINT(6, 8));
    AREA(s, "Park", .actions = "Eat", .shape = {(const double[]){4, 12, 8, 12, 8, 16, 4, 16}, 4});
    ENTRY(s, "Home", .goals = "Lunch", .agents = 1, .shape = POINT(0, 0), .speed = FIXED(2));
    play_until(s, 2);
    throng_agent_info walker = info_of(&s->stage, *agent_called(s, 'a'));
    assert_int_equal(walker.stage, THRONG_TRAVELLING);
    assert_int_equal(walker.area, 0);
    assert_near(walker.y / walker.x, 8.0 / 6, 1e-4);
    play_until(s, 12);
    assert_diary(s, "enter", "5a 9a");
    throng_shape park = throng_shape_of(s->stage.scenario, THRONG_AREA, 1);
    assert_int_equal(park.corner_count, 4);
    assert_near(park.xy[5], 16, 0);
}

SCENE_TEST(agents_walk_at_1_2_metres_a_second_unless_told) {
    ACTION(s, "Buy");
    AREA(s, "Shop", .actions = "Buy", .shape = POINT(120, 0));
    ENTRY(s, "Home", .goals = "Buy", .agents = 1, .shape = POINT(0, 0));
    play_until(s, 102);
    assert_diary(s, "enter", "100a");
}

SCENE_TEST(the_host_changes_the_speed_or_position_of_a_traveller) {
    buyers(s, THRONG_RANDOM, 3);
    AREA(s, "Shop", .actions = "Buy", .shape = POINT(20, 0));
    play_until(s, 4);
    assert_ok(throng_set_speed(s->stage.world, agent_called(s, 'a'), 1, 4, NULL, NULL));
    assert_ok(throng_set_positions(s->stage.world, agent_called(s, 'b'), (const double[]){20, 3}, 1,
                                   NULL, NULL));
    play_until(s, 22);
    assert_diary(s, "enter", "7b 8a 20c");
}

SCENE_TEST(a_host_that_moves_agents_says_when_they_arrive) {
    s->def.host_moves = true;
    buyers(s, THRONG_RANDOM, 2);
    AREA(s, "Shop", .actions = "Buy", .shape = POINT(1, 0));
    play_until(s, 30);
    throng_agent walker = *agent_called(s, 'b');
    uint32_t serial = info_of(&s->stage, walker).serial, wrong = serial + 1;
    assert_int_equal(throng_arrive(s->stage.world, &walker, &wrong, 1, NULL, NULL), THRONG_STALE);
    assert_ok(throng_arrive(s->stage.world, &walker, &serial, 1, NULL, NULL));
    play_until(s, 32);
    assert_diary(s, "serve", "30b");
    assert_int_equal(throng_arrive(s->stage.world, &walker, &serial, 1, NULL, NULL), THRONG_STALE);
}

static void two_ways_up(scene *s, throng_method_rule rule) {
    ACTION(s, "Look");
    ACTION(s, "Climb", .takes = FIXED(50));
    ACTION(s, "Ride", .takes = FIXED(50));
    AREA(s, "Stairs", .actions = "Climb", .capacity = 10, .shape = POINT(0, 0));
    AREA(s, "Lift", .actions = "Ride", .capacity = 10, .shape = POINT(10, 0));
    TASK(s, "Ascend", .choose = rule,
         .methods = LIST(throng_method_def, {NULL, "Climb", 3}, {NULL, "Look, Ride", 1}));
}

SCENE_TEST(methods_may_go_by_weight) {
    two_ways_up(s, THRONG_BY_WEIGHT);
    ENTRY(s, "Door", .goals = "Ascend", .agents = 8000);
    play_until(s, 1);
    assert_near(how_often(s, "begin Climb"), 6000, 160);
}

SCENE_TEST(methods_may_go_by_distance_among_those_with_a_plan) {
    two_ways_up(s, THRONG_BY_DISTANCE);
    ENTRY(s, "West", .goals = "Ascend", .agents = 1, .shape = POINT(4, 0));
    ENTRY(s, "East", .goals = "Ascend", .timetable = LIST(throng_timed, {1, 1}, {5, 1}),
          .shape = POINT(6, 0));
    EVENT(s, NULL, .at = 4, .close = "Lift");
    play_until(s, 6);
    assert_diary(s, "begin Look", "1b");
    assert_diary(s, "begin Climb", "0a 4b 5c");
}

SCENE_TEST(methods_may_go_by_crowding) {
    two_ways_up(s, THRONG_BY_CROWDING);
    ENTRY(s, "Climbers", .goals = "Climb", .agents = 2);
    ENTRY(s, "Riders", .goals = "Ride", .timetable = LIST(throng_timed, {5, 3}));
    ENTRY(s, "Door", .goals = "Ascend", .timetable = LIST(throng_timed, {2, 1}, {8, 1}));
    play_until(s, 9);
    assert_diary(s, "begin Look", "2c");
    assert_diary(s, "begin Climb", "0a 0b 8g");
}

SCENE_TEST(a_task_repeats_until_a_global_and_finishes_its_round) {
    GLOBAL(s, "Late", .timer = LIST(double, 7, 100));
    ACTION(s, "Stroll", .takes = FIXED(2));
    ACTION(s, "Rest", .takes = FIXED(1));
    TASK(s, "Roam", STEPS("Stroll, Rest"), .until = "Late");
    ENTRY(s, "Gate", .goals = "Roam", .timetable = LIST(throng_timed, {0, 1}, {12, 1}));
    play_until(s, 14);
    assert_diary(s, "begin Stroll", "0a 3a 6a");
    assert_diary(s, "left", "9a 12b");
}

SCENE_TEST(a_task_repeats_until_a_fact) {
    FACT(s, "Tired");
    ACTION(s, "Stroll", .takes = FIXED(2));
    TASK(s, "Roam", STEPS("Stroll"), .until = "Tired");
    ENTRY(s, "Gate", .goals = "Roam", .agents = 2);
    play_until(s, 3);
    s->stage.hero = *agent_called(s, 'b');
    set_hero_fact(&s->stage, "Tired", 1);
    play_until(s, 10);
    assert_diary(s, "left", "4b");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(by_default_every_area_is_as_likely),
        cmocka_unit_test(weights_share_agents_among_the_open_areas),
        cmocka_unit_test(the_nearest_of_many_areas_is_the_one_a_full_search_finds),
        cmocka_unit_test(the_shortest_queue_counts_those_on_their_way),
        cmocka_unit_test(the_least_crowded_goes_by_places),
        cmocka_unit_test(the_least_crowded_goes_by_ground_where_there_is_no_limit),
        cmocka_unit_test(the_least_time_walks_further_once_the_near_line_is_long),
        cmocka_unit_test(travel_takes_distance_over_speed_from_the_last_area),
        cmocka_unit_test(agents_walk_at_1_2_metres_a_second_unless_told),
        cmocka_unit_test(the_host_changes_the_speed_or_position_of_a_traveller),
        cmocka_unit_test(a_host_that_moves_agents_says_when_they_arrive),
        cmocka_unit_test(methods_may_go_by_weight),
        cmocka_unit_test(methods_may_go_by_distance_among_those_with_a_plan),
        cmocka_unit_test(methods_may_go_by_crowding),
        cmocka_unit_test(a_task_repeats_until_a_global_and_finishes_its_round),
        cmocka_unit_test(a_task_repeats_until_a_fact),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
