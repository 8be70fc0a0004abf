/* Those who stand fall asleep and are woken, and parking them changes nothing. */
#include "support/dice.h"
#include "support/heap.h"
#include "support/threads.h"
#include "support/walking.h"
#include "walk/walk.h"

#include <math.h>

#define YARD "POLYGON ((0 0, 60 0, 60 40, 0 40, 0 0))"

/* Walker 0 stands in the middle of the yard. There are so many far from it that all are parked. */
static walking *open_sleepers(void) {
    walking *w = walking_open(YARD, 1);
    put_one(w, 20, 10, 1.3F, THRONG_NONE);
    for (int i = 0; i < 200; i++)
        put_one(w, 2 + 1.4 * (i % 40), 30 + 1.4 * floor(i / 40.0), 1.3F, THRONG_NONE);
    add_site(w, (rectangle){38, 9, 40, 11});
    return w;
}

static void let_all_be_parked(walking *w) {
    walk_for(w, 4);
    assert_true(w->walk->walkers.slots[0] < w->walk->walkers.parked);
    assert_int_equal(w->walk->walkers.count, w->walk->walkers.parked);
}

static double metres_moved(const walking *w) {
    return hypot(w->at[0].x - 20, w->at[0].y - 10);
}

TEST(a_sleeper_makes_way_for_one_who_passes_and_sleeps_again) {
    walking *w = open_sleepers();
    let_all_be_parked(w);
    uint32_t passer = put_one(w, 10, 10.1, 1.3F, 0);
    walk_for(w, 30);
    assert_between(w->arrival[passer], 4 + 28 / 1.3, 7 + 28 / 1.3);
    assert_between(metres_moved(w), 0.02, 1);
    let_all_be_parked(w);
    walking_close(w);
}

TEST(a_sleeper_makes_room_for_a_newcomer) {
    walking *w = open_sleepers();
    let_all_be_parked(w);
    put_one(w, 20.42, 10, 1.3F, THRONG_NONE);
    walk_for(w, 5);
    assert_between(w->at[0].x, 19.5, 19.999);
    walking_close(w);
}

TEST(a_sleeper_sets_off_in_the_step_after_its_order) {
    walking *w = open_sleepers();
    let_all_be_parked(w);
    assert_ok(throng_walk_go(w->walk, w->numbers, 1, 0, NULL));
    take_step(w);
    assert_between(metres_moved(w), 0.129, 0.131);
    walking_close(w);
}

TEST(a_new_wall_wakes_only_those_near_it) {
    walking *w = open_sleepers();
    throng_ground_state state = {.cost = 1};
    uint32_t door = add_ground(w, (rectangle){20.2, 5, 21, 15}, state, THRONG_FOOTWAY);
    let_all_be_parked(w);
    state.closed = true;
    assert_ok(throng_walk_set_ground(w->walk, door, &state, NULL));
    const walkers *all = &w->walk->walkers;
    assert_true(all->gait.leeway[all->slots[0]] == 0 && all->gait.leeway[all->slots[1]] == ASLEEP);
    let_all_be_parked(w);
    walking_close(w);
}

TEST(a_sleeper_steps_out_of_the_way_of_a_car) {
    walking *w = open_sleepers();
    let_all_be_parked(w);
    throng_lane_def lane = {sizeof lane, 0, {0, 10.3}, {60, 10.3}, 8, 5};
    assert_ok(throng_walk_add_lane(w->walk, &lane, NULL));
    walk_for(w, 30);
    assert_between(fabs(w->at[0].y - 10.3), 1.2, 3);
    walking_close(w);
}

enum { ACROSS = 60, SEATS = ACROSS * ACROSS, SITES = 4, DOOR = 0 };

#define PITCH 0.95

/* The second walk never parks anyone. */
typedef struct twins {
    throng_walk *walks[2];
    heap heap;
    dice dice;
    uint32_t rows[SEATS];
} twins;

#define ON_BOTH(t, call)                                                                           \
    for (int twin = 0; twin < 2; twin++) {                                                         \
        throng_walk *walk = (t)->walks[twin];                                                      \
        assert_ok_on_retry(call);                                                                  \
    }

static throng_point seat_of(uint32_t row) {
    return (throng_point){4 + PITCH * (row % ACROSS), 4 + PITCH * floor(row / (double)ACROSS)};
}

