/* Rows of seats fill and empty, at any angle and pitch. */
#include "support/dice.h"
#include "support/seeds.h"
#include "support/strollers.h"

#include <math.h>
#include <stdlib.h>

enum { ROWS = 4, SEATS = 12 * ROWS };

#define ACTIONS                                                                                    \
    "actions: [{name: Leave}, {name: Sit, takes: 1h}, {name: Visit, takes: 20..120}]\n"            \
    "tasks: [{name: Pass, methods: [{do: [Visit, Leave]}]}]\n"
#define AREAS                                                                                      \
    "areas: [{name: X, action: Leave, shape: <lobby>}, {name: S, action: [Sit, Visit], shape: "    \
    "<seats>}]\n"

static text turned_box(double angle, rectangle box) {
    const double xs[] = {box.west, box.east, box.east, box.west};
    const double ys[] = {box.south, box.south, box.north, box.north};
    text corners = {""};
    for (int i = 0; i < 4; i++)
        text_join(&corners, ", ",
                  text_format("%.3f %.3f", xs[i] * cos(angle) - ys[i] * sin(angle),
                              xs[i] * sin(angle) + ys[i] * cos(angle))
                      .chars);
    return text_format("((%s))", corners.chars);
}

/* Rows of 6 m, east of which an aisle leads south to a lobby. A west aisle leads nowhere. */
static stage open_theatre(int seed, bool has_west_aisle, const char *entry, text *yaml) {
    dice d = dice_from(seed);
    double angle = roll(&d, 629) / 100.0, clear = 0.5 + roll(&d, 3) * roll(&d, 3) * 0.1;
    double pitch = clear + 0.25 + roll(&d, 30) / 100.0;
    text floor = turned_box(angle, (rectangle){6, -6, 7.2, ROWS * pitch});
    text_join(&floor, ", ", turned_box(angle, (rectangle){2, -6, 7, -3}).chars);
    if (has_west_aisle)
        text_join(&floor, ", ", turned_box(angle, (rectangle){-1.2, -1, 0.02, ROWS * pitch}).chars);
    for (int row = 0; row < ROWS; row++)
        text_join(&floor, ", ",
                  turned_box(angle, (rectangle){0, row * pitch, 6.1, row * pitch + clear}).chars);
    *yaml = text_format(
        "floor: MULTIPOLYGON (%s)\nparameters: {seats: 'POLYGON %s', lobby: 'POLYGON %s'}\n" ACTIONS
            AREAS "entries: [{name: In, %s}]\n",
        floor.chars, turned_box(angle, (rectangle){0, -0.1, 6, ROWS * pitch}).chars,
        turned_box(angle, (rectangle){2, -6, 5, -3}).chars, entry);
    return open_stage(scenario_from(yaml->chars), NULL);
}

static int empty_theatre(int seed, const void *context) {
    (void)context;
    stage s = open_theatre(seed, false, "shape: <seats>, agents: 52, goals: Leave", &(text){""});
    const throng_walker *all;
    run_ticks(&s, 1);
    assert_int_equal(strollers_of(&s, &all), 52);
    assert_bodies_sound(&s, 0.4);
    run_until_empty(&s, 200);
    close_stage(&s);
    return 0;
}

TEST(thirteen_start_in_each_row_of_six_metres_and_all_get_out) {
    try_seeds(12, empty_theatre, NULL);
}

typedef struct audience {
    bool has_west_aisle;
    const char *entry;
} audience;

static int fill_theatre(int seed, const void *context) {
    const audience *audience = context;
    stage s = open_theatre(seed, audience->has_west_aisle, audience->entry, &(text){""});
    for (int second = 0; second < 300; second++) {
        run_ticks(&s, 1);
        assert_bodies_sound(&s, 0.4);
    }
    assert_int_equal(served_at(&s, "S"), SEATS);
    throng_shape seats = throng_shape_of(s.scenario, THRONG_AREA, 1);
    const throng_point *corners = (const throng_point *)seats.xy;
    const throng_walker *all;
    assert_int_equal(strollers_of(&s, &all), SEATS);
    for (size_t i = 0; i < SEATS; i++) {
        double along = ((all[i].at.x - corners[0].x) * (corners[1].x - corners[0].x) +
                        (all[i].at.y - corners[0].y) * (corners[1].y - corners[0].y)) /
                       6;
        assert_between(along, 0, 6);
    }
    close_stage(&s);
    return 0;
}

TEST(an_audience_takes_every_seat) {
    try_seeds(6, fill_theatre,
              &(audience){false, "shape: <lobby>, timetable: {1: 48}, goals: Sit"});
}

TEST(groups_take_every_seat) {
    try_seeds(4, fill_theatre,
              &(audience){false, "shape: <lobby>, timetable: {1: 48}, goals: Sit, groups: 3"});
}

TEST(those_who_sit_move_up_if_the_far_seats_have_no_other_way_in) {
    try_seeds(4, fill_theatre, &(audience){true, "shape: <lobby>, timetable: {1: 48}, goals: Sit"});
}

