#include "support/heap.h"
#include "support/threads.h"
#include "support/walking.h"

#include <math.h>
#include <string.h>

typedef struct trial {
    throng_walk_def def;
    uint32_t count, steps;
} trial;

static void add_floor(throng_walk *walk) {
    static const rectangle sites[] = {
        {0, 0, 25, 60}, {35, 0, 60, 60}, {20, 5, 22, 7}, {40, 5, 42, 7}};
    throng_point corners[4];
    for (size_t i = 0; i < COUNT_OF(sites); i++) {
        throng_site_def site = throng_default_site();
        site.shape = rectangle_shape(sites[i], corners);
        assert_ok_on_retry(throng_walk_add_site(walk, &site, NULL));
    }
    throng_ground_def road = throng_default_ground();
    road.shape = rectangle_shape((rectangle){31, 0, 34, 60}, corners);
    road.state.cost = 2;
    road.use = THRONG_CROSSING;
    assert_ok_on_retry(throng_walk_add_ground(walk, &road, NULL));
    throng_lane_def lane = {sizeof lane, 0, {32.5, 0}, {32.5, 60}, 8, 5};
    assert_ok_on_retry(throng_walk_add_lane(walk, &lane, NULL));
    throng_link_def subway = {sizeof subway, 2, 3, .capacity = 1, .every = 0.5, .takes = 3};
    assert_ok_on_retry(throng_walk_add_link(walk, &subway, NULL));
}

static void populate(throng_walk *walk, uint32_t count) {
    for (uint32_t walker = 0; walker < count; walker++) {
        float speed = 0.8F + (float)(walker % 13) / 10, radius = 0.15F + (float)(walker % 7) / 50;
        throng_put_def put = {sizeof put, &walker, 1,      walker % 2,
                              NULL,       0,       &speed, .radii = &radius};
        assert_ok_on_retry(throng_walk_put(walk, &put, NULL));
        if (walker % 10 == 9)
            assert_ok(throng_walk_follow(walk, &walker, &(uint32_t){walker - 2}, 1, NULL));
        else
            assert_ok(throng_walk_go(walk, &walker, 1, 1 - walker % 2, NULL));
    }
}

/* Two crowds swap sides past a slanting wall, over a road or under it. */
static uint64_t digest_of(trial t) {
    static const throng_point points[] = {{0, 0},   {60, 0},  {60, 60}, {0, 60},
                                          {26, 12}, {27, 12}, {30, 45}, {29, 45}};
    static const throng_ring rings[] = {{4, false}, {4, true}};
    t.def.levels = &(throng_polygons){points, COUNT_OF(points), rings, COUNT_OF(rings)};
    t.def.level_count = 1;
    throng_walk *walk;
    assert_ok_on_retry(throng_walk_create(&t.def, &walk, NULL));
    add_floor(walk);
    populate(walk, t.count);
    for (uint32_t step = 0; step < t.steps; step++) {
        const uint32_t *arrived;
        size_t count;
        assert_ok_on_retry(throng_walk_step(walk, &arrived, &count, NULL));
        assert_ok(throng_walk_remove(walk, arrived, count / 2, NULL));
    }
    throng_walk_stats stats;
    throng_walk_get_stats(walk, &stats);
    throng_walk_destroy(walk);
    return stats.digest;
}

TEST(threads_and_instruction_sets_change_no_bit) {
    trial t = {throng_default_walk(), 4500, 120};
    uint64_t expected = digest_of(t);
    for (uint32_t set = 0; throng_simd_name(set); set++) {
        t.def.simd = throng_simd_name(set);
        t.def.threads = 3 + set;
        assert_int_equal(digest_of(t), expected);
    }
    t.def.seed++;
    t.def.simd = NULL;
    assert_int_not_equal(digest_of(t), expected);
}

TEST(running_out_of_memory_anywhere_loses_nothing) {
    heap h = {0};
    trial t = {throng_default_walk(), 70, 10};
    t.def.tick = 0.5;
    t.def.threads = 1;
    t.def.allocator = allocator_of(&h);
    uint64_t expected = digest_of(t);
    for (size_t failing = h.allocations; failing > 0; failing--) {
        h = (heap){.failing_at = failing};
        assert_int_equal(digest_of(t), expected);
        assert_int_equal(h.bytes_held, 0);
    }
}

enum { SQUEEZED = 2400, SQUEEZED_AT_ONCE = 600 };

static void assert_apart(const throng_walk *walk, const uint32_t *rows, const float *radii) {
    static throng_position at[SQUEEZED];
    assert_ok(throng_walk_positions(walk, rows, SQUEEZED, at, NULL));
    for (size_t a = 0; a < SQUEEZED; a++)
        for (size_t b = 0; at[a].level != THRONG_NONE && b < a; b++)
            assert_true(at[b].level == THRONG_NONE ||
                        hypot(at[a].x - at[b].x, at[a].y - at[b].y) > radii[a] + radii[b] - 1e-3);
}

/* Batches of unlike bodies come in by a triangle, until most of a batch must wait outside. */
static uint64_t digest_of_squeeze(uint32_t threads) {
    static const throng_point points[] = {{0, 0}, {30, 0}, {0, 30}};
    static uint32_t rows[SQUEEZED];
    static float radii[SQUEEZED];
    throng_site_def site = throng_default_site();
    site.shape = (throng_polygons){points, COUNT_OF(points), &(throng_ring){3, false}, 1};
    throng_walk_def def = throng_default_walk();
    def.levels = &site.shape;
    def.level_count = 1;
    def.threads = threads;
    throng_walk *walk;
    assert_ok(throng_walk_create(&def, &walk, NULL));
    assert_ok(throng_walk_add_site(walk, &site, NULL));
    for (uint32_t row = 0; row < SQUEEZED; row++) {
        rows[row] = row;
        radii[row] = 0.11F + (float)(row * 7 % (19 - row / 150)) / 100;
    }
    for (size_t first = 0; first < SQUEEZED; first += SQUEEZED_AT_ONCE) {
        throng_put_def put = {sizeof put, rows + first, SQUEEZED_AT_ONCE, .radii = radii + first};
        assert_ok(throng_walk_put(walk, &put, NULL));
    }
    assert_apart(walk, rows, radii);
    throng_walk_stats stats;
    throng_walk_get_stats(walk, &stats);
    assert_true(stats.on_floor > SQUEEZED / 2 && stats.off_floor > 0);
    throng_walk_destroy(walk);
    return stats.digest;
}

TEST(a_crowd_that_is_put_down_on_many_threads_stands_apart_as_on_one) {
    assert_int_equal(digest_of_squeeze(5), digest_of_squeeze(1));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_and_instruction_sets_change_no_bit),
        cmocka_unit_test(running_out_of_memory_anywhere_loses_nothing),
        cmocka_unit_test(a_crowd_that_is_put_down_on_many_threads_stands_apart_as_on_one),
    };
    return cmocka_run_group_tests(tests, share_every_pass, NULL);
}
