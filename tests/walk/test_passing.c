/* A few people who meet get past one another, on every seed and with either calibration. Bodies are
 * checked at every step. */
#include "support/walking.h"

#include "support/text.h"

#include <math.h>

enum { SEEDS = 40 };

typedef struct scene {
    double width;
    uint32_t count;
    double limit; /* In seconds. */
} scene;

static walking *open_floor(text wkt, uint64_t seed) {
    throng_walk_def def = throng_default_walk();
    def.seed = seed;
    def.threads = 1;
    def.calibration = seed % 2 ? THRONG_DESIGN : THRONG_MEASURED;
    return walking_open_as(wkt.chars, &def);
}

static void clears(const char *name, walking *(*open_scene)(scene, uint64_t seed), scene scene) {
    double longest = 0;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        walking *w = open_scene(scene, seed);
        longest = fmax(longest, walk_until_all_arrive(w, scene.limit));
        walking_close(w);
    }
    print_message("%s, %g m, %u: at most %.0f s\n", name, scene.width, scene.count, longest);
}

static walking *swap_ends(walking *w, uint32_t count, rectangle one, rectangle other) {
    uint32_t here = add_site(w, one), there = add_site(w, other);
    put_crowd(w, count, here, there);
    put_crowd(w, count, there, here);
    return w;
}

/* Two rooms, joined by an aisle 8 m long. */
static walking *open_aisle(double width, uint64_t seed) {
    double half = width / 2;
    return open_floor(
        text_format("POLYGON ((-5 -3, 0 -3, 0 %g, 8 %g, 8 -3, 13 -3, 13 3, 8 3, 8 %g, "
                    "0 %g, 0 3, -5 3, -5 -3))",
                    -half, -half, half, half),
        seed);
}

static walking *meeting_in_aisle(scene scene, uint64_t seed) {
    return swap_ends(open_aisle(scene.width, seed), scene.count, (rectangle){-5, -3, -3, 3},
                     (rectangle){11, -3, 13, 3});
}

static walking *meeting_round_bends(scene scene, uint64_t seed) {
    double w = scene.width;
    text wkt = text_format("POLYGON ((-5 -2, 0 -2, 0 0, 4 0, 4 5, 0 5, 0 7, -5 7, -5 3, 0 3, 0 %g, "
                           "%g %g, %g %g, 0 %g, 0 2, -5 2, -5 -2))",
                           5 - w, 4 - w, 5 - w, 4 - w, w, w);
    return swap_ends(open_floor(wkt, seed), scene.count, (rectangle){-5, -2, -3, 2},
                     (rectangle){-5, 3, -3, 7});
}

static throng_point turned(double x, double y, double angle) {
    return (throng_point){x * cos(angle) - y * sin(angle), x * sin(angle) + y * cos(angle)};
}

static uint32_t add_spot(walking *w, throng_point at) {
    return add_site(w, (rectangle){at.x - 0.25, at.y - 0.25, at.x + 0.25, at.y + 0.25});
}

/* The corridor has no room to back out of, and lies at another angle for each seed. */
static walking *meeting_in_corridor(scene scene, uint64_t seed) {
    double angle = 0.37 * (double)seed;
    throng_point a = turned(10, scene.width / 2, angle), b = turned(10, -scene.width / 2, angle);
    walking *w = open_floor(text_format("POLYGON ((%f %f, %f %f, %f %f, %f %f, %f %f))", a.x, a.y,
                                        b.x, b.y, -a.x, -a.y, -b.x, -b.y, a.x, a.y),
                            seed);
    for (int side = -1; side <= 1; side += 2) {
        uint32_t end = add_spot(w, turned(-9.3 * side, 0, angle));
        for (uint32_t i = 0; i < scene.count; i++) {
            throng_point at = turned(side * (8.0 - i), 0, angle);
            put_one(w, at.x, at.y, 1.2F, end);
        }
    }
    return w;
}

/* Those who stand are counted as having arrived. */
static walking *standing_in_aisle(scene scene, uint64_t seed) {
    walking *w = open_aisle(scene.width, seed);
    put_crowd(w, scene.count,
              add_site(w, (rectangle){0, -scene.width / 2, scene.count, scene.width / 2}),
              THRONG_NONE);
    for (; w->arrived < w->count; w->arrived++)
        w->arrival[w->arrived] = -1;
    uint32_t start = add_site(w, (rectangle){-5, -3, -1, 3});
    put_crowd(w, 1, start, add_site(w, (rectangle){11, -3, 13, 3}));
    return w;
}

