#include "venue.h"

TEST(each_flight_boards_at_its_own_gate_between_its_call_and_its_departure) {
    static const struct {
        const char *gate;
        double departs; /* From 06:00. */
        uint64_t passengers;
    } flights[] = {{"GateA1", 120 * MINUTES, 150},
                   {"GateA2", 135 * MINUTES, 180},
                   {"GateA3", 150 * MINUTES, 120},
                   {"GateA4", 170 * MINUTES, 200}};
    for (size_t i = 0; i < COUNT_OF(flights); i++) {
        stage s = open_example("airport.yaml", NULL);
        run_to(&s, flights[i].departs - 40 * MINUTES);
        assert_int_equal(area_named(&s, flights[i].gate).longest_queue, 0);
        run_to(&s, flights[i].departs - 25 * MINUTES - 1);
        assert_int_equal(area_named(&s, flights[i].gate).served, 0);
        assert_true(area_named(&s, flights[i].gate).queue > flights[i].passengers / 2);
        run_to(&s, flights[i].departs);
        uint64_t boarded = area_named(&s, flights[i].gate).served;
        assert_in_range(boarded, flights[i].passengers * 6 / 10, flights[i].passengers * 14 / 10);
        run_to_end(&s, 170 * MINUTES);
        assert_int_equal(area_named(&s, flights[i].gate).served, boarded);
        close_stage(&s);
    }
}

TEST(passengers_check_in_by_class_and_all_pass_security_and_take_the_shuttle) {
    stage s = open_example("airport.yaml", NULL);
    run_to_end(&s, 170 * MINUTES);
    uint64_t everyone = stats_of(&s).spawned;
    assert_in_range(area_named(&s, "BusinessDesk").served, everyone / 8, everyone / 4);
    assert_int_equal(area_named(&s, "Lane1").served + area_named(&s, "Lane2").served, everyone);
    assert_int_equal(area_named(&s, "Shuttle").served, everyone);
    assert_in_range(area_named(&s, "Shuttle").most_in_use, 40, 80);
    assert_true(area_named(&s, "Lounge").served > 0 && area_named(&s, "Cafe").served > 0);
    close_stage(&s);
}

static double desk_wait_with(const char *setting) {
    stage s = open_example("airport.yaml", setting);
    run_to(&s, 120 * MINUTES);
    double wait = area_named(&s, "Desk1").mean_wait;
    close_stage(&s);
    return wait;
}

TEST(more_desks_shorten_the_wait) {
    assert_true(desk_wait_with("desks=8") < desk_wait_with(NULL) / 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_flight_boards_at_its_own_gate_between_its_call_and_its_departure),
        cmocka_unit_test(passengers_check_in_by_class_and_all_pass_security_and_take_the_shuttle),
        cmocka_unit_test(more_desks_shorten_the_wait),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
