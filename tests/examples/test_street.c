/* The ten things that the people in the paper's survey did, the hungry detour, and the cars. */
#include "support/strollers.h"
#include "venue.h"

#include <math.h>
#include <stdlib.h>

enum { TICKS = 12000, MOST_PEOPLE = 1024, MOST_CARS = 64, MOST_SAMPLES = 1 << 20 };

/* One person in one tick. */
typedef struct sample {
    double seconds, x, y, last_x, last_y, speed;
    double last_pause;  /* The longest that it has stood, if that was in the last four seconds. */
    double to_stranger; /* From centre to centre. */
    bool is_late, started_north;
} sample;

typedef struct person {
    sample last;
    double pause, paused_at;
} person;

static sample *samples;
static size_t sample_count;

static double gap_to_cars(const stage *s, throng_position at) {
    throng_position cars[MOST_CARS];
    size_t count = throng_list_cars(s->world, cars, MOST_CARS);
    assert_true(count <= MOST_CARS);
    double gap = INFINITY;
    for (size_t i = 0; i < count; i++)
        gap = fmin(gap, hypot(fmax(fabs(at.x - cars[i].x) - 2.1, 0),
                              fmax(fabs(at.y - cars[i].y) - 0.9, 0)));
    return gap;
}

static sample observe(const stage *s, const throng_walker *walker, person *who) {
    sample now = who->last;
    bool is_new = now.seconds == 0;
    uint32_t late = 0;
    assert_ok(throng_get_fact(s->world, &walker->agent, 1,
                              index_of(s->scenario, THRONG_FACT, "Late"), &late, NULL));
    now.seconds = seconds_of(s) + 0.1;
    now.last_x = is_new ? walker->at.x : now.x;
    now.last_y = is_new ? walker->at.y : now.y;
    now.x = walker->at.x;
    now.y = walker->at.y;
    now.speed = hypot(now.x - now.last_x, now.y - now.last_y) * 10;
    now.is_late = late;
    now.started_north |= is_new && now.y > 10;
    who->pause = now.speed < 0.3 ? who->pause + 0.1 : 0;
    who->paused_at = who->pause > 0 ? now.seconds : who->paused_at;
    now.last_pause = now.seconds - who->paused_at < 4 ? fmax(now.last_pause, who->pause) : 0;
    return who->last = now;
}

static void record(stage *s, int ticks) {
    person *people = calloc(MOST_PEOPLE, sizeof *people);
    for (sample_count = 0; ticks > 0; ticks--) {
        run_ticks(s, 1);
        const throng_walker *walkers;
        for (size_t i = 0, count = strollers_of(s, &walkers); i < count; i++) {
            assert_true(walkers[i].number < MOST_PEOPLE && sample_count < MOST_SAMPLES);
            sample now = observe(s, &walkers[i], &people[walkers[i].number]);
            now.to_stranger = INFINITY;
            for (size_t j = 0; j < count; j++)
                now.to_stranger =
                    fmin(now.to_stranger,
                         i == j ? INFINITY : metres_between(walkers[i].at, walkers[j].at));
            samples[sample_count++] = now;
        }
    }
    free(people);
}

static stage open_street(const char *setting, uint64_t seed) {
    throng_world_def def = throng_default_world();
    def.seed = seed;
    def.threads = 1;
    return open_example_as("street.yaml", setting, true, &def);
}

static int record_street(void **fixture) {
    (void)fixture;
    samples = malloc(MOST_SAMPLES * sizeof *samples);
    stage s = open_street(NULL, 1);
    record(&s, TICKS);
    close_stage(&s);
    return 0;
}

static int forget_street(void **fixture) {
    (void)fixture;
    free(samples);
    return 0;
}

static double share_of(double some, size_t all) {
    assert_true(all >= 20);
    return some / (double)all;
}

/* The mean of `value` over the samples `p` that are `among` some. For a condition, that is its
 * share. */
#define MEAN(among, value)                                                                         \
    __extension__({                                                                                \
        double sum = 0;                                                                            \
        size_t all = 0;                                                                            \
        for (const sample *p = samples; p < samples + sample_count; p++) {                         \
            all += (among);                                                                        \
            sum += (among) ? (value) : 0;                                                          \
        }                                                                                          \
        share_of(sum, all);                                                                        \
    })

static bool passes_x(const sample *p, double x) {
    return (p->last_x < x) != (p->x < x);
}

static bool passes_y(const sample *p, double y) {
    return (p->last_y < y) != (p->y < y);
}

static bool is_at_crossing(const sample *p) {
    return fabs(p->x - 18) < 2.5 || fabs(p->x - 82) < 2.5;
}

static bool steps_into_traffic(const sample *p) {
    return (p->last_y < 3.5 && p->y >= 3.5) || (p->last_y > 9.5 && p->y <= 9.5);
}

TEST(they_walk_on_the_pavement) {
    assert_between(MEAN(!is_at_crossing(p) && fabs(p->x - 37) > 3, p->y > 3.2 && p->y < 9.8), 0,
                   0.02);
}

TEST(they_cross_at_the_crossings) {
    assert_between(MEAN(passes_y(p, 6.5), is_at_crossing(p)), 0.97, 1);
}

