/* Who arrives and when, and how long things take. */
#include "support/scene.h"

#include <math.h>

SCENE_TEST(a_timetable_brings_agents_at_its_times) {
    ACTION(s, "Pass");
    ENTRY(s, "Train", .goals = "Pass", .timetable = LIST(throng_timed, {2, 2}, {9, 1}));
    play_until(s, 8);
    assert_false(throng_is_over(s->stage.world));
    play_until(s, 12);
    assert_diary(s, "spawn Train", "2a 2b 9c");
    assert_true(throng_is_over(s->stage.world));
}

SCENE_TEST(a_rate_changes_over_time) {
    ACTION(s, "Pass");
    ENTRY(s, "Gate", .goals = "Pass", .rate = 10, .rates = LIST(throng_timed, {10, 200}, {20, 0}));
    play_until(s, 10);
    size_t early = how_often(s, "spawn");
    assert_near(early, 100, 40);
    play_until(s, 40);
    assert_near(how_often(s, "spawn") - early, 2000, 180);
    assert_true(throng_is_over(s->stage.world));
}

SCENE_TEST(the_host_closes_an_entry) {
    ACTION(s, "Pass");
    ENTRY(s, "Train", .goals = "Pass", .timetable = LIST(throng_timed, {1, 1}, {3, 1}, {5, 1}));
    play_until(s, 2);
    set_open(s, THRONG_ENTRY, "Train", false);
    play_until(s, 4);
    set_open(s, THRONG_ENTRY, "Train", true);
    play_until(s, 7);
    assert_diary(s, "spawn", "1a 5b");
}

SCENE_TEST(a_delay_comes_between_spawning_and_the_first_decision) {
    ACTION(s, "Pass");
    ENTRY(s, "Room", .goals = "Pass", .agents = 1, .delay = FIXED(6));
    play_until(s, 3);
    assert_int_equal(info_of(&s->stage, *agent_called(s, 'a')).activity, THRONG_READY);
    play_until(s, 9);
    assert_diary(s, "spawn", "0a");
    assert_diary(s, "begin", "6a");
}

SCENE_TEST(a_kind_brings_its_own_goals_facts_and_speed) {
    ACTION(s, "Queue", .needs = "Economy, Ticketed");
    ACTION(s, "Stroll", .needs = "Business, Ticketed, Rich, Rested");
    AREA(s, "Gate", .actions = "Queue, Stroll", .shape = POINT(12, 0));
    KIND(s, "Economy");
    KIND(s, "Business", .goals = "Stroll", .speed = FIXED(4),
         .states = LIST(throng_start_state, {1, "Rich"}),
         .chances = LIST(throng_chance, {"Rested", 1}));
    ENTRY(s, "Door", .goals = "Queue", .agents = 5000, .shape = POINT(0, 0), .speed = FIXED(1),
          .states = LIST(throng_start_state, {1, "Ticketed"}),
          .kinds = LIST(throng_share, {4, "Economy"}, {1, "Business"}));
    play_until(s, 4);
    assert_near(how_often(s, "begin Stroll"), 1000, 115);
    assert_int_equal(how_often(s, "begin"), 5000);
    assert_int_equal(how_often(s, "enter"), how_often(s, "begin Stroll"));
    assert_int_equal(throng_count(s->stage.scenario, THRONG_AGENT_KIND), 2);
}

SCENE_TEST(shares_and_rates_count_agents_and_not_groups) {
    ACTION(s, "Tour", .takes = FIXED(500));
    ACTION(s, "Work", .takes = FIXED(500));
    KIND(s, "Family", .goals = "Tour", .group_weights = LIST(double, 0, 0, 0, 1));
    KIND(s, "Commuter", .goals = "Work");
    ENTRY(s, "Door", .rate = 200, .kinds = LIST(throng_share, {1, "Family"}, {1, "Commuter"}));
    play_until(s, 100);
    assert_near(how_often(s, "begin Tour"), 10000, 800);
    assert_near(how_often(s, "begin Work"), 10000, 400);
    assert_int_equal(how_often(s, "begin Tour") % 4, 0);
}

SCENE_TEST(a_starting_crowd_of_groups_has_exactly_its_number) {
    ENTRY(s, "Hall", .agents = 1001, .group_weights = LIST(double, 0, 1, 0, 3));
    play_until(s, 1);
    assert_int_equal(stats_of(&s->stage).spawned, 1001);
}

SCENE_TEST(without_a_floor_agents_start_at_the_centre_of_their_entry) {
    ACTION(s, "Pass");
    AREA(s, "Door", .actions = "Pass");
    ENTRY(s, "Room", .agents = 1,
          .shape = {(const double[]){0, 0, 4, 0, 4, 2, 2, 2, 2, 4, 0, 4}, 6});
    play_until(s, 1);
    throng_agent_info at = info_of(&s->stage, *agent_called(s, 'a'));
    assert_near(at.x, 5.0 / 3, 1e-5);
    assert_near(at.y, 5.0 / 3, 1e-5);
}

