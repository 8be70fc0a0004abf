/* Trains and buses, against arithmetic. */
#include "support/strollers.h"

#include <string.h>

#define FLOOR "floor: 0..40, 0..12\n"

/* Four doors stand at x = 5, 15, 25 and 35, on the edge y = 0. */
static text platform(const char *floor, const char *keys, int waiting, const char *rest) {
    return text_format("%sactions: [{name: Board}, {name: Leave}]\n"
                       "areas: [{name: Exit, action: Leave, at: [0..40, 11..12]}]\n"
                       "vehicles: [{name: Train, action: Board, from: [0, 0], to: [40, 0], doors: "
                       "4, goals: Leave, %s}]\n"
                       "entries: [{name: In, at: [0..40, 6..10], agents: %d, goals: Board}]\n%s",
                       floor, keys, waiting, rest);
}

static throng_vehicle_stats train(const stage *s) {
    throng_vehicle_stats stats;
    assert_ok(throng_get_vehicle_stats(s->world, 0, &stats, NULL));
    return stats;
}

static void run_to(stage *s, double seconds) {
    while ((double)s->events.tick * throng_tick_seconds(s->scenario) < seconds - 1e-6)
        run_ticks(s, 1);
}

static const struct {
    const char *floor;
    double tick;
} settings[] = {{FLOOR, 0.1}, {FLOOR, 1}, {"", 0.1}, {"", 2}};

TEST(one_capacity_serves_all_doors_and_the_rest_stay_for_the_next) {
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        stage s = open_timed(settings[i].tick,
                             platform(settings[i].floor,
                                      "every: 60, first: 60, capacity: 130, staying: 100", 100, "")
                                 .chars);
        run_until_empty(&s, 270);
        run_to(&s, 271);
        assert_int_equal(train(&s).departures, 4);
        assert_int_equal(train(&s).boarded, 100);
        assert_int_equal(train(&s).left_behind, 70 + 40 + 10);
        assert_int_equal(train(&s).most_left_behind, 70);
        assert_between(train(&s).mean_dwell, 29.99, 30.01);
        close_stage(&s);
    }
}

TEST(people_get_off_first_and_the_rest_of_the_dwell_limits_boarding) {
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        stage s = open_timed(
            settings[i].tick,
            platform(settings[i].floor, "timetable: {60: 40}, dwell: 40, flow: 0.5", 120, "")
                .chars);
        run_to(&s, 78);
        assert_int_equal(train(&s).alighted, 40);
        assert_int_equal(train(&s).boarded, 0);
        run_to(&s, 160);
        assert_in_range(train(&s).boarded, 36, 4 * 0.5 * 20);
        assert_int_equal(train(&s).left_behind, 120 - train(&s).boarded);
        assert_int_equal(served_at(&s, "Exit"), 40);
        throng_ending ending = THRONG_GOES_ON;
        for (int tick = 0; tick < 100 && ending == THRONG_GOES_ON; tick++, run_ticks(&s, 1))
            assert_ok(throng_get_ending(s.world, 1e6, &ending, NULL));
        assert_int_equal(ending, THRONG_AT_REST);
        close_stage(&s);
    }
}

TEST(a_vehicle_stays_until_everyone_is_off_and_holds_up_the_next) {
    stage s = open_timed(0.1, platform("", "timetable: {10: 200, 20: 4}, dwell: 5", 0, "").chars);
    run_to(&s, 66);
    assert_int_equal(train(&s).departures, 2);
    assert_between(train(&s).longest_dwell, 49.9, 50.1);
    assert_between(train(&s).mean_dwell, 27.4, 27.6);
    close_stage(&s);
}

TEST(those_who_wait_spread_over_the_doors_and_keep_clear_of_them) {
    stage s = open_timed(0.1, platform(FLOOR, "timetable: {90: 8}", 100, "").chars);
    run_to(&s, 89);
    assert_int_equal(train(&s).waiting, 100);
    for (int x = 5; x < 40; x += 10) {
        assert_int_equal(count_strollers_in(&s, (rectangle){x - 0.7, 0, x + 0.7, 4}, 0), 0);
        assert_in_range(count_strollers_in(&s, (rectangle){x - 5, 0, x + 5, 4}, 0), 12, 38);
    }
    close_stage(&s);
}

TEST(a_group_boards_whole_or_not_at_all) {
    stage s =
        open_timed(1, "actions: [{name: Board}]\n"
                      "vehicles: [{name: Bus, action: Board, doors: [{at: [0, 0]}], every: 60, "
                      "capacity: 10}]\n"
                      "entries: [{name: In, agents: 16, groups: {4: 1}, goals: Board}]\n");
    run_to(&s, 59);
    assert_int_equal(train(&s).boarded, 8);
    close_stage(&s);
}

