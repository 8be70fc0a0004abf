#include "support/minds.h"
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

TEST(a_visitor_breaks_off_for_each_need_and_goes_back_to_the_music) {
    stage s = open_example("festival.yaml", NULL);
    s.hero = spawn_one(&s, "Music", "Inside, Tokens = 2");
    set_hero_attribute(&s, "Thirst", 0);
    set_hero_attribute(&s, "Bladder", 0);
    run_ticks(&s, 4);
    uint32_t music = info_of(&s, s.hero).goal;
    for (int drinks = 0; drinks < 2; drinks++) {
        set_hero_attribute(&s, "Thirst", 1);
        run_ticks(&s, 4);
        assert_int_equal(info_of(&s, s.hero).step.action,
                         index_of(s.scenario, THRONG_ACTION, drinks ? "DrinkWater" : "BuyDrink"));
        for (int tick = 0; tick < 1000 && hero_attribute(&s, "Thirst") > 0.1; tick++)
            run_ticks(&s, 1);
        assert_int_equal(info_of(&s, s.hero).goal, music);
    }
    set_hero_attribute(&s, "Bladder", 0.8F);
    run_ticks(&s, 4);
    assert_string_equal(choice_of(&s, s.hero), "Toilet");
    close_stage(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shower_sends_most_of_the_audience_to_the_tents_and_back),
        cmocka_unit_test(people_roam_until_closing_time_and_leave_by_bus),
        cmocka_unit_test(a_visitor_breaks_off_for_each_need_and_goes_back_to_the_music),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