enum { SAMPLE = 20000 };

/* The Kolmogorov-Smirnov test at the 0.1% level. Rounding without bias puts the edge of a tick half
 * way to the next. */
static void assert_spread(const scene *s, const char *query, double (*share_below)(double)) {
    double seen = 0;
    for (size_t i = 0; i < s->diary_lines; i++) {
        seen += tells_of(&s->diary[i], query);
        if (i + 1 == s->diary_lines || s->diary[i + 1].tick != s->diary[i].tick)
            assert_near(seen / SAMPLE, share_below(s->diary[i].tick + 0.5), 1.95 / sqrt(SAMPLE));
    }
    assert_true(seen > 0.999 * SAMPLE);
}

static void assert_takes(scene *s, throng_duration takes, double (*share_below)(double)) {
    ACTION(s, "Nap", .takes = takes);
    ENTRY(s, "Bed", .goals = "Nap", .agents = SAMPLE);
    play_until(s, 1000);
    assert_spread(s, "left", share_below);
}

static double lognormal_100_50(double x) {
    double variance = log(1 + 0.5 * 0.5), middle = log(100) - variance / 2;
    return erfc((middle - log(x)) / sqrt(2 * variance)) / 2;
}

static double triangular_20_50_200(double x) {
    x = fmin(fmax(x, 20), 200);
    return x < 50 ? (x - 20) * (x - 20) / (180 * 30) : 1 - (200 - x) * (200 - x) / (180 * 150);
}

static double one_of_7_3_7_40(double x) {
    return ((x > 3) + 2 * (x > 7) + (x > 40)) / 4.0;
}

static double twelve_hundred_metres_at_2_to_6(double x) {
    return (6 - fmin(fmax(1200 / x, 2), 6)) / 4;
}

SCENE_TEST(a_lognormal_duration_has_the_mean_and_deviation_written) {
    assert_takes(s, (throng_duration){THRONG_LOGNORMAL, .a = 100, .b = 50}, lognormal_100_50);
}

SCENE_TEST(a_triangular_duration_has_its_three_corners) {
    assert_takes(s, (throng_duration){THRONG_TRIANGULAR, .a = 20, .b = 50, .c = 200},
                 triangular_20_50_200);
}

SCENE_TEST(an_empirical_duration_is_one_of_its_values) {
    assert_takes(s, (throng_duration){THRONG_EMPIRICAL, .values = LIST(double, 7, 3, 7, 40)},
                 one_of_7_3_7_40);
}

SCENE_TEST(a_service_is_drawn_like_any_duration) {
    AREA(s, "Dormitory", .actions = "Nap", .capacity = SAMPLE);
    assert_takes(s, (throng_duration){THRONG_LOGNORMAL, .a = 100, .b = 50}, lognormal_100_50);
}

SCENE_TEST(a_delay_is_drawn_like_any_duration) {
    ACTION(s, "Pass");
    ENTRY(s, "Room", .goals = "Pass", .agents = SAMPLE,
          .delay = {THRONG_TRIANGULAR, .a = 20, .b = 50, .c = 200});
    play_until(s, 202);
    assert_spread(s, "begin", triangular_20_50_200);
}

SCENE_TEST(a_speed_is_drawn_for_each_agent) {
    ACTION(s, "Pass");
    AREA(s, "Door", .actions = "Pass", .shape = POINT(1200, 0));
    ENTRY(s, "Room", .goals = "Pass", .agents = SAMPLE, .shape = POINT(0, 0),
          .speed = UNIFORM(2, 6));
    play_until(s, 602);
    assert_spread(s, "enter", twelve_hundred_metres_at_2_to_6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_timetable_brings_agents_at_its_times),
        cmocka_unit_test(a_rate_changes_over_time),
        cmocka_unit_test(the_host_closes_an_entry),
        cmocka_unit_test(a_delay_comes_between_spawning_and_the_first_decision),
        cmocka_unit_test(a_kind_brings_its_own_goals_facts_and_speed),
        cmocka_unit_test(shares_and_rates_count_agents_and_not_groups),
        cmocka_unit_test(a_starting_crowd_of_groups_has_exactly_its_number),
        cmocka_unit_test(without_a_floor_agents_start_at_the_centre_of_their_entry),
        cmocka_unit_test(a_lognormal_duration_has_the_mean_and_deviation_written),
        cmocka_unit_test(a_triangular_duration_has_its_three_corners),
        cmocka_unit_test(an_empirical_duration_is_one_of_its_values),
        cmocka_unit_test(a_service_is_drawn_like_any_duration),
        cmocka_unit_test(a_delay_is_drawn_like_any_duration),
        cmocka_unit_test(a_speed_is_drawn_for_each_agent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
