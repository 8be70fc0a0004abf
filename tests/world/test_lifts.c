/* Lifts, against arithmetic. */
#include "support/two_storeys.h"

TEST(a_lift_takes_its_capacity_in_each_round_trip) {
    stage s = open_storeys(60, 0, "lifts: [{" ENDS ", capacity: 6, every: 30, takes: 10}]");
    assert_between(boarding_flow(&s, 12, 54), 0.195, 0.205);
    run_until_empty(&s, 340);
    assert_int_equal(stairs_stats(&s, 0).most_aboard, 6);
    close_stage(&s);
}

TEST(a_lift_that_leaves_more_often_than_a_car_could_is_a_bank) {
    stage s = open_storeys(80, 0, "lifts: [{" ENDS ", capacity: 5, every: 8, takes: 15}]");
    assert_int_equal(stairs_stats(&s, 0).room, 4 * 5);
    assert_between(boarding_flow(&s, 25, 75), 0.6, 0.65);
    close_stage(&s);
    s = open_storeys(60, 0, "lifts: [{" ENDS ", capacity: 1, every: 1, takes: 15}]");
    assert_between(boarding_flow(&s, 10, 50), 0.97, 1.03);
    close_stage(&s);
}

/* A round trip is two rides, the doors at each end, and a second for each to get in and out. */
TEST(doors_and_people_take_their_time) {
    stage s = open_storeys(50, 0, "lifts: [{" ENDS ", capacity: 5, doors: 4, rise: 12, speed: 2}]");
    assert_between(5 / boarding_flow(&s, 10, 45), 2 * (6 + 4 + 5) - 0.5, 2 * (6 + 4 + 5) + 0.5);
    assert_between(5 / stairs_stats(&s, 0).flow, 29.99, 30.01);
    close_stage(&s);
}

TEST(the_car_must_come_for_one_who_is_at_the_other_end) {
    for (int descends = 0; descends < 2; descends++) {
        stage s = open_storeys(!descends, descends, "lifts: [{" ENDS ", doors: 4, takes: 20}]");
        run_until_empty(&s, 100);
        assert_between(stairs_stats(&s, 0).mean_wait - 20 * descends, 1.7, 2.6);
        assert_between(stairs_stats(&s, 0).mean_ride, 26.9, 27.3);
        close_stage(&s);
    }
}

TEST(both_ways_share_the_car_and_people_get_off_first) {
    stage s = open_storeys(24, 24, "lifts: [{" ENDS ", capacity: 6, doors: 2, takes: 5}]");
    while (stats_of(&s).finished < 48) {
        run_ticks(&s, 1);
        assert_in_range(s.events.tick, 0, 2 * 220);
        throng_walker riders[6];
        size_t count = throng_list_riders(s.world, riders, 6);
        assert_in_range(count, 0, 6);
        for (size_t i = 1; i < count; i++)
            assert_int_equal(riders[i].number < 24, riders[0].number < 24);
    }
    assert_true(s.events.tick > 2 * 8 * (5 + 2 + 12));
    close_stage(&s);
}

TEST(a_group_waits_for_a_car_that_holds_it_all) {
    stage s = open_timed(
        0.5, two_storeys(18, 0, "groups: 3", "lifts: [{" ENDS ", capacity: 5, doors: 2, takes: 6}]")
                 .chars);
    int full_rides = 0;
    while (stats_of(&s).finished < 18) {
        run_ticks(&s, 1);
        assert_in_range(s.events.tick, 0, 2 * 200);
        throng_walker riders[5];
        size_t count = throng_list_riders(s.world, riders, 5);
        if (count == 0 || riders->at.x < 22 || riders->at.x > 26)
            continue;
        assert_true(count == 3 && riders[0].number / 3 == riders[2].number / 3);
        full_rides++;
    }
    assert_true(full_rides >= 6);
    close_stage(&s);
}

TEST(a_lift_may_be_kept_for_those_who_cannot_take_the_stairs) {
    for (int needs_it = 0; needs_it < 2; needs_it++) {
        text rest =
            text_format("lifts: [{" ENDS ", every: 12, takes: 2, step_free_only: true}]\n"
                        "  stairs: [{from: [18..20, 0..2], to: [28..30, 0..2], takes: 30}]\n"
                        "kinds: [{name: Guest, step_free: %s}]",
                        needs_it ? "true" : "false");
        stage s = open_timed(1, two_storeys(10, 10, "kinds: Guest", rest.chars).chars);
        run_until_empty(&s, 120);
        assert_int_equal(stairs_stats(&s, 0).riders, 20 * needs_it);
        assert_int_equal(stairs_stats(&s, 1).riders, 20 * !needs_it);
        close_stage(&s);
    }
}

#define SIX_LEVELS(entries)                                                                        \
    "floor:\n  parts: [{for: l in 0..5, level: <l>, at: [0..10, 0..8]}]\n"                         \
    "  lifts: [{from: [8..10, 3..5], to: [8..10, 3..5], to_level: 5, stops: 1..4, takes: 10, "     \
    "doors: 4}]\n"                                                                                 \
    "actions: [{for: l in 0..5, name: Go<l>}]\n"                                                   \
    "areas: [{for: l in 0..5, name: A<l>, action: Go<l>, level: <l>, at: [0..1, 0..8]}]\n"         \
    "entries: [" entries "]\n"

TEST(a_lift_stops_only_where_it_is_needed) {
    stage s = open_timed(0.5, SIX_LEVELS("{name: E, level: 1, at: [3, 4], agents: 1, goals: Go4}"));
    run_until_empty(&s, 60);
    assert_between(stairs_stats(&s, 0).mean_wait, 2 + 2 - 0.3, 2 + 2 + 0.6);
    assert_between(stairs_stats(&s, 0).mean_ride, 3 + 4 + 6 - 0.1, 3 + 4 + 6 + 0.3);
    close_stage(&s);
}

TEST(a_lift_of_many_stops_takes_everyone_to_its_level) {
    stage s = open_timed(0.5, SIX_LEVELS("{for: l in 0..5, name: E<l>, level: <l>, agents: 8, "
                                         "at: [2..6, 0..8], goals: [Go0, Go2, Go5]}"));
    run_until_empty(&s, 400);
    assert_int_equal(stats_of(&s).finished, 48);
    assert_in_range(stairs_stats(&s, 0).most_aboard, 8, 12);
    close_stage(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lift_takes_its_capacity_in_each_round_trip),
        cmocka_unit_test(a_lift_that_leaves_more_often_than_a_car_could_is_a_bank),
        cmocka_unit_test(doors_and_people_take_their_time),
        cmocka_unit_test(the_car_must_come_for_one_who_is_at_the_other_end),
        cmocka_unit_test(both_ways_share_the_car_and_people_get_off_first),
        cmocka_unit_test(a_group_waits_for_a_car_that_holds_it_all),
        cmocka_unit_test(a_lift_may_be_kept_for_those_who_cannot_take_the_stairs),
        cmocka_unit_test(a_lift_stops_only_where_it_is_needed),
        cmocka_unit_test(a_lift_of_many_stops_takes_everyone_to_its_level),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
