/* The heights (Z) of well-known text, and the levels that they stand for. */
#include <math.h>

#include "formats/reading.h"
#include "support/dice.h"
#include "support/stage.h"

#define SQUARE_AT(z) "'POLYGON Z ((0 0 " #z ", 10 0 " #z ", 10 10 " #z ", 0 10 " #z "))'"
#define END_AT(z) "'POLYGON Z ((8 8 " #z ", 10 8 " #z ", 10 10 " #z ", 8 10 " #z "))'"
#define PARTS "parts: [{shape: " SQUARE_AT(0) "}, {level: 1, shape: " SQUARE_AT(4) "}]"
#define STAIRS "stairs: [{from: [8..10, 8..10], to: [8..10, 8..10]}]"
#define STOREYS "floor: {" PARTS ", " STAIRS "}\n"
#define PLAIN_STOREYS                                                                              \
    "floor: {parts: [{at: [0..10, 0..10]}, {level: 1, at: [0..10, 0..10]}], " STAIRS "}\n"
#define GO "actions: [{name: Go}]\n"
#define AREA(keys) "areas: [{name: Exit, action: Go, " keys "}]\n"
#define ENTRY(keys) "entries: [{name: Door, agents: 3, goals: Go, " keys "}]\n"
#define DOWNSTAIRS GO AREA("at: [1, 1]") ENTRY("at: [1..4, 4..7], level: 1")

static uint64_t digest_of(const char *yaml) {
    stage s = open_stage(scenario_of(yaml), NULL);
    run_ticks(&s, 60);
    uint64_t digest = stats_of(&s).digest;
    close_stage(&s);
    return digest;
}

static void assert_same_run(const char *by_height, const char *by_level) {
    assert_int_equal(digest_of(by_height), digest_of(by_level));
}

TEST(an_entry_or_an_area_with_no_level_takes_the_one_at_its_height) {
    const char *upstairs = STOREYS GO AREA("at: [1, 1]") ENTRY("at: [3, 1], level: 1");
    assert_int_not_equal(digest_of(upstairs),
                         digest_of(STOREYS GO AREA("at: [1, 1]") ENTRY("at: [3, 1]")));
    assert_same_run(STOREYS GO AREA("shape: POINT Z (1 1 0)") ENTRY("shape: POINT Z (3 1 4)"),
                    upstairs);
    assert_same_run(GO AREA("at: [1, 1]") ENTRY("shape: POINT (3 1 4.2)") STOREYS, upstairs);
    assert_same_run(GO AREA("shape: POINT Z (1 1 4)") ENTRY("at: [3, 1]") STOREYS,
                    STOREYS GO AREA("at: [1, 1], level: 1") ENTRY("at: [3, 1]"));
    assert_same_run(
        STOREYS GO AREA("at: [1, 1], capacity: 1, line: 'LINESTRING Z (2 1 4, 6 1 4)'")
            ENTRY("at: [3, 5]"),
        STOREYS GO AREA("at: [1, 1], capacity: 1, line: 'LINESTRING (2 1, 6 1)', level: 1")
            ENTRY("at: [3, 5]"));
    assert_same_run(STOREYS GO AREA("at: [1, 1]")
                        ENTRY("shape: 'POLYGON Z ((-1 -1 4, 11 -1 4, 11 5 4, -1 5 4))'"),
                    STOREYS GO AREA("at: [1, 1]")
                        ENTRY("shape: 'POLYGON ((-1 -1, 11 -1, 11 5, -1 5))', level: 1"));
}

TEST(ground_and_the_ends_of_stairs_take_the_levels_at_their_heights) {
    assert_same_run("floor: {escalators: [{from: " END_AT(4) ", to: " END_AT(0) "}], " PARTS
                                                                                "}\n" DOWNSTAIRS,
                    "floor: {escalators: [{from: [8..10, 8..10], to: [8..10, 8..10], from_level: "
                    "1, to_level: 0}], " PARTS "}\n" DOWNSTAIRS);
    assert_same_run("floor: {ground: [{closed: true, shape: 'POLYGON Z ((5 5 4, 7 5 4, 7 9 4, 5 9 "
                    "4))'}], " PARTS ", " STAIRS "}\n" DOWNSTAIRS,
                    "floor: {ground: [{closed: true, at: [5..7, 5..9], level: 1}], " PARTS
                    ", " STAIRS "}\n" DOWNSTAIRS);
}

TEST(a_height_that_contradicts_its_level_is_refused) {
    assert_refused(STOREYS GO ENTRY("level: 0, shape: ^POINT Z (3 1 4)"), "4 is that of level 1");
    assert_refused(STOREYS GO AREA("shape: ^POINT Z (3 1 9)"), "9, but level 0 is at 0 there");
    assert_refused(STOREYS GO AREA("shape: POINT Z (1 1 0), line: '^LINESTRING Z (2 1 4, 6 1 4)'"),
                   "4 is that of level 1");
    assert_refused(STOREYS GO AREA("at: [1, 1], line: '^LINESTRING Z (2 1 0, 6 1 4)'"),
                   "4, but level 0 is at 0 there");
    assert_refused("floor: {" PARTS
                   ", lifts: [{from: [8..10, 8..10], to: '^POLYGON Z ((8 8 8, 9 8 8, 9 9 8))'}]}",
                   "'to_level'");
    assert_refused("floor: {" PARTS ", stairs: [^{from: " END_AT(4) ", to: [8..10, 8..10]}]}",
                   "both ends");
}

