#include "venue.h"

static uint32_t sheltering(const stage *s) {
    return area_named(s, "Tent1").in_use + area_named(s, "Tent2").in_use;
}

TEST(a_shower_sends_most_of_the_audience_to_the_tents_and_back) {
    stage s = open_example("festival.yaml", NULL);
    run_to(&s, 30 * MINUTES - 1);
    uint32_t audience = area_named(&s, "MainStage").in_use + area_named(&s, "FolkStage").in_use;
    assert_int_equal(sheltering(&s), 0);
    run_to(&s, 37 * MINUTES);
    assert_in_range(100 * sheltering(&s) / audience, 62, 78);
    run_to(&s, 38 * MINUTES + 1);
    assert_int_equal(sheltering(&s), 0);
    assert_int_equal(stats_of(&s).left, 0);
    close_stage(&s);
}

TEST(people_roam_until_closing_time_and_leave_by_bus) {
    stage s = open_example("festival.yaml", NULL);
    run_to(&s, 60 * MINUTES - 1);
    assert_int_equal(times_begun(&s, "TakeBus"), 0);
    assert_false(area_named(&s, "BigBar").open);
    run_to_end(&s, 120 * MINUTES);
    uint64_t everyone = stats_of(&s).spawned;
    assert_in_range(everyone, 900, 1100);
    assert_int_equal(area_named(&s, "BusStop").served, everyone);
    assert_int_equal(area_named(&s, "BusStop").most_in_use, 125);

    /* The main stage has nearly twice the ground, and so draws more. */
    assert_true(area_named(&s, "MainStage").served > 1.4 * area_named(&s, "FolkStage").served);
    assert_true(area_named(&s, "ToiletsWest").served > 0 &&
                area_named(&s, "ToiletsEast").served > 0);
    assert_int_equal(area_named(&s, "BigBar").capacity, 20);
    assert_int_equal(area_named(&s, "SmallBar").longest_queue, 10);
    assert_in_range(area_named(&s, "Wheel").most_in_use, 10, 40);
    close_stage(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shower_sends_most_of_the_audience_to_the_tents_and_back),
        cmocka_unit_test(people_roam_until_closing_time_and_leave_by_bus),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
