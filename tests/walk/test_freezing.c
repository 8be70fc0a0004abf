/* Doors and counterflow must clear on every seed. Bodies are checked on every tenth. */
#include "walk/cases.h"

#include <math.h>

enum { SEEDS = 100 };

static void clears_on_every_seed(walking *(*open_case)(uint64_t seed), double limit) {
    double longest = 0;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        walking *w = open_case(seed);
        w->unchecked = seed % 10 != 0;
        longest = fmax(longest, walk_until_all_arrive(w, limit));
        walking_close(w);
    }
    print_message("at most %.0f s\n", longest);
}

static walking *usual_door(uint64_t seed) {
    return door_case(1, seed);
}

static walking *narrow_door(uint64_t seed) {
    return door_case(0.6, seed);
}

static walking *full_counterflow(uint64_t seed) {
    return counterflow_case(100, seed);
}

static walking *door_used_both_ways(uint64_t seed) {
    walking *w = walking_open("POLYGON ((0 0, 8 0, 8 4.5, 8.4 4.5, 8.4 0, 16 0, 16 10, 8.4 10, "
                              "8.4 5.5, 8 5.5, 8 10, 0 10, 0 0))",
                              seed);
    for (int i = 0; i < 80; i++)
        w->radii[i] = (float)(15 + i % 11) / 100;
    uint32_t west = add_site(w, (rectangle){0, 0, 3, 10});
    uint32_t east = add_site(w, (rectangle){13, 0, 16, 10});
    put_crowd(w, 40, west, east);
    put_crowd(w, 40, east, west);
    return w;
}

TEST(a_door_clears) {
    clears_on_every_seed(usual_door, 120);
}

TEST(a_door_for_one_at_a_time_clears) {
    clears_on_every_seed(narrow_door, 240);
}

TEST(counterflow_in_a_corridor_clears) {
    clears_on_every_seed(full_counterflow, 300);
}

TEST(people_of_all_sizes_clear_a_door_from_both_sides) {
    clears_on_every_seed(door_used_both_ways, 300);
}

TEST(a_walker_gets_through_a_crowd_that_stands_still) {
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        walking *w = walking_open("POLYGON ((0 0, 20 0, 20 2, 0 2, 0 0))", seed);
        put_one(w, 1, 1, 1.2F, add_site(w, (rectangle){19, 0, 20, 2}));
        put_crowd(w, (uint32_t)seed % 30 + 1, add_site(w, (rectangle){7, 0, 12, 2}), THRONG_NONE);
        while (w->arrived == 0 && w->seconds < 120)
            take_step(w);
        assert_int_equal(w->arrived, 1);
        walking_close(w);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_door_clears),
        cmocka_unit_test(a_door_for_one_at_a_time_clears),
        cmocka_unit_test(counterflow_in_a_corridor_clears),
        cmocka_unit_test(people_of_all_sizes_clear_a_door_from_both_sides),
        cmocka_unit_test(a_walker_gets_through_a_crowd_that_stands_still),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