TEST(closed_doors_are_not_used_and_a_closed_vehicle_does_not_stop) {
    stage s = open_timed(1, platform("", "every: 60, first: 60, last: 180, alighting: 30", 20,
                                     "events: [{at: 1, close: Train2}, {at: 100, close: Train}, "
                                     "{at: 150, open: Train}]\n")
                                .chars);
    run_until_empty(&s, 300);
    assert_int_equal(served_at(&s, "Train2"), 0);
    assert_int_equal(train(&s).boarded, 20);
    assert_int_equal(train(&s).alighted, 60);
    close_stage(&s);
}

static throng_ending ending_of(const char *keys, int waiting) {
    stage s = open_timed(1, platform("", keys, waiting, "").chars);
    throng_ending ending = THRONG_GOES_ON;
    while (ending == THRONG_GOES_ON) {
        run_ticks(&s, 1);
        assert_ok(throng_get_ending(s.world, 500, &ending, NULL));
    }
    close_stage(&s);
    return ending;
}

TEST(a_run_goes_on_while_a_vehicle_is_to_come) {
    assert_int_equal(ending_of("every: 900, first: 2000, capacity: 5", 12), THRONG_OVER);
    assert_int_equal(ending_of("timetable: {3000: 5}", 0), THRONG_OVER);
    assert_int_equal(ending_of("every: 60, alighting: 5", 0), THRONG_ARRIVALS_GO_ON);
    assert_int_equal(ending_of("every: 60, capacity: 5, staying: 5", 3), THRONG_AT_REST);
}

TEST(an_edit_keeps_the_stop_under_way_and_makes_up_for_no_past_one) {
    stage s = open_timed(1, platform("", "timetable: {20: 40}", 0, "").chars);
    run_to(&s, 24);
    edit_stage(&s, platform("", "timetable: {5: 99, 20: 40}", 0, "").chars);
    run_to(&s, 100);
    edit_stage(&s, platform("", "timetable: {70: 99, 120: 3}", 0, "").chars);
    run_until_empty(&s, 200);
    assert_int_equal(train(&s).alighted, 43);
    close_stage(&s);
}

TEST(those_who_get_off_and_stand_about_do_not_hold_up_the_vehicle) {
    const char *goals[] = {"", ", goals: Phone"};
    for (int i = 0; i < 8; i++) {
        stage s = open_timed(
            i & 1 ? 1 : 0.1,
            text_format("floor: 0..40, 0..%d\nactions: [{name: Phone, takes: 1h}]\n"
                        "vehicles: [{name: Train, from: [4, 0], to: [36, 0], doors: 4, every: 40, "
                        "last: 80, alighting: 40%s}]\n",
                        i & 2 ? 4 : 10, goals[i / 4])
                .chars);
        run_to(&s, 115);
        assert_int_equal(train(&s).departures, 3);
        assert_between(train(&s).longest_dwell, 29.99, 30.01);
        close_stage(&s);
    }
}

TEST(those_who_are_left_are_told_that_the_last_vehicle_has_gone) {
    stage s = open_timed(1, platform("", "timetable: {5: 0}, capacity: 1", 2, "").chars);
    run_to(&s, 60);
    const throng_stuck *reasons;
    size_t count;
    assert_ok(throng_why_stuck(s.world, &reasons, &count, NULL));
    assert_int_equal(count, 1);
    assert_non_null(strstr(reasons->reason, "the last 'Train' has left"));
    close_stage(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_capacity_serves_all_doors_and_the_rest_stay_for_the_next),
        cmocka_unit_test(people_get_off_first_and_the_rest_of_the_dwell_limits_boarding),
        cmocka_unit_test(a_vehicle_stays_until_everyone_is_off_and_holds_up_the_next),
        cmocka_unit_test(those_who_wait_spread_over_the_doors_and_keep_clear_of_them),
        cmocka_unit_test(a_group_boards_whole_or_not_at_all),
        cmocka_unit_test(closed_doors_are_not_used_and_a_closed_vehicle_does_not_stop),
        cmocka_unit_test(a_run_goes_on_while_a_vehicle_is_to_come),
        cmocka_unit_test(an_edit_keeps_the_stop_under_way_and_makes_up_for_no_past_one),
        cmocka_unit_test(those_who_get_off_and_stand_about_do_not_hold_up_the_vehicle),
        cmocka_unit_test(those_who_are_left_are_told_that_the_last_vehicle_has_gone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