static void open_twins(twins *t, int seed) {
    throng_point corners[4];
    throng_polygons floor = rectangle_shape((rectangle){0, 0, 500, 65}, corners);
    *t = (twins){.dice = dice_from(seed)};
    throng_walk_def def = throng_default_walk();
    def.levels = &floor;
    def.level_count = 1;
    def.tick = seed % 2 ? 0.1 : 0.25;
    def.threads = 1;
    assert_ok(throng_walk_create(&def, &t->walks[1], NULL));
    def.threads = 2 + (uint32_t)seed % 3;
    def.allocator = allocator_of(&t->heap);
    assert_ok(throng_walk_create(&def, &t->walks[0], NULL));
    for (int i = 0; i < SITES; i++) {
        throng_site_def site = throng_default_site();
        site.shape = rectangle_shape(
            (rectangle){15.0 * i, 62 * (i % 2), 15.0 * i + 9, 62 * (i % 2) + 3}, corners);
        ON_BOTH(t, throng_walk_add_site(walk, &site, NULL));
    }
    throng_ground_def door = throng_default_ground();
    door.shape = rectangle_shape((rectangle){20, 30.8, 30, 31.3}, corners);
    ON_BOTH(t, throng_walk_add_ground(walk, &door, NULL));
    static throng_point seats[SEATS];
    for (uint32_t row = 0; row < SEATS; row++)
        seats[row] = seat_of(t->rows[row] = row);
    throng_put_def put = {sizeof put, t->rows, SEATS, THRONG_NONE, .points = seats};
    ON_BOTH(t, throng_walk_put(walk, &put, NULL));
}

static void meddle(twins *t) {
    uint32_t row = (uint32_t)roll(&t->dice, SEATS), site = (uint32_t)roll(&t->dice, SITES);
    int kind = roll(&t->dice, 60);
    if (!walk_has(t->walks[0], row)) {
        throng_put_def put = {sizeof put, &row, 1, .site = site};
        ON_BOTH(t, throng_walk_put(walk, &put, NULL));
    } else if (kind < 4) {
        ON_BOTH(t, throng_walk_go(walk, &row, 1, site, NULL));
    } else if (kind < 30) {
        ON_BOTH(t, throng_walk_remove(walk, &row, 1, NULL));
    } else if (kind == 30) {
        throng_ground_state state = {.cost = 1, .closed = site % 2};
        ON_BOTH(t, throng_walk_set_ground(walk, DOOR, &state, NULL));
    }
}

static void stop_everyone(twins *t) {
    for (uint32_t row = 0; row < SEATS; row++)
        if (walk_has(t->walks[0], row))
            ON_BOTH(t, throng_walk_stop(walk, &row, 1, NULL));
}

static void assert_alike(const twins *t) {
    throng_walk_stats stats[2];
    double densities[2];
    for (int twin = 0; twin < 2; twin++) {
        throng_walk_get_stats(t->walks[twin], &stats[twin]);
        assert_ok(throng_walk_density(t->walks[twin], (uint32_t)(stats[twin].steps % SITES),
                                      &densities[twin], NULL));
    }
    assert_int_equal(stats[0].digest, stats[1].digest);
    assert_true(densities[0] == densities[1]);
}

TEST(parking_changes_no_bit_whatever_is_done_and_whenever_memory_runs_out) {
    enum { STEPS = 240 };
    static twins t;
    for (int seed = 1; seed <= 4; seed++) {
        open_twins(&t, seed);
        int mostly_parked = 0, given_up = 0;
        for (int step = 0; step < STEPS; step++) {
            const uint32_t *arrived;
            size_t count, before = t.walks[0]->walkers.parked;
            t.heap.failing_at = t.heap.allocations + 1 + (size_t)roll(&t.dice, 4);
            meddle(&t);
            if (step == STEPS / 2)
                stop_everyone(&t);
            t.walks[1]->walkers.sorts = 1;
            ON_BOTH(&t, throng_walk_step(walk, &arrived, &count, NULL));
            assert_alike(&t);
            assert_int_equal(t.walks[1]->walkers.parked, 0);
            mostly_parked += t.walks[0]->walkers.parked > SEATS / 2;
            given_up += t.walks[0]->walkers.parked < before;
        }
        assert_true(mostly_parked > STEPS / 2 && given_up > 0);
        throng_walk_destroy(t.walks[0]);
        throng_walk_destroy(t.walks[1]);
        assert_int_equal(t.heap.bytes_held, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sleeper_makes_way_for_one_who_passes_and_sleeps_again),
        cmocka_unit_test(a_sleeper_makes_room_for_a_newcomer),
        cmocka_unit_test(a_sleeper_sets_off_in_the_step_after_its_order),
        cmocka_unit_test(a_new_wall_wakes_only_those_near_it),
        cmocka_unit_test(a_sleeper_steps_out_of_the_way_of_a_car),
        cmocka_unit_test(parking_changes_no_bit_whatever_is_done_and_whenever_memory_runs_out),
    };
    return cmocka_run_group_tests(tests, share_every_pass, NULL);
}