TEST(they_stop_to_look_before_crossing_and_some_wait_for_cars) {
    assert_between(MEAN(steps_into_traffic(p) && is_at_crossing(p), p->last_pause > 0.7), 0.85, 1);
    assert_between(MEAN(steps_into_traffic(p) && is_at_crossing(p), p->last_pause > 2), 0.1, 0.7);
}

TEST(they_step_into_the_road_to_pass_the_bins_and_wait_if_a_car_is_coming) {
    assert_between(MEAN(passes_x(p, 37), p->y > 3.2 && p->y < 5), 0.97, 1);
    assert_between(MEAN(passes_x(p, 37), p->last_pause > 2), 0.1, 0.7);
}

TEST(they_change_sides_to_pass_the_roadworks) {
    assert_between(MEAN(p->started_north && passes_x(p, 50), p->y < 4), 1, 1);
}

TEST(they_swerve_while_a_delivery_is_in_the_way) {
    assert_between(MEAN(passes_x(p, 93) && fmod(p->seconds, 240) > 123, p->y < 2), 0, 0);
    assert_between(MEAN(passes_x(p, 93) && fmod(p->seconds, 240) < 120 && p->y < 3, p->y < 2), 0.1,
                   1);
}

TEST(those_who_are_late_hurry) {
    assert_between(MEAN(p->is_late && p->speed > 0.3, p->speed), 1.6, 2.1);
    assert_between(MEAN(!p->is_late && p->speed > 0.3, p->speed), 0.95, 1.3);
}

TEST(they_cut_across_the_lawn) {
    assert_between(MEAN(passes_y(p, 25), p->x > 95), 1, 1);
}

TEST(they_keep_to_the_edge_of_a_lane_with_no_pavement) {
    assert_between(MEAN(p->y < -7, p->x < 105.1 || p->x > 109.9), 0.97, 1);
}

TEST(they_keep_their_distance_from_strangers) {
    assert_between(MEAN(p->speed > 0.8 && p->to_stranger < 1.5, p->to_stranger < 0.5), 0, 0.03);
}

TEST(the_hungry_turn_aside_to_eat_and_then_go_on) {
    stage s = open_street(NULL, 1);
    uint32_t eat = index_of(s.scenario, THRONG_ACTION, "Eat"), errands[MOST_PEOPLE] = {0};
    bool has_turned[MOST_PEOPLE] = {0};
    uint64_t meals = 0;
    for (int tick = 0; tick < TICKS / 2; tick++) {
        run_ticks(&s, 1);
        for (size_t i = 0; i < s.events.count; i++) {
            throng_agent_info info = info_of(&s, s.events.agents[i]);
            uint32_t begun = s.events.begun[i], *errand = &errands[info.number];
            if (begun == eat && !has_turned[info.number]) {
                *errand = s.events.ended[i];
                has_turned[info.number] = true;
            }
            if (has_turned[info.number] && begun != eat && begun != THRONG_NONE) {
                has_turned[info.number] = false;
                /* Others may have nudged it out of the cafe. */
                assert_true(
                    is_within((throng_position){info.x, info.y, 0}, (rectangle){56, -6, 68, 0}));
                assert_int_equal(begun, *errand);
                meals++;
            }
        }
    }
    assert_in_range(100 * meals / stats_of(&s).spawned, 10, 50);
    close_stage(&s);
}

TEST(cars_touch_nobody_and_a_busy_street_clears) {
    for (uint64_t seed = 1; seed <= 8; seed++) {
        stage s = open_street(seed % 2 ? "people=25/min" : "traffic=7 s", seed);
        for (int tick = 0; !throng_is_over(s.world); tick++) {
            assert_true(tick < TICKS);
            for (uint32_t entry = 0; tick == 1500 && entry < 3; entry++)
                assert_ok(throng_set_open(s.world, THRONG_ENTRY, entry, false, NULL));
            run_ticks(&s, 1);
            const throng_walker *walkers;
            for (size_t i = 0, count = strollers_of(&s, &walkers); i < count; i++)
                assert_between(gap_to_cars(&s, walkers[i].at), 0.2, INFINITY);
        }
        close_stage(&s);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(they_walk_on_the_pavement),
        cmocka_unit_test(they_cross_at_the_crossings),
        cmocka_unit_test(they_stop_to_look_before_crossing_and_some_wait_for_cars),
        cmocka_unit_test(they_step_into_the_road_to_pass_the_bins_and_wait_if_a_car_is_coming),
        cmocka_unit_test(they_change_sides_to_pass_the_roadworks),
        cmocka_unit_test(they_swerve_while_a_delivery_is_in_the_way),
        cmocka_unit_test(those_who_are_late_hurry),
        cmocka_unit_test(they_cut_across_the_lawn),
        cmocka_unit_test(they_keep_to_the_edge_of_a_lane_with_no_pavement),
        cmocka_unit_test(they_keep_their_distance_from_strangers),
        cmocka_unit_test(the_hungry_turn_aside_to_eat_and_then_go_on),
        cmocka_unit_test(cars_touch_nobody_and_a_busy_street_clears),
    };
    return cmocka_run_group_tests(tests, record_street, forget_street);
}
