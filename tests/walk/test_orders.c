#include "support/walking.h"

#include <math.h>
#include <string.h>

#define YARD "POLYGON ((0 0, 30 0, 30 20, 0 20, 0 0))"

static double least_spacing(const walking *w) {
    double least = INFINITY;
    for (uint32_t i = 0; i < w->count; i++)
        for (uint32_t j = 0; j < i; j++)
            least = fmin(least, metres_between(w->at[i], w->at[j]));
    return least;
}

TEST(those_who_wait_spread_out_and_come_to_rest) {
    static const rectangle lounge = {15, 5, 25, 15};
    walking *w = walking_open(YARD, 1);
    w->stay = true;
    uint32_t start = add_site(w, (rectangle){0, 8, 4, 12});
    put_crowd(w, 40, start, add_site(w, lounge));
    walk_for(w, 60);
    assert_int_equal(w->arrived, 40);
    assert_in_range(count_within(w, (rectangle){14.5, 4.5, 25.5, 15.5}), 38, 40);
    assert_in_range(count_within(w, (rectangle){20, 5, 25, 15}), 10, 30);
    assert_between(least_spacing(w), 0.6, 10);
    throng_position before = w->at[0];
    walk_for(w, 5);
    assert_between(metres_between(before, w->at[0]), 0, 0.01);
    walking_close(w);
}

/* Each who arrives joins the line; returns those in it, in order. */
static uint32_t form_line(walking *w, uint32_t desk, uint32_t *line) {
    uint32_t length = 0;
    for (w->stay = true; w->seconds < 90;) {
        take_step(w);
        for (uint32_t i = 0; i < w->count; i++) {
            if (w->arrival[i] == w->seconds) {
                line[length++] = i;
                assert_ok(throng_walk_line_up(w->walk, line, length, desk, NULL));
            }
        }
    }
    return length;
}

TEST(a_queue_stands_along_its_line_and_moves_up) {
    walking *w = walking_open(YARD, 1);
    throng_point corners[4], path[] = {{27, 10}, {20, 10}, {20, 17}};
    throng_site_def desk = throng_default_site();
    desk.shape = rectangle_shape((rectangle){28, 9, 30, 11}, corners);
    desk.line = path;
    desk.line_count = COUNT_OF(path);
    assert_ok(throng_walk_add_site(w->walk, &desk, NULL));
    w->site_count++;
    put_crowd(w, 16, add_site(w, (rectangle){0, 0, 10, 20}), 0);
    uint32_t line[16];
    assert_int_equal(form_line(w, 0, line), 16);
    for (uint32_t served = 0; served < 3; served++) {
        for (uint32_t i = served; i < 16; i++) {
            double along = 0.7 * (i - served);
            throng_position place = {27 - fmin(along, 7), 10 + fmax(along - 7, 0), 0};
            assert_between(metres_between(w->at[line[i]], place), 0, 0.2);
        }
        assert_ok(throng_walk_remove(w->walk, line + served, 1, NULL));
        assert_ok(throng_walk_line_up(w->walk, line + served + 1, 15 - served, 0, NULL));
        walk_for(w, 10);
    }
    walking_close(w);
}

TEST(a_line_is_found_where_none_is_given) {
    walking *w = walking_open("POLYGON ((0 0, 12 0, 12 12, 0 12, 0 0))", 1);
    uint32_t desk = add_site(w, (rectangle){10, 5, 12, 7}), line[24] = {0};
    put_crowd(w, 24, add_site(w, (rectangle){0, 0, 12, 3}), desk);
    assert_int_equal(form_line(w, desk, line), 24);
    assert_true(is_within(w->at[line[0]], (rectangle){9, 4, 12, 8}));
    for (uint32_t i = 1; i < 24; i++)
        assert_between(metres_between(w->at[line[i - 1]], w->at[line[i]]), 0.5, 0.9);
    walking_close(w);
}

TEST(followers_keep_with_their_leader_round_corners_and_through_a_crowd) {
    walking *w = walking_open("POLYGON ((0 0, 30 0, 30 20, 0 20, 0 12, 25 12, 25 6, 0 6, 0 0))", 1);
    w->stay = true;
    uint32_t south = add_site(w, (rectangle){0, 0, 3, 6});
    uint32_t north = add_site(w, (rectangle){0, 14, 4, 18});
    put_one(w, 5, 3, 1.2F, north);
    for (int i = 0; i < 3; i++)
        put_one(w, 4, 2 + i, 1.2F, THRONG_NONE);
    assert_ok(throng_walk_follow(w->walk, w->numbers + 1, (uint32_t[]){0, 0, 2}, 3, NULL));
    put_crowd(w, 30, north, south);
    for (; w->seconds < 70; take_step(w))
        for (int i = 1; i < 4; i++)
            assert_between(metres_between(w->at[0], w->at[i]), 0, 6);
    assert_true(w->arrival[0] > 0);
    walking_close(w);
}

TEST(a_full_site_lets_the_rest_in_as_it_empties) {
    walking *w = walking_open(YARD, 1);
    uint32_t gate = add_site(w, (rectangle){0, 9, 2, 11});
    put_crowd(w, 100, gate, add_site(w, (rectangle){28, 0, 30, 20}));
    throng_walk_stats stats;
    throng_walk_get_stats(w->walk, &stats);
    assert_int_equal(stats.on_floor, 16);
    assert_int_equal(stats.off_floor, 84);
    walk_until_all_arrive(w, 90);
    walking_close(w);
}

TEST(a_walker_stops_and_changes_speed_when_told) {
    walking *w = walking_open(YARD, 1);
    put_one(w, 1, 10, 1, add_site(w, (rectangle){28, 0, 30, 20}));
    walk_for(w, 2);
    assert_ok(throng_walk_set_speed(w->walk, w->numbers, &(float){3}, 1, NULL));
    walk_for(w, 2);
    assert_ok(throng_walk_stop(w->walk, w->numbers, 1, NULL));
    walk_for(w, 2);
    assert_between(w->at[0].x, 8.95, 9.001);
    walking_close(w);
}

TEST(a_refused_batch_changes_nothing) {
    walking *w = walking_open(YARD, 1);
    throng_put_def def = throng_default_put();
    def.walkers = w->numbers;
    def.count = 2;
    static const throng_point bad[][2] = {
        {{5, 5}, {5.3, 5}}, {{5, 5}, {0.1, 5}}, {{5, 5}, {-9, 5}}, {{5, 5}, {NAN, 5}}};
    throng_error error;
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        def.points = bad[i];
        assert_int_equal(throng_walk_put(w->walk, &def, &error), THRONG_BAD_INPUT);
        assert_non_null(strstr(error.message, "walker 1 has no room at ("));
        assert_int_equal(throng_walk_stop(w->walk, w->numbers, 1, NULL), THRONG_BAD_INPUT);
    }
    put_one(w, 5, 5, 1, THRONG_NONE);
    assert_int_equal(throng_walk_go(w->walk, w->numbers, 1, 0, NULL), THRONG_BAD_INPUT);
    walk_for(w, 1);
    walking_close(w);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(those_who_wait_spread_out_and_come_to_rest),
        cmocka_unit_test(a_queue_stands_along_its_line_and_moves_up),
        cmocka_unit_test(a_line_is_found_where_none_is_given),
        cmocka_unit_test(followers_keep_with_their_leader_round_corners_and_through_a_crowd),
        cmocka_unit_test(a_full_site_lets_the_rest_in_as_it_empties),
        cmocka_unit_test(a_walker_stops_and_changes_speed_when_told),
        cmocka_unit_test(a_refused_batch_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
