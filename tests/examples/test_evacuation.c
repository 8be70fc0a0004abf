#include "venue.h"

TEST(the_hall_clears_through_the_doors_that_are_open) {
    stage s = open_example("evacuation.yaml", NULL);
    run_to(&s, 1 * MINUTES - 1);
    assert_int_equal(stats_of(&s).left, 0);
    assert_false(area_named(&s, "WestDoor").open);
    run_to(&s, 1 * MINUTES);
    uint64_t everyone = stats_of(&s).spawned;
    assert_true(area_named(&s, "WestDoor").open);
    assert_false(area_named(&s, "LoadingBay").open);

    run_to(&s, 2 * MINUTES);
    assert_true(count_flagged(&s, THRONG_DISPLACED) > 0);
    uint64_t by_east_door = area_named(&s, "EastDoor").served;
    assert_in_range(by_east_door, 1, 1.5 * 1.3 * MINUTES);

    run_to_end(&s, 10 * MINUTES);
    assert_int_equal(stats_of(&s).left, everyone);
    assert_int_equal(area_named(&s, "EastDoor").served, by_east_door);
    assert_true(area_named(&s, "LoadingBay").served > 0);
    assert_int_equal(times_begun(&s, "CheckRoom"), 4);
    /* The doors are 9 m wide in all. */
    assert_in_range(throng_evacuation_seconds(s.world), (double)everyone / (9 * 1.3), 4 * MINUTES);
    close_stage(&s);
}

static double clearing_time_with(const char *setting) {
    stage s = open_example("evacuation.yaml", setting);
    run_to_end(&s, 20 * MINUTES);
    double seconds = throng_evacuation_seconds(s.world);
    close_stage(&s);
    return seconds;
}

TEST(slower_doors_take_longer) {
    assert_true(clearing_time_with("door_flow=0.5") > 1.3 * clearing_time_with(NULL));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_hall_clears_through_the_doors_that_are_open),
        cmocka_unit_test(slower_doors_take_longer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
