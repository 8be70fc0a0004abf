/* Cars and crowds share a street: everyone gets across, cars get through, and nobody is touched. */
#include "support/seeds.h"
#include "support/strollers.h"

#include <math.h>

enum { MOST_CARS = 128, BUSY_SECONDS = 240 };

typedef struct street {
    const char *ground, *lanes, *more;
    double people_a_minute; /* Each way. */
    int least_cars;         /* Of those that get through while the crowd comes. */
} street;

#define ROAD "{at: [0..60, 4..11], use: road, cost: 5}"
#define ZEBRA ROAD ", {at: [28..32, 4..11], use: crossing}"
#define TWO_LANES(every)                                                                           \
    "{from: [0, 5.75], to: [60, 5.75], every: " every                                              \
    "}, {from: [60, 9.25], to: [0, 9.25], every: " every "}"

static stage open_street(const street *street, int seed) {
    throng_world_def def = throng_default_world();
    def.seed = (uint64_t)seed;
    text yaml = text_format(
        "floor: {at: [0..60, -4..22], ground: [%s], lanes: [%s]}\n"
        "actions: [{name: North}, {name: South}, {name: Stay, takes: %d}]\n"
        "areas: [{name: N, action: North, at: [36..42, 20..22]},\n"
        "  {name: S, action: South, at: [18..24, -4..-2]}, {name: R, action: Stay, at: [24..36, "
        "2..13]}]\n"
        "entries:\n  - {name: A, goals: North, at: [10..16, -4..0], rates: {0: %g/min, %d: 0}}\n"
        "  - {name: B, goals: South, at: [44..50, 18..22], rates: {0: %g/min, %d: 0}}\n%s\n",
        street->ground, street->lanes, BUSY_SECONDS - 60, street->people_a_minute, BUSY_SECONDS,
        street->people_a_minute, BUSY_SECONDS, street->more ? street->more : "");
    return open_stage(scenario_with_tick(0.1, yaml.chars), &def);
}

typedef struct cars {
    throng_position at[MOST_CARS];
    size_t count;
} cars;

/* In these streets the only lanes that run north do so at x = 30.5. */
static void assert_nobody_is_touched(const stage *s, const cars *now) {
    const throng_walker *walkers;
    size_t count = strollers_of(s, &walkers);
    for (const throng_position *car = now->at; car < now->at + now->count; car++) {
        bool runs_north =
            car->x == 30.5 && fabs(car->y - 5.75) > 1e-5 && fabs(car->y - 9.25) > 1e-5;
        for (size_t i = 0; i < count; i++) {
            double east = fabs(walkers[i].at.x - car->x), north = fabs(walkers[i].at.y - car->y);
            double ahead = (runs_north ? north : east) - 2.1,
                   aside = (runs_north ? east : north) - 0.9;
            if (ahead < 0.2 && aside < 0.2)
                assert_between(hypot(fmax(ahead, 0), fmax(aside, 0)), 0.2, INFINITY);
        }
    }
}

/* Counts the cars that have gone since the last tick, which must have left the street. */
static int count_gone(const cars *before, const cars *now) {
    int gone = 0;
    for (const throng_position *old = before->at; old < before->at + before->count; old++) {
        bool is_there = false;
        for (size_t i = 0; i < now->count && !is_there; i++)
            is_there = metres_between(*old, now->at[i]) < 0.9;
        if (!is_there && is_within(*old, (rectangle){8, 3, 52, 15}))
            fail_msg("a car vanished at (%g %g)", old->x, old->y);
        gone += !is_there;
    }
    return gone;
}

static int share_street(int seed, const void *context) {
    const street *street = context;
    stage s = open_street(street, seed);
    cars before = {0}, now;
    int through = 0, tick = 0;
    for (; tick < 30 * BUSY_SECONDS && (tick < 10 * BUSY_SECONDS || stats_of(&s).active > 0);
         tick++) {
        run_ticks(&s, 1);
        now.count = throng_list_cars(s.world, now.at, MOST_CARS);
        assert_nobody_is_touched(&s, &now);
        through += count_gone(&before, &now) * (tick < 10 * BUSY_SECONDS);
        before = now;
    }
    assert_int_equal(stats_of(&s).active, 0);
    assert_in_range(through, street->least_cars, 1000);
    close_stage(&s);
    return 0;
}

