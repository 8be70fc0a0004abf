/* The cases of docs/validation.md, whose figures these tests print. */
#include "walk/cases.h"

#include <math.h>

TEST(rimea_1_one_person_keeps_their_speed_along_a_corridor) {
    walking *w = walking_open("POLYGON ((-1 0, 42 0, 42 2, -1 2, -1 0))", 1);
    put_one(w, 0, 1, 1.33F, add_site(w, (rectangle){40, 0, 42, 2}));
    double seconds = walk_until_all_arrive(w, 34);
    print_message("RiMEA 1: %.1f s\n", seconds);
    assert_between(seconds, 40 / 1.33, 40 / 1.33 + 0.5);
    walking_close(w);
}

TEST(rimea_4_speed_falls_with_density_as_weidmann_found) {
    for (int halves = 1; halves <= 8; halves++) {
        double density = halves / 2.0, speed = corridor_speed(density, THRONG_DESIGN);
        double expected = 1.34 * (1 - exp(-1.913 * (1 / density - 1 / 5.4)));
        print_message("RiMEA 4: %.1f a square metre, %.2f m/s, Weidmann %.2f, measured %.2f\n",
                      density, speed, expected, corridor_speed(density, THRONG_MEASURED));
        assert_between(speed, expected - 0.15, expected + 0.15);
    }
}

TEST(rimea_5_each_starts_when_told) {
    walking *w = walking_open("POLYGON ((0 0, 12 0, 12 12, 0 12, 0 0))", 1);
    uint32_t exit = add_site(w, (rectangle){11, 0, 12, 12});
    for (uint32_t i = 0; i < 10; i++)
        put_one(w, 2, i + 1, 1.2F, THRONG_NONE);
    for (uint32_t i = 0; i < 10; i++) {
        walk_for(w, 10 * (i + 1) - w->seconds);
        assert_between(w->at[i].x, 1.999, 2.001);
        assert_ok(throng_walk_go(w->walk, &i, 1, exit, NULL));
        take_step(w);
        assert_between(w->at[i].x, 2.1, 2.121);
    }
    walk_until_all_arrive(w, 110);
    walking_close(w);
}

static walking *corner_case(double width, uint32_t count) {
    char floor[128];
    (void)snprintf(floor, sizeof floor, "POLYGON ((0 0, 20 0, 20 20, %g 20, %g %g, 0 %g, 0 0))",
                   20 - width, 20 - width, width, width);
    walking *w = walking_open(floor, 1);
    uint32_t start = add_site(w, (rectangle){0, 0, 12, width});
    put_crowd(w, count, start, add_site(w, (rectangle){20 - width, 19, 20, 20}));
    return w;
}

TEST(rimea_6_twenty_people_round_a_corner) {
    walking *w = corner_case(2, 20);
    print_message("RiMEA 6: %.1f s\n", walk_until_all_arrive(w, 45));
    walking_close(w);
}

TEST(a_crowd_uses_the_whole_width_of_a_corner) {
    walking *w = corner_case(3, 150);
    uint32_t all = 0, outer = 0;
    while (w->arrived < w->count && w->seconds < 100) {
        take_step(w);
        for (uint32_t i = 0; i < w->count; i++) {
            bool is_turning = is_within(w->at[i], (rectangle){17, 0, 20, 3});
            all += is_turning;
            outer += is_turning && metres_between(w->at[i], (throng_position){17, 3, 0}) > 1.5;
        }
    }
    walking *straight = walking_open("POLYGON ((0 0, 34 0, 34 3, 0 3, 0 0))", 1);
    uint32_t start = add_site(straight, (rectangle){0, 0, 12, 3});
    put_crowd(straight, 150, start, add_site(straight, (rectangle){33, 0, 34, 3}));
    double ratio = w->seconds / walk_until_all_arrive(straight, 100);
    print_message("Corner: %.0f%% in the outer half, %.2f of the time without it\n",
                  100.0 * outer / all, ratio);
    assert_between((double)outer / all, 0.35, 0.8);
    assert_between(ratio, 1, 1.6);
    walking_close(w);
    walking_close(straight);
}

