#include "support/dice.h"
#include "support/walking.h"
#include "throng/formats.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define YARD "POLYGON ((0 0, 30 0, 30 20, 0 20, 0 0))"
/* Two passages, to the south and the north of a block. */
#define RING "POLYGON ((0 0, 30 0, 30 20, 0 20, 0 0), (10 2, 20 2, 20 18, 10 18, 10 2))"

static const rectangle south_passage = {14, 0, 16, 2}, north_passage = {14, 18, 16, 20};
static const throng_ground_state is_open = {.cost = 1}, is_closed = {.cost = 1, .closed = true};

static double distance_from(walking *w, double x, double y, uint32_t site) {
    double distance;
    assert_ok(throng_walk_distance(w->walk, (throng_position){x, y, 0}, site, &distance, NULL));
    return distance;
}

/* Walks the last walker to its goal, and says whether it went through `box`. */
static bool passes_through(walking *w, rectangle box) {
    bool passed = false;
    for (double limit = w->seconds + 90; w->arrived < w->count && w->seconds < limit; take_step(w))
        passed |= is_within(w->at[w->count - 1], box);
    assert_int_equal(w->arrived, w->count);
    return passed;
}

TEST(open_ground_is_crossed_in_a_straight_line_at_any_angle) {
    for (int y = 1; y < 90; y += 11) {
        walking *w = walking_open("POLYGON ((0 0, 100 0, 100 100, 0 100, 0 0))", 1);
        uint32_t goal = add_site(w, (rectangle){90, 90, 91, 91});
        put_one(w, 1, y, 1, goal);
        double straight = hypot(89, 90 - y);
        assert_between(distance_from(w, 1, y, goal), straight, straight + 0.7);
        assert_between(walk_until_all_arrive(w, 200), straight, straight + 0.7);
        walking_close(w);
    }
}

TEST(nobody_is_trapped_by_a_concave_obstacle_even_in_map_coordinates) {
    walking *w = walking_open(
        "POLYGON ((500000 6500000, 500030 6500000, 500030 6500020, 500000 6500020, 500000 6500000),"
        "(500010 6500004, 500020 6500004, 500020 6500016, 500010 6500016, 500010 6500015, "
        "500019 6500015, 500019 6500005, 500010 6500005, 500010 6500004))",
        1);
    uint32_t pocket = add_site(w, (rectangle){500012, 6500005, 500019, 6500015});
    put_crowd(w, 60, pocket, add_site(w, (rectangle){500022, 6500009, 500024, 6500011}));
    walk_until_all_arrive(w, 70);
    walking_close(w);
}

TEST(a_slit_too_narrow_for_a_body_is_no_route) {
    walking *w = walking_open(
        "POLYGON ((0 0, 30 0, 30 20, 0 20, 0 0), (10 0.35, 20 0.35, 20 18, 10 18, 10 0.35))", 1);
    put_one(w, 8, 0.3, 1.2F, add_site(w, (rectangle){21, 0, 23, 2}));
    assert_true(passes_through(w, north_passage));
    walking_close(w);
}

enum { CELLS = 24 };

static void flood(char grid[CELLS][CELLS + 1], int steps[CELLS][CELLS], int x, int y, int count) {
    if (x < 0 || y < 0 || x >= CELLS || y >= CELLS || grid[y][x] != '.' ||
        (steps[y][x] != 0 && steps[y][x] <= count))
        return;
    steps[y][x] = count;
    flood(grid, steps, x + 1, y, count + 1);
    flood(grid, steps, x - 1, y, count + 1);
    flood(grid, steps, x, y + 1, count + 1);
    flood(grid, steps, x, y - 1, count + 1);
}

static void check_random_map(int seed) {
    dice d = dice_from(seed);
    char grid[CELLS][CELLS + 1], text[sizeof grid + 64];
    for (int y = 0; y < CELLS; y++) {
        for (int x = 0; x < CELLS; x++)
            grid[y][x] = roll(&d, 100) < seed % 40 && (x != 12 || y != 12) ? '@' : '.';
        grid[y][CELLS] = '\n';
    }
    (void)snprintf(text, sizeof text, "type octile\nheight %d\nwidth %d\nmap\n%.*s", CELLS, CELLS,
                   (int)sizeof grid, (const char *)grid);
    int steps[CELLS][CELLS] = {0};
    flood(grid, steps, 12, 12, 1);
    walking *w = walking_open(text, 1);
    uint32_t goal = add_site(w, (rectangle){12, 12, 13, 13});
    for (int y = 0; y < CELLS; y++) {
        for (int x = 0; x < CELLS; x++) {
            double distance = distance_from(w, x + 0.5, y + 0.5, goal);
            assert_int_equal(isfinite(distance), steps[y][x] != 0);
            if (steps[y][x] == 0)
                continue;
            assert_between(distance, (steps[y][x] - 1) / sqrt(2) - 1.5, steps[y][x] + 0.5);
            if (one_in(&d, 20))
                put_one(w, x + 0.5, y + 0.5, 1.2F, goal);
        }
    }
    walk_until_all_arrive(w, 120);
    walking_close(w);
}

TEST(routes_on_random_maps_agree_with_a_flood_fill) {
    for (int seed = 0; seed < 120; seed++)
        check_random_map(seed);
}

TEST(dear_ground_is_crossed_only_where_that_saves_enough) {
    static const rectangle lawn = {10, 3, 20, 17};
    for (int is_dear = 0; is_dear < 2; is_dear++) {
        walking *w = walking_open(YARD, 1);
        add_ground(w, lawn, (throng_ground_state){.cost = is_dear ? 3 : 1.2}, THRONG_FOOTWAY);
        put_one(w, 5, 10, 1.2F, add_site(w, (rectangle){25, 9, 26, 11}));
        assert_int_equal(passes_through(w, (rectangle){10.5, 3.5, 19.5, 16.5}), !is_dear);
        walking_close(w);
    }
}