TEST(those_who_start_in_the_rows_stay_there) {
    try_seeds(4, fill_theatre, &(audience){false, "shape: <seats>, agents: 48, goals: Sit"});
}

static int find_own_seats(int seed, const void *areas) {
    throng_world_def def = throng_default_world();
    def.seed = (uint64_t)seed;
    text yaml =
        text_format("floor: {parts: [{at: [6..7.2, -6..4]}, {at: [2..7, -6..-3]},\n"
                    "  {for: r in 0..3, at: [0..6, <0.9 * r>..<0.9 * r + 0.5>]}]}\n"
                    "actions: [{name: Sit, takes: 1h, choose: shortest queue}]\n"
                    "areas: [{action: Sit, %s, <0.9 * r>..<0.9 * r + 0.5>]}]\n"
                    "entries: [{name: In, at: [2..5, -6..-3], timetable: {1: 48}, goals: Sit}]\n",
                    (const char *)areas);
    stage s = open_stage(scenario_from(yaml.chars), &def);
    run_ticks(&s, 600);
    const throng_walker *all;
    assert_int_equal(strollers_of(&s, &all), SEATS);
    for (size_t i = 0; i < SEATS; i++) {
        const double *xy = throng_area_shape(s.world, info_of(&s, all[i].agent).area).xy;
        assert_true(is_within(all[i].at, (rectangle){xy[0], xy[1], xy[4], xy[5]}));
    }
    close_stage(&s);
    return 0;
}

TEST(each_gets_to_its_own_row_or_its_own_seat) {
    try_seeds(3, find_own_seats, "for: r in 0..3, name: R<r>, capacity: 12, at: [0..6");
    try_seeds(
        3, find_own_seats,
        "for: [r in 0..3, s in 0..11], name: S<r>_<s>, capacity: 1, at: [<s / 2>..<s / 2 + 0.5>");
}

#define VISITORS "shape: <lobby>, timetable: {1: 30, 150: 15}, goals: Pass"

static int come_and_go(int seed, const void *context) {
    (void)context;
    stage s = open_theatre(seed, false, VISITORS, &(text){""});
    for (int second = 0; second < 420; second++) {
        run_ticks(&s, 1);
        assert_bodies_sound(&s, 0.4);
    }
    assert_int_equal(stats_of(&s).finished, 45);
    close_stage(&s);
    return 0;
}

TEST(those_who_leave_early_get_past_those_who_sit) {
    try_seeds(6, come_and_go, NULL);
}

/* Wide walkers are the first to come, and so have the lowest numbers. */
static int mix_sizes(int seed, const void *context) {
    (void)context;
    stage s = open_theatre(
        seed, false,
        "shape: <lobby>, timetable: {1: 12}, goals: Pass, kinds: Wide},\n"
        "{name: Late, shape: <lobby>, timetable: {2: 15, 60: 15}, goals: Pass, kinds: Slim}]\n"
        "kinds: [{name: Wide, radius: 0.25}, {name: Slim, radius: 0.14",
        &(text){""});
    for (int second = 0; second < 420; second++) {
        run_ticks(&s, 1);
        const throng_walker *all;
        for (size_t a = strollers_of(&s, &all); a-- > 0;)
            for (size_t b = 0; b < a; b++)
                assert_true(hypot(all[a].at.x - all[b].at.x, all[a].at.y - all[b].at.y) >
                            0.279 + 0.11 * ((all[a].number < 12) + (all[b].number < 12)));
    }
    assert_int_equal(stats_of(&s).finished, 42);
    close_stage(&s);
    return 0;
}

TEST(unlike_bodies_squeeze_past_without_overlap) {
    try_seeds(6, mix_sizes, NULL);
}

TEST(a_snapshot_at_any_time_goes_on_in_the_same_way) {
    text yaml;
    stage whole = open_theatre(1, true, VISITORS, &yaml),
          s = open_theatre(1, true, VISITORS, &yaml);
    static char saved[1 << 17];
    for (int second = 0; second < 140; second += 7) {
        size_t size;
        assert_ok(throng_save(s.world, saved, sizeof saved, &size, NULL));
        throng_world_destroy(s.world);
        throng_builder *builder = builder_from(yaml.chars);
        assert_ok(throng_restore(builder, NULL, saved, size, &s.world, NULL));
        throng_builder_destroy(builder);
        run_ticks(&s, 7);
        run_ticks(&whole, 7);
        assert_int_equal(stats_of(&s).digest, stats_of(&whole).digest);
    }
    close_stage(&s);
    close_stage(&whole);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        seeded_test(thirteen_start_in_each_row_of_six_metres_and_all_get_out),
        seeded_test(an_audience_takes_every_seat),
        seeded_test(groups_take_every_seat),
        seeded_test(those_who_sit_move_up_if_the_far_seats_have_no_other_way_in),
        seeded_test(those_who_start_in_the_rows_stay_there),
        seeded_test(those_who_leave_early_get_past_those_who_sit),
        seeded_test(each_gets_to_its_own_row_or_its_own_seat),
        cmocka_unit_test(unlike_bodies_squeeze_past_without_overlap),
        cmocka_unit_test(a_snapshot_at_any_time_goes_on_in_the_same_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
