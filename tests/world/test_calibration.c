/* The two calibrations and the time gap. The flows and densities are worked out from trajectories
 * in the Pedestrian Dynamics Data Archive of Forschungszentrum Juelich. */
#include "support/strollers.h"

#include <math.h>

enum { SEEDS = 3, MOST_PEOPLE = 512, MOST_FRAMES = 6000 };

typedef struct passage {
    double flow, density;
} passage;

static stage open_seeded(const char *yaml, uint64_t seed) {
    throng_world_def def = throng_default_world();
    def.seed = seed;
    def.threads = 1;
    return open_stage(scenario_with_tick(0.1, yaml), &def);
}

/* The flow over x = 0, and the density in a box, during the middle 60% of crossings. */
static passage measure_once(const char *yaml, uint64_t seed, rectangle box) {
    static size_t inside[MOST_FRAMES];
    int sides[MOST_PEOPLE] = {0}, crossings[MOST_PEOPLE] = {0}, crossed = 0;
    bool has_crossed[MOST_PEOPLE] = {0};
    stage s = open_seeded(yaml, seed);
    for (int frame = 0; frame == 0 || !throng_is_over(s.world); frame++) {
        assert_true(frame < MOST_FRAMES);
        run_ticks(&s, 1);
        inside[frame] = count_strollers_in(&s, box, 0);
        const throng_walker *walkers;
        for (size_t i = strollers_of(&s, &walkers); i-- > 0;) {
            uint32_t number = walkers[i].number;
            int side = walkers[i].at.x > 0 ? 1 : -1;
            if (sides[number] == -side && !has_crossed[number]) {
                has_crossed[number] = true;
                crossings[crossed++] = frame;
            }
            sides[number] = side;
        }
    }
    close_stage(&s);
    int first = crossed / 5, last = crossed * 4 / 5, frames = crossings[last] - crossings[first];
    double people = 0;
    for (int frame = crossings[first]; frame <= crossings[last]; frame++)
        people += (double)inside[frame];
    return (passage){10.0 * (last - first) / frames,
                     people / (frames + 1) / (box.east - box.west) / (box.north - box.south)};
}

static passage measure(text yaml, rectangle box) {
    passage mean = {0, 0};
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        passage once = measure_once(yaml.chars, seed, box);
        mean = (passage){mean.flow + once.flow / SEEDS, mean.density + once.density / SEEDS};
    }
    return mean;
}

/* Prints what both calibrations give, and checks the measured one. */
static void compare(const char *name, text rest_of_floor, rectangle box, passage real) {
    passage design = measure(text_format("floor: {%s", rest_of_floor.chars), box);
    passage measured =
        measure(text_format("floor: {calibration: measured, %s", rest_of_floor.chars), box);
    print_message("%s: flow %.2f, measured %.2f, design %.2f; density %.2f, %.2f, %.2f\n", name,
                  real.flow, measured.flow, design.flow, real.density, measured.density,
                  design.density);
    assert_between(measured.flow / real.flow, 0.88, 1.12);
    assert_between(measured.density / real.density, 0.75, 1.25);
}

TEST(one_way_flow_is_as_in_the_laboratory) {
    static const struct {
        const char *name;
        double exit_width;
        int people;
        double seconds_apart;
        passage real;
    } runs[] = {
        {"uo-050-180-180", 1.8, 61, 0.8262, {1.19, 0.50}},
        {"uo-060-180-180", 1.8, 66, 0.7183, {1.40, 0.57}},
        {"uo-070-180-180", 1.8, 111, 0.6256, {1.54, 0.65}},
        {"uo-100-180-180", 1.8, 121, 0.3917, {2.37, 1.11}},
        {"uo-145-180-180", 1.8, 175, 0.3279, {2.81, 1.55}},
        {"uo-180-180-180", 1.8, 220, 0.3350, {2.89, 1.64}},
        {"uo-180-180-120", 1.2, 170, 0.3247, {2.40, 2.05}},
        {"uo-180-180-095", 0.95, 159, 0.3770, {1.83, 2.37}},
        {"uo-180-180-070", 0.7, 148, 0.3628, {1.72, 2.98}},
    };
    for (size_t i = 0; i < COUNT_OF(runs); i++)
        compare(runs[i].name,
                text_format("parts: [{at: [4..9, -1.9..1.9]}, {at: [-3.8..4, -0.9..0.9]},\n"
                            "  {at: [-4..-3.8, %g..%g]}, {at: [-7.5..-4, -1.9..1.9]}]}\n"
                            "actions: [{name: Go}]\n"
                            "areas: [{name: End, action: Go, at: [-7.5..-6.5, -1.9..1.9]}]\n"
                            "entries:\n  - {name: Start, goals: Go, at: [7..9, -0.9..0.9],\n"
                            "     speed: 'lognormal 1.45, 0.18',\n"
                            "     timetable: [{for: i in 0..%d, at: <i * %g>, agents: 1}]}\n",
                            -runs[i].exit_width / 2, runs[i].exit_width / 2, runs[i].people - 1,
                            runs[i].seconds_apart),
                (rectangle){-2, -0.9, 0, 0.9}, runs[i].real);
}