TEST(a_stream_of_people_and_a_stream_of_cars_take_turns_at_a_crossing) {
    try_seeds(2, share_street, &(street){ZEBRA, TWO_LANES("8"), NULL, 40, 30});
}

TEST(people_get_over_a_road_that_has_no_crossing_and_no_gaps) {
    try_seeds(2, share_street, &(street){ROAD, TWO_LANES("1"), NULL, 20, 40});
}

TEST(four_lanes_take_their_turns_together) {
    try_seeds(
        2, share_street,
        &(street){"{at: [0..60, 1..14], use: road, cost: 5}, {at: [28..32, 1..14], use: crossing}",
                  "{for: 'y in 2.7, 5.9', from: [0, <y>], to: [60, <y>], every: 8}, "
                  "{for: 'y in 9.1, 12.3', from: [60, <y>], to: [0, <y>], every: 8}",
                  NULL, 30, 40});
}

TEST(people_get_through_a_junction) {
    try_seeds(2, share_street,
              &(street){ROAD ", {at: [28.5..32.5, -4..22], use: road, cost: 5}",
                        TWO_LANES("8") ", {from: [30.5, -3.93], to: [30.5, 22], every: 8}", NULL,
                        30, 40});
}

TEST(cars_get_through_a_square_that_has_no_kerbs) {
    try_seeds(2, share_street, &(street){"", TWO_LANES("8"), NULL, 60, 25});
}

TEST(a_crowd_that_stands_in_the_road_lets_cars_through) {
    try_seeds(2, share_street,
              &(street){ZEBRA, TWO_LANES("8"),
                        "  - {name: C, goals: Stay, at: [24..36, 2..13], agents: 120}", 5, 20});
}

TEST(cars_are_described_lane_by_lane_with_their_size_and_heading) {
    stage s = open_street(&(street){ROAD,
                                    "{from: [0, 0], to: [24, 18], every: 2, speed: 5}, "
                                    "{from: [60, 5], to: [30, 5], every: 2, speed: 5}",
                                    NULL, 0, 0},
                          1);
    run_ticks(&s, 300);
    throng_car all[MOST_CARS];
    throng_position middles[MOST_CARS];
    size_t count = throng_describe_cars(s.world, all, MOST_CARS);
    assert_int_equal(throng_list_cars(s.world, middles, MOST_CARS), count);
    assert_int_equal(throng_describe_cars(s.world, NULL, 0), count);
    assert_true(count > 2 && all[0].lane == 0 && all[count - 1].lane == 1);
    for (const throng_car *car = all; car < all + count; car++) {
        throng_point way = car->lane == 0 ? (throng_point){0.8, 0.6} : (throng_point){-1, 0};
        assert_between(hypot(car->facing.x - way.x, car->facing.y - way.y), 0, 1e-6);
        assert_true(metres_between(car->at, middles[car - all]) == 0);
        assert_true(car->length == 4.2 && car->width == 1.8);
        assert_between(car->speed, 0.1, 5);
        if (car > all && car[-1].lane == car->lane)
            assert_between((car[-1].at.x - car->at.x) / way.x, car->length, INFINITY);
    }
    close_stage(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        seeded_test(a_stream_of_people_and_a_stream_of_cars_take_turns_at_a_crossing),
        seeded_test(people_get_over_a_road_that_has_no_crossing_and_no_gaps),
        seeded_test(four_lanes_take_their_turns_together),
        seeded_test(people_get_through_a_junction),
        seeded_test(cars_get_through_a_square_that_has_no_kerbs),
        seeded_test(a_crowd_that_stands_in_the_road_lets_cars_through),
        cmocka_unit_test(cars_are_described_lane_by_lane_with_their_size_and_heading),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