TEST(a_one_way_passage_can_be_reversed) {
    walking *w = walking_open(RING, 1);
    uint32_t goal = add_site(w, (rectangle){27, 0, 29, 2});
    add_ground(w, south_passage, (throng_ground_state){.cost = 1, .way = {-1, 0}}, THRONG_FOOTWAY);
    put_one(w, 2, 1, 1.2F, goal);
    assert_true(passes_through(w, north_passage));
    assert_ok(throng_walk_set_ground(w->walk, 0, &(throng_ground_state){1, {1, 0}, false}, NULL));
    put_one(w, 2, 1, 1.2F, goal);
    assert_false(passes_through(w, north_passage));
    walking_close(w);
}

TEST(walkers_go_round_a_new_obstacle_and_wait_while_every_door_is_shut) {
    walking *w = walking_open(RING, 1);
    uint32_t goal = add_site(w, (rectangle){27, 0, 29, 2});
    uint32_t door = add_ground(w, north_passage, is_closed, THRONG_FOOTWAY);
    put_one(w, 2, 1, 1.2F, goal);
    walk_for(w, 8);
    add_ground(w, south_passage, is_closed, THRONG_FOOTWAY);
    walk_for(w, 30);
    assert_between(w->at[0].x, 11, 12);
    assert_true(isinf(distance_from(w, 2, 1, goal)));
    assert_ok(throng_walk_set_ground(w->walk, door, &is_open, NULL));
    assert_true(passes_through(w, north_passage));
    walking_close(w);
}

TEST(someone_in_a_doorway_as_it_shuts_walks_out_of_it) {
    walking *w = walking_open(RING, 1);
    put_one(w, 15.3, 1, 1.2F, add_site(w, (rectangle){27, 0, 29, 2}));
    add_ground(w, south_passage, is_closed, THRONG_FOOTWAY);
    walk_until_all_arrive(w, 12);
    walking_close(w);
}

static uint32_t add_site_on(walking *w, uint32_t level, rectangle box) {
    throng_point corners[4];
    throng_site_def def = throng_default_site();
    def.level = level;
    def.shape = rectangle_shape(box, corners);
    assert_ok(throng_walk_add_site(w->walk, &def, NULL));
    return w->site_count++;
}

TEST(a_lift_carries_so_many_at_a_time_to_the_level_above) {
    throng_point corners[4];
    throng_polygons levels[2] = {rectangle_shape((rectangle){0, 0, 30, 20}, corners)};
    levels[1] = levels[0];
    throng_walk_def def = throng_default_walk();
    def.levels = levels;
    def.level_count = 2;
    walking *w = walking_open(YARD, 1);
    throng_walk_destroy(w->walk);
    assert_ok(throng_walk_create(&def, &w->walk, NULL));
    rectangle start = {1, 8, 5, 12}, shaft = {10, 9, 12, 11};
    uint32_t goal = add_site_on(w, 1, start);
    assert_true(isinf(distance_from(w, 2, 10, goal)));

    throng_link_def lift = {sizeof lift, add_site(w, shaft), .capacity = 8, .every = 30,
                            .takes = 10};
    lift.to = add_site_on(w, 1, shaft);
    assert_ok(throng_walk_add_link(w->walk, &lift, NULL));
    put_crowd(w, 20, add_site(w, start), goal);
    static const uint32_t delivered[] = {8, 16, 20};
    w->unchecked = true; /* Riders are not bodies. */
    walk_for(w, 10);
    for (size_t trip = 0; trip < COUNT_OF(delivered); trip++) {
        walk_for(w, 30);
        assert_int_equal(w->arrived, delivered[trip]);
    }
    walking_close(w);
}

TEST(a_route_over_a_square_kilometre_takes_under_200_kilobytes) {
    walking *w = walking_open("POLYGON ((0 0, 1000 0, 1000 1000, 0 1000, 0 0))", 1);
    for (int i = 0; i < 300; i++)
        add_site(w, (rectangle){3 * i, 3 * i, 3 * i + 2, 3 * i + 2});
    throng_walk_stats before, after;
    assert_between(distance_from(w, 999, 1, 0), 997, 999);
    throng_walk_get_stats(w->walk, &before);
    for (uint32_t site = 1; site <= 10; site++)
        distance_from(w, 999, 1, site);
    throng_walk_get_stats(w->walk, &after);
    assert_in_range(after.memory_bytes - before.memory_bytes, 1, 10 * 200000);
    assert_in_range(before.memory_bytes, 1, 8 << 20);
    walking_close(w);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(open_ground_is_crossed_in_a_straight_line_at_any_angle),
        cmocka_unit_test(nobody_is_trapped_by_a_concave_obstacle_even_in_map_coordinates),
        cmocka_unit_test(a_slit_too_narrow_for_a_body_is_no_route),
        cmocka_unit_test(routes_on_random_maps_agree_with_a_flood_fill),
        cmocka_unit_test(dear_ground_is_crossed_only_where_that_saves_enough),
        cmocka_unit_test(a_one_way_passage_can_be_reversed),
        cmocka_unit_test(walkers_go_round_a_new_obstacle_and_wait_while_every_door_is_shut),
        cmocka_unit_test(someone_in_a_doorway_as_it_shuts_walks_out_of_it),
        cmocka_unit_test(a_lift_carries_so_many_at_a_time_to_the_level_above),
        cmocka_unit_test(a_route_over_a_square_kilometre_takes_under_200_kilobytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