TEST(those_who_have_just_room_squeeze_past) {
    clears("Corridor", meeting_in_corridor, (scene){0.85, 1, 40});
    clears("Corridor", meeting_in_corridor, (scene){0.9, 3, 60});
    clears("Corridor", meeting_in_corridor, (scene){1.2, 5, 60});
}

TEST(one_side_backs_out_of_an_aisle_that_is_too_narrow_for_two) {
    clears("Aisle", meeting_in_aisle, (scene){0.55, 1, 90});
    clears("Aisle", meeting_in_aisle, (scene){0.75, 1, 90});
    clears("Aisle", meeting_in_aisle, (scene){0.6, 5, 240});
    clears("Bends", meeting_round_bends, (scene){0.6, 1, 240});
}

TEST(crowds_do_not_wedge_in_an_aisle_just_two_bodies_wide) {
    for (uint64_t seed = 1; seed <= 9; seed += 2) {
        walking *w = open_aisle(0.7 + 0.0125 * (double)(seed + 1), seed);
        swap_ends(w, 40, (rectangle){-5, -3, -2, 3}, (rectangle){10, -3, 13, 3});
        print_message("Wedging: %.0f s\n", walk_until_all_arrive(w, 320));
        walking_close(w);
    }
}

TEST(those_who_stand_give_way) {
    clears("Standing", standing_in_aisle, (scene){1, 1, 45});
    clears("Standing", standing_in_aisle, (scene){0.7, 1, 60});
    clears("Standing", standing_in_aisle, (scene){0.5, 4, 120});
}

TEST(a_crowd_that_stands_comes_to_rest) {
    for (uint64_t seed = 1; seed <= 2; seed++) {
        walking *w = open_floor(text_format("POLYGON ((0 0, 6 0, 6 6, 0 6, 0 0))"), seed);
        put_crowd(w, 90, add_site(w, (rectangle){0, 0, 6, 6}), THRONG_NONE);
        walk_for(w, 120);
        throng_position before[90] = {0};
        for (uint32_t i = 0; i < w->count; i++)
            before[i] = w->at[i];
        walk_for(w, 10);
        for (uint32_t i = 0; i < w->count; i++)
            assert_true(metres_between(before[i], w->at[i]) == 0);
        walking_close(w);
    }
}

/* Two whose straight ways would have them collide. Returns how far either strays from its own. */
static double straying_at(double degrees, float second_speed, uint64_t seed) {
    double half = degrees * acos(-1) / 360, run_up = fmax(6, 0.5 / sin(half)), furthest = 0;
    walking *w =
        open_floor(text_format("POLYGON ((-25 -25, 25 -25, 25 25, -25 25, -25 -25))"), seed);
    for (int i = 0; i < 2; i++) {
        throng_point at = turned(-run_up, 0, i ? -half : half);
        put_one(w, at.x, at.y, i ? second_speed : 1.34F,
                add_spot(w, turned(20, 0, i ? -half : half)));
    }
    while (w->arrived < 2) {
        assert_true(w->seconds < (run_up + 20) / fmin(second_speed, 1.34) + 2);
        take_step(w);
        for (int i = 0; i < 2; i++)
            if (w->at[i].level != THRONG_NONE)
                furthest = fmax(furthest, fabs(turned(w->at[i].x, w->at[i].y, i ? half : -half).y));
    }
    walking_close(w);
    return furthest;
}

TEST(two_whose_ways_cross_do_not_carry_each_other_off) {
    static const double angles[] = {4, 10, 20, 30, 45, 60, 90, 135};
    double furthest = 0;
    for (size_t i = 0; i < COUNT_OF(angles); i++)
        for (int faster = -4; faster <= 4; faster++)
            for (uint64_t seed = 1; seed <= 2; seed++)
                furthest =
                    fmax(furthest, straying_at(angles[i], 1.34F + 0.02F * (float)faster, seed));
    print_message("Crossing: at most %.2f m off course\n", furthest);
    assert_between(furthest, 0.2, 1.5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(those_who_have_just_room_squeeze_past),
        cmocka_unit_test(one_side_backs_out_of_an_aisle_that_is_too_narrow_for_two),
        cmocka_unit_test(crowds_do_not_wedge_in_an_aisle_just_two_bodies_wide),
        cmocka_unit_test(those_who_stand_give_way),
        cmocka_unit_test(a_crowd_that_stands_comes_to_rest),
        cmocka_unit_test(two_whose_ways_cross_do_not_carry_each_other_off),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
