/* Tiles are many and even on a floor of any shape, and no shape or density shows the vector's
 * width.
 */
#include "support/threads.h"
#include "support/walking.h"
#include "walk/walk.h"
#include "walk/walkers/tiles.h"

#include <math.h>

enum { MOST = 12000 };

typedef struct lattice {
    uint32_t columns, rows;
    double pitch_east, pitch_north;
    float radius;
} lattice;

/* Rows are scattered over the lattice, and bound for its four corners. */
static throng_walk *open_lattice(lattice l, throng_walk_def def) {
    static uint32_t rows[MOST];
    static throng_point points[MOST];
    static float radii[MOST];
    double width = l.columns * l.pitch_east + 2, depth = l.rows * l.pitch_north + 2;
    throng_point corners[4];
    throng_polygons shape = rectangle_shape((rectangle){0, 0, width, depth}, corners);
    def.levels = &shape;
    def.level_count = 1;
    throng_walk *walk;
    assert_ok(throng_walk_create(&def, &walk, NULL));
    for (int i = 0; i < 4; i++) {
        double west = i % 2 ? width - 1 : 0, south = i / 2 ? depth - 1 : 0;
        throng_site_def site = throng_default_site();
        site.shape = rectangle_shape((rectangle){west, south, west + 1, south + 1}, corners);
        assert_ok(throng_walk_add_site(walk, &site, NULL));
    }
    uint32_t count = l.columns * l.rows;
    for (uint32_t row = 0; row < count; row++) {
        uint32_t spot = row * 7919 % count;
        rows[row] = row;
        radii[row] = l.radius;
        points[row] = (throng_point){1 + spot % l.columns * l.pitch_east,
                                     1 + floor(spot / (double)l.columns) * l.pitch_north};
    }
    throng_put_def put = {sizeof put, rows, count, THRONG_NONE, points, .radii = radii};
    assert_ok(throng_walk_put(walk, &put, NULL));
    for (uint32_t row = 0; row < count; row++)
        assert_ok(throng_walk_go(walk, &row, 1, row / 3 % 4, NULL));
    return walk;
}

static void step(throng_walk *walk) {
    const uint32_t *arrived;
    size_t count;
    assert_ok(throng_walk_step(walk, &arrived, &count, NULL));
}

static double largest_tile_share(const walkers *w) {
    uint32_t largest = 0;
    FOR_EACH(t, w->tiles)
        largest = MAX(largest, t[1].start - t[0].start);
    return largest / (double)w->count;
}

TEST(no_tile_holds_much_of_the_crowd_on_a_floor_of_any_shape) {
    static const lattice floors[] = {{3000, 4, 1, 1, 0.2F},
                                     {4, 3000, 1, 1, 0.2F},
                                     {12000, 1, 0.6, 1, 0.2F},
                                     {120, 100, 60, 70, 0.2F}};
    FOR_ARRAY(l, floors, COUNT_OF(floors)) {
        throng_walk *walk = open_lattice(*l, throng_default_walk());
        step(walk);
        assert_between(largest_tile_share(&walk->walkers), 0, 0.08);
        for (int i = 0; i < 10; i++)
            step(walk);
        assert_between(largest_tile_share(&walk->walkers), 0, 0.035);
        throng_walk_destroy(walk);
    }
}

static uint64_t digest_of(lattice l, const char *simd, uint32_t threads) {
    throng_walk_def def = throng_default_walk();
    def.simd = simd;
    def.threads = threads;
    throng_walk *walk = open_lattice(l, def);
    for (int i = 0; i < 12; i++)
        step(walk);
    throng_walk_stats stats;
    throng_walk_get_stats(walk, &stats);
    throng_walk_destroy(walk);
    return stats.digest;
}

/* The densest have more neighbours than a block can keep, and a single file has one x. */
TEST(every_instruction_set_agrees_at_any_density) {
    static const lattice crowds[] = {{30, 30, 0.21, 0.21, 0.1F}, {30, 30, 0.42, 0.42, 0.2F},
                                     {200, 4, 0.21, 1.5, 0.1F},  {1, 900, 1, 0.45, 0.2F},
                                     {30, 30, 0.7, 0.7, 0.3F},   {30, 30, 9, 1.1, 0.2F}};
    FOR_ARRAY(l, crowds, COUNT_OF(crowds)) {
        uint64_t expected = digest_of(*l, NULL, 1);
        for (uint32_t set = 0; throng_simd_name(set); set++)
            assert_int_equal(digest_of(*l, throng_simd_name(set), 2 + set), expected);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_tile_holds_much_of_the_crowd_on_a_floor_of_any_shape),
        cmocka_unit_test(every_instruction_set_agrees_at_any_density),
    };
    return cmocka_run_group_tests(tests, share_every_pass, NULL);
}
