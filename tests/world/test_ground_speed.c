/* Ground that changes speed, against arithmetic. */
#include "support/strollers.h"

#include <math.h>

static stage open_field(double tick, const char *floor, const char *ground) {
    return open_timed(tick, text_format("floor: {at: %s, ground: [%s]}\nactions: [{name: Go}]\n"
                                        "areas: [{name: End, action: Go, at: [41..42, 0..2]}]\n"
                                        "entries: [{name: In, at: [0.8..1.2, 0.8..1.2], agents: 1, "
                                        "goals: Go, speed: 1}]\n",
                                        floor, ground)
                                .chars);
}

static double seconds_over(double tick, const char *floor, const char *ground) {
    stage s = open_field(tick, floor, ground);
    double seconds = run_until_empty(&s, 300);
    assert_between(journeys_to(&s, "Go").mean_delay, -0.3, 0.3);
    close_stage(&s);
    return seconds;
}

TEST(a_walk_takes_as_long_as_its_stretches_add_up_to_and_none_of_it_is_delay) {
    const char *corridor = "[0..42, 0..2]";
    static const double ticks[] = {0.02, 0.1, 1};
    for (size_t i = 0; i < COUNT_OF(ticks); i++) {
        double tick = ticks[i], bare = seconds_over(tick, corridor, ""), slack = 0.4 + tick;
        double mud = seconds_over(tick, corridor, "{at: [13..23, 0..2], speed_factor: 0.25}");
        double walkway =
            seconds_over(tick, corridor, "{at: [9..39, 0..2], speed_factor: 1.5, way: east}");
        assert_between(mud - bare, 30 - slack, 30 + slack);
        assert_between(bare - walkway, 10 - slack, 10 + slack);
    }
}

TEST(speed_changes_at_the_border) {
    stage s = open_field(0.1, "[0..42, 0..2]", "{at: [17.3..18.9, 0..2], speed_factor: 0.5}");
    const throng_walker *walker;
    run_ticks(&s, 5);
    for (double x = 0; strollers_of(&s, &walker) == 1 && walker->at.x < 30; run_ticks(&s, 1)) {
        double speed = (walker->at.x - x) * 10, expected = x > 17.3 && x < 18.9 ? 0.5 : 1;
        if (x > 0 && fabs(x - 17.3) > 0.11 && fabs(x - 18.9) > 0.11)
            assert_between(speed, expected - 0.02, expected + 0.02);
        x = walker->at.x;
    }
    close_stage(&s);
}

TEST(routes_go_by_time) {
    const char *field = "[0..42, 0..12]";
    /* Straight on would take 80 s, and 40 s. The ways round are 41.7 m, and 10 s + 34 m / 2. */
    assert_between(seconds_over(0.1, field, "{at: [16..26, 0..6], speed_factor: 0.2}"), 41, 44);
    assert_between(seconds_over(0.1, field, "{at: [0..42, 5..7], speed_factor: 2}"), 25, 29);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_walk_takes_as_long_as_its_stretches_add_up_to_and_none_of_it_is_delay),
        cmocka_unit_test(speed_changes_at_the_border),
        cmocka_unit_test(routes_go_by_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