TEST(counterflow_is_as_in_the_laboratory) {
    compare(
        "bi_corr_400_b_03",
        text_format(
            "at: [-10..10, 0..4.1]}\nactions: [{name: GoEast}, {name: GoWest}]\n"
            "areas:\n  - {name: East, action: GoEast, at: [9..10, 0..4.1]}\n"
            "  - {name: West, action: GoWest, at: [-10..-9, 0..4.1]}\nentries:\n"
            "  - {name: A, goals: GoEast, at: [-7..-5.5, 0..4.1], speed: 'lognormal 1.34, 0.18',\n"
            "     timetable: [{for: i in 0..230, at: <i * 0.514>, agents: 1}]}\n"
            "  - {name: B, goals: GoWest, at: [5.5..7, 0..4.1], speed: 'lognormal 1.34, 0.18',\n"
            "     timetable: [{for: i in 0..248, at: <i * 0.477>, agents: 1}]}\n"),
        (rectangle){-2, 0, 2, 4.1}, (passage){4.03, 0.97});
}

/* A hundred people for each metre of a door, in a wall 0.4 m thick. */
static double flow_a_metre(const char *settings, double width) {
    double half = fmax(5, width + 4) / 2, depth = 20 * width / half;
    text yaml =
        text_format("floor: {%s, parts: [{at: [%g..-0.2, %g..%g]}, {at: [-0.2..0.2, %g..%g]},\n"
                    "  {at: [0.2..4, %g..%g]}]}\nactions: [{name: Go}]\n"
                    "areas: [{name: End, action: Go, at: [3..4, %g..%g]}]\n"
                    "entries: [{name: Room, goals: Go, at: [%g..-0.2, %g..%g], agents: %.0f,\n"
                    "  speed: 'lognormal 1.34, 0.13'}]\n",
                    settings, -depth - 0.2, -half, half, -width / 2, width / 2, -half, half, -half,
                    half, -depth - 0.2, -half, half, 100 * width);
    return measure(yaml, (rectangle){-2, -1, 0, 1}).flow / width;
}

TEST(doors_of_any_width_keep_to_imo_by_design_and_pass_more_as_measured) {
    static const double widths[] = {0.7, 1, 2, 4};
    for (size_t i = 0; i < COUNT_OF(widths); i++) {
        double design = flow_a_metre("calibration: design", widths[i]);
        double measured = flow_a_metre("calibration: measured", widths[i]);
        print_message("Door of %g m: measured %.2f, design %.2f a metre a second\n", widths[i],
                      measured, design);
        assert_between(design, 1, 1.33);
        assert_between(measured, 1.5, 2.3);
    }
}

TEST(a_longer_time_gap_passes_fewer) {
    double before = INFINITY;
    for (int tenths = 3; tenths <= 15; tenths += 4) {
        double flow = flow_a_metre(text_format("time_gap: %g", tenths / 10.0).chars, 1);
        print_message("Time gap of %g s: %.2f a second\n", tenths / 10.0, flow);
        assert_true(flow < 0.95 * before);
        before = flow;
    }
}

/* The distance between the centres of a slow walker and one who is caught behind it. */
static double spacing_with(const char *time_gap) {
    stage s = open_seeded(
        text_format("floor: {at: [0..40, 0..0.5], time_gap: %s}\nactions: [{name: Go}]\n"
                    "areas: [{name: End, action: Go, at: [39..40, 0..0.5]}]\nentries:\n"
                    "  - {name: A, goals: Go, at: [3..4, 0..0.5], agents: 1, speed: 0.5}\n"
                    "  - {name: B, goals: Go, at: [0..1, 0..0.5], agents: 1, speed: 1.3}\n",
                    time_gap)
            .chars,
        1);
    run_ticks(&s, 300);
    const throng_walker *walkers;
    assert_int_equal(strollers_of(&s, &walkers), 2);
    double metres = metres_between(walkers[0].at, walkers[1].at);
    close_stage(&s);
    return metres;
}

TEST(each_second_of_time_gap_adds_a_second_of_walking_between_two_in_file) {
    assert_between(spacing_with("2 s") - spacing_with("1"), 0.49, 0.51);
}

TEST(a_walk_by_itself_takes_a_calibration_and_refuses_a_wrong_one) {
    throng_point corners[4];
    throng_polygons level = rectangle_shape((rectangle){0, 0, 9, 9}, corners);
    throng_walk_def def = throng_default_walk();
    def.levels = &level;
    def.level_count = 1;
    throng_walk *walk;
    static const double wrong_gaps[] = {-1, 0.1, 2.5, NAN};
    for (size_t i = 0; i < COUNT_OF(wrong_gaps); i++) {
        def.time_gap = wrong_gaps[i];
        assert_int_not_equal(throng_walk_create(&def, &walk, NULL), THRONG_OK);
    }
    def.time_gap = 0;
    /* Only the measured calibration's bodies fit 0.35 m apart. */
    for (int calibration = THRONG_DESIGN; calibration <= THRONG_MEASURED; calibration++) {
        def.calibration = (throng_calibration)calibration;
        assert_ok(throng_walk_create(&def, &walk, NULL));
        throng_put_def put = throng_default_put();
        put.count = 2;
        put.walkers = (const uint32_t[]){0, 1};
        put.points = (const throng_point[]){{4, 4}, {4.35, 4}};
        assert_int_equal(throng_walk_put(walk, &put, NULL) == THRONG_OK,
                         calibration == THRONG_MEASURED);
        throng_walk_destroy(walk);
    }
    def.calibration++;
    assert_int_not_equal(throng_walk_create(&def, &walk, NULL), THRONG_OK);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_way_flow_is_as_in_the_laboratory),
        cmocka_unit_test(counterflow_is_as_in_the_laboratory),
        cmocka_unit_test(doors_of_any_width_keep_to_imo_by_design_and_pass_more_as_measured),
        cmocka_unit_test(a_longer_time_gap_passes_fewer),
        cmocka_unit_test(each_second_of_time_gap_adds_a_second_of_walking_between_two_in_file),
        cmocka_unit_test(a_walk_by_itself_takes_a_calibration_and_refuses_a_wrong_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
