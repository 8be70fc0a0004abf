/* The venues, with their agents walking. Their stories are checked with travel by the clock. */
#include "support/strollers.h"
#include "venue.h"

static stage open_floor(const char *file, const char *setting) {
    return open_example_as(file, setting, true, NULL);
}

static void walk_to(stage *s, double seconds) {
    for (int part = 1; part <= 4; part++) {
        run_to(s, seconds * part / 4);
        assert_bodies_sound(s, 0.36);
    }
}

TEST(the_hall_clears_no_faster_than_its_doors_allow) {
    stage s = open_floor("evacuation.yaml", NULL);
    walk_to(&s, 2 * MINUTES);
    run_to_end(&s, 6 * MINUTES);
    assert_true(served_at(&s, "LoadingBay") > 0);
    assert_between(throng_evacuation_seconds(s.world), 900 / (9 * 1.3), 4 * MINUTES);
    close_stage(&s);
}

TEST(the_station_keeps_flowing) {
    stage s = open_floor("station-full.yaml", NULL);
    walk_to(&s, 5 * MINUTES);
    assert_in_range(stats_of(&s).active, 300, 900);
    assert_true(served_at(&s, "Gate") > 500 && served_at(&s, "Exit") > 500);
    close_stage(&s);
}

TEST(the_stadium_fills_through_its_turnstiles_and_empties) {
    stage s = open_floor("stadium.yaml", "fans=300");
    walk_to(&s, 17 * MINUTES);
    assert_int_equal(count_strollers_in(&s, (rectangle){-25, -21, 125, 85}, 0),
                     stats_of(&s).spawned);
    run_to_end(&s, 37 * MINUTES);
    close_stage(&s);
}

TEST(the_first_flight_boards_upstairs) {
    stage s = open_floor("airport.yaml", NULL);
    /* The others stay at home, to keep this quick. */
    for (uint32_t entry = 1; entry < throng_count(s.scenario, THRONG_ENTRY); entry++)
        assert_ok(throng_set_open(s.world, THRONG_ENTRY, entry, false, NULL));
    walk_to(&s, 94 * MINUTES);
    assert_true(count_strollers_in(&s, (rectangle){100, 24, 120, 40}, 1) >
                stats_of(&s).spawned / 2);
    run_to_end(&s, 120 * MINUTES);
    close_stage(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_hall_clears_no_faster_than_its_doors_allow),
        cmocka_unit_test(the_station_keeps_flowing),
        cmocka_unit_test(the_stadium_fills_through_its_turnstiles_and_empties),
        cmocka_unit_test(the_first_flight_boards_upstairs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