/* 1,000 people in a hall of 30 by 20 m, with two doors of 1 m in each long wall. */
static walking *hall_case(void) {
    walking *w = walking_open(
        "POLYGON ((0 0, 7 0, 7 -2, 8 -2, 8 0, 22 0, 22 -2, 23 -2, 23 0, 30 0, 30 20, 23 20, 23 22, "
        "22 22, 22 20, 8 20, 8 22, 7 22, 7 20, 0 20, 0 0))",
        1);
    w->unchecked = true;
    put_crowd(w, 1000, add_site(w, (rectangle){0, 0, 30, 20}), THRONG_NONE);
    for (int door = 0; door < 4; door++) {
        double x = door % 2 ? 22 : 7, y = door / 2 ? 20.5 : -2;
        add_site(w, (rectangle){x, y, x + 1, y + 1.5});
    }
    return w;
}

static double empty_hall_by(uint32_t doors) {
    walking *w = hall_case();
    for (uint32_t i = 0; i < w->count; i++) {
        double least = INFINITY, distance;
        for (uint32_t door = 1; door <= doors; door++) {
            assert_ok(throng_walk_distance(w->walk, w->at[i], door, &distance, NULL));
            if (distance < least)
                assert_ok(throng_walk_go(w->walk, &i, 1, door, NULL));
            least = fmin(least, distance);
        }
    }
    double seconds = walk_until_all_arrive(w, 900);
    walking_close(w);
    return seconds;
}

TEST(rimea_9_half_the_exits_take_twice_as_long) {
    double four = empty_hall_by(4), two = empty_hall_by(2);
    print_message("RiMEA 9: %.0f s by four, %.0f s by two\n", four, two);
    assert_between(two / four, 1.5, 2.5);
}

TEST(rimea_12_only_the_first_of_two_bottlenecks_jams) {
    walking *w = walking_open(
        "POLYGON ((0 0, 10 0, 10 4.5, 15 4.5, 15 0, 25 0, 25 4.5, 28 4.5, 28 5.5, 25 5.5, 25 10, "
        "15 10, 15 5.5, 10 5.5, 10 10, 0 10, 0 0))",
        1);
    uint32_t start = add_site(w, (rectangle){0, 0, 5, 10}), first = 0, second = 0;
    put_crowd(w, 150, start, add_site(w, (rectangle){27, 4.5, 28, 5.5}));
    while (w->arrived < w->count && w->seconds < 300) {
        take_step(w);
        first = (uint32_t)fmax(first, count_within(w, (rectangle){7, 3, 10, 7}));
        second = (uint32_t)fmax(second, count_within(w, (rectangle){22, 3, 25, 7}));
    }
    print_message("RiMEA 12: at most %.1f and %.1f a square metre\n", first / 12.0, second / 12.0);
    assert_int_equal(w->arrived, 150);
    assert_between(first / 12.0, 3, 6);
    assert_between(second / 12.0, 0, 1);
    walking_close(w);
}

TEST(imo_8_counterflow_slows_a_crowd) {
    static const uint32_t against[] = {0, 10, 50, 100};
    double before = 0;
    for (size_t i = 0; i < COUNT_OF(against); i++) {
        walking *w = counterflow_case(against[i], 1);
        walk_until_all_arrive(w, 300);
        double last = 0;
        for (int walker = 0; walker < 100; walker++)
            last = fmax(last, w->arrival[walker]);
        print_message("IMO 8: %.0f s against %u\n", last, against[i]);
        assert_true(last > before);
        before = last;
        walking_close(w);
    }
}

TEST(a_door_of_one_metre_passes_no_more_than_imo_allows) {
    double total = 0;
    for (uint64_t seed = 1; seed <= 5; seed++) {
        walking *w = door_case(1, seed);
        while (w->arrived == 0 && w->seconds < 60)
            take_step(w);
        double first = w->seconds;
        total += 99 / (walk_until_all_arrive(w, 200) - first);
        walking_close(w);
    }
    print_message("Door flow: %.2f a second\n", total / 5);
    assert_between(total / 5, 1.1, 1.33);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rimea_1_one_person_keeps_their_speed_along_a_corridor),
        cmocka_unit_test(rimea_4_speed_falls_with_density_as_weidmann_found),
        cmocka_unit_test(rimea_5_each_starts_when_told),
        cmocka_unit_test(rimea_6_twenty_people_round_a_corner),
        cmocka_unit_test(a_crowd_uses_the_whole_width_of_a_corner),
        cmocka_unit_test(rimea_9_half_the_exits_take_twice_as_long),
        cmocka_unit_test(rimea_12_only_the_first_of_two_bottlenecks_jams),
        cmocka_unit_test(imo_8_counterflow_slows_a_crowd),
        cmocka_unit_test(a_door_of_one_metre_passes_no_more_than_imo_allows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