TEST(a_height_that_tells_no_level_asks_for_one) {
    assert_refused(PLAIN_STOREYS GO ENTRY("shape: ^POINT Z (3 1 4)"), "write its 'level'");
    assert_refused(
        "floor: {parts: [{shape: " SQUARE_AT(0) "}, {for: n in 1..2, level: <n>, shape: " SQUARE_AT(
            4) "}]}\n" GO ENTRY("shape: ^POINT Z (3 1 4)"),
        "levels 1 and 2 are both");
    assert_same_run(PLAIN_STOREYS GO AREA("shape: POINT Z (1 1 0)")
                        ENTRY("shape: POINT Z (3 1 4), level: 1"),
                    PLAIN_STOREYS GO AREA("at: [1, 1]") ENTRY("at: [3, 1], level: 1"));
    assert_same_run("floor: 0..9, 0..9\n" GO AREA("at: [1, 1]") ENTRY("shape: POINT Z (3 1 4)"),
                    "floor: 0..9, 0..9\n" GO AREA("at: [1, 1]") ENTRY("at: [3, 1]"));
}

TEST(on_a_slope_a_level_has_the_height_of_the_spot) {
#define RAMPS                                                                                      \
    "floor: {parts: [{shape: 'POLYGON Z ((0 0 0, 80 0 8, 80 10 8, 0 10 0))'}, "                    \
    "{level: 1, shape: 'POLYGON Z ((0 0 3, 80 0 11, 80 10 11, 0 10 3))'}], " STAIRS                \
    "}\n" GO AREA("at: [1, 1]")
    assert_same_run(RAMPS ENTRY("shape: POINT Z (20 5 5)"), RAMPS ENTRY("at: [20, 5], level: 1"));
    assert_same_run(RAMPS ENTRY("shape: POINT Z (50 5 5)"), RAMPS ENTRY("at: [50, 5]"));
}

enum { SIDE = 12 };

/* A rectangle on a plane that rises by `slope` with each metre of x. */
typedef struct ramp {
    int left, right, bottom, top;
    double base, slope;
} ramp;

static ramp write_random_ramp(dice *d, text *wkt) {
    ramp made = {.left = roll(d, SIDE - 2), .bottom = roll(d, SIDE - 2)};
    made.right = roll_between(d, made.left + 2, SIDE);
    made.top = roll_between(d, made.bottom + 2, SIDE);
    made.base = 0.37 * roll(d, 4);
    made.slope = 0.1 * roll_between(d, -1, 1);
    double west = made.base + made.slope * made.left, east = made.base + made.slope * made.right;
    text_join(wkt, "\n",
              text_format("POLYGON Z ((%d %d %g, %d %d %g, %d %d %g, %d %d %g))", made.left,
                          made.bottom, west, made.right, made.bottom, east, made.right, made.top,
                          east, made.left, made.top, west)
                  .chars);
    return made;
}

static bool covers(ramp r, int x, int y) {
    return r.left <= x && x <= r.right && r.bottom <= y && y <= r.top;
}

TEST(two_ramps_are_storeys_just_if_some_point_of_both_is_at_two_heights) {
    int refused = 0;
    for (int seed = 0; seed < 1000; seed++) {
        dice d = dice_from(seed);
        text wkt = {""};
        ramp a = write_random_ramp(&d, &wkt), b = write_random_ramp(&d, &wkt);
        double step = 0;
        for (int x = 0; x <= SIDE; x++)
            for (int y = 0; y <= SIDE; y++)
                if (covers(a, x, y) && covers(b, x, y))
                    step = fmax(step, fabs(a.base - b.base + (a.slope - b.slope) * x));
        throng_load_def def = load_of(wkt.chars, strlen(wkt.chars));
        throng_walk *walk = NULL;
        throng_error error = {0};
        bool is_refused = throng_read_floor(&def, NULL, &walk, &error) != THRONG_OK;
        throng_walk_destroy(walk);
        if (fabs(step - 0.5) > 0.001 && is_refused != (step > 0.5))
            fail_msg("%s\nhas a step of %g: %s", wkt.chars, step, error.message);
        refused += is_refused;
    }
    assert_in_range(refused, 200, 800);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_entry_or_an_area_with_no_level_takes_the_one_at_its_height),
        cmocka_unit_test(ground_and_the_ends_of_stairs_take_the_levels_at_their_heights),
        cmocka_unit_test(a_height_that_contradicts_its_level_is_refused),
        cmocka_unit_test(a_height_that_tells_no_level_asks_for_one),
        cmocka_unit_test(on_a_slope_a_level_has_the_height_of_the_spot),
        cmocka_unit_test(two_ramps_are_storeys_just_if_some_point_of_both_is_at_two_heights),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
