#include "support/walking.h"

#include "support/dice.h"
#include "throng/formats.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define TOLERANCE 0.002

static void list_walls(walking *w, const char *wkt) {
    throng_point last = {0, 0};
    for (const char *at = wkt; (at = strpbrk(at, "(,")); at++) {
        char *rest;
        throng_point point = {strtod(at + 1, &rest), 0};
        if (rest == at + 1)
            continue;
        point.y = strtod(rest, NULL);
        if (*at == ',') {
            assert_true(w->wall_count < MOST_TEST_WALLS);
            w->walls[w->wall_count][0] = last;
            w->walls[w->wall_count++][1] = point;
        }
        last = point;
    }
}

walking *walking_open_as(const char *wkt, const throng_walk_def *def) {
    walking *w = calloc(1, sizeof *w);
    assert_non_null(w);
    throng_load_def file = throng_default_load();
    file.text = wkt;
    file.text_bytes = strlen(wkt);
    throng_error error;
    if (throng_read_floor(&file, def, &w->walk, &error) != THRONG_OK)
        fail_msg("%s", error.message);
    list_walls(w, wkt);
    for (uint32_t i = 0; i < MOST_WALKERS; i++)
        w->numbers[i] = i;
    return w;
}

walking *walking_open(const char *wkt, uint64_t seed) {
    throng_walk_def def = throng_default_walk();
    def.seed = seed;
    def.threads = 1;
    return walking_open_as(wkt, &def);
}

void walking_close(walking *w) {
    throng_walk_destroy(w->walk);
    free(w);
}

throng_polygons rectangle_shape(rectangle box, throng_point corners[4]) {
    corners[0] = (throng_point){box.west, box.south};
    corners[1] = (throng_point){box.east, box.south};
    corners[2] = (throng_point){box.east, box.north};
    corners[3] = (throng_point){box.west, box.north};
    return (throng_polygons){corners, 4, NULL, 0};
}

bool is_within(throng_position at, rectangle box) {
    return at.level != THRONG_NONE && at.x >= box.west && at.x <= box.east && at.y >= box.south &&
           at.y <= box.north;
}

double metres_from(throng_position at, rectangle box) {
    return hypot(fmax(fmax(box.west - at.x, at.x - box.east), 0),
                 fmax(fmax(box.south - at.y, at.y - box.north), 0));
}

double metres_between(throng_position a, throng_position b) {
    return sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

uint32_t add_site(walking *w, rectangle box) {
    throng_point corners[4];
    throng_site_def def = throng_default_site();
    def.shape = rectangle_shape(box, corners);
    assert_ok(throng_walk_add_site(w->walk, &def, NULL));
    return w->site_count++;
}

uint32_t add_ground(walking *w, rectangle box, throng_ground_state state, throng_ground_use use) {
    throng_point corners[4];
    throng_ground_def def = throng_default_ground();
    def.shape = rectangle_shape(box, corners);
    def.state = state;
    def.use = use;
    assert_ok(throng_walk_add_ground(w->walk, &def, NULL));
    return w->ground_count++;
}

static uint32_t put(walking *w, throng_put_def def, uint32_t goal) {
    uint32_t first = w->count;
    w->count += (uint32_t)def.count;
    assert_true(w->count <= MOST_WALKERS);
    for (uint32_t i = first; i < w->count; i++)
        w->radii[i] = w->radii[i] > 0 ? w->radii[i] : 0.2F;
    def.walkers = w->numbers + first;
    def.radii = w->radii + first;
    assert_ok(throng_walk_put(w->walk, &def, NULL));
    assert_ok(throng_walk_positions(w->walk, def.walkers, def.count, w->at + first, NULL));
    if (goal != THRONG_NONE)
        assert_ok(throng_walk_go(w->walk, def.walkers, def.count, goal, NULL));
    return first;
}

uint32_t put_crowd(walking *w, uint32_t count, uint32_t site, uint32_t goal) {
    float speeds[MOST_WALKERS];
    dice d = dice_from((int)w->count + 1);
    for (uint32_t i = 0; i < count; i++) {
        int faster = roll(&d, 31), slower = roll(&d, 31);
        speeds[i] = 1.34F + (float)(faster - slower) / 100;
    }
    throng_put_def def = throng_default_put();
    def.count = count;
    def.site = site;
    def.speeds = speeds;
    return put(w, def, goal);
}

uint32_t put_one(walking *w, double x, double y, float speed, uint32_t goal) {
    throng_put_def def = throng_default_put();
    def.count = 1;
    def.points = &(throng_point){x, y};
    def.speeds = &speed;
    return put(w, def, goal);
}

static double side(throng_point a, throng_point b, throng_point p) {
    return (b.x - a.x) * (p.y - a.y) - (b.y - a.y) * (p.x - a.x);
}

static void check_walls(const walking *w, uint32_t i, throng_position before) {
    throng_point p = {w->at[i].x, w->at[i].y}, q = {before.x, before.y};
    for (size_t k = 0; k < w->wall_count; k++) {
        throng_point a = w->walls[k][0], b = w->walls[k][1], d = {b.x - a.x, b.y - a.y};
        double share = ((p.x - a.x) * d.x + (p.y - a.y) * d.y) / (d.x * d.x + d.y * d.y);
        share = share < 0 ? 0 : share > 1 ? 1 : share;
        throng_position nearest = {a.x + share * d.x, a.y + share * d.y, 0};
        bool has_crossed = before.level != THRONG_NONE && side(a, b, p) * side(a, b, q) < 0 &&
                           side(p, q, a) * side(p, q, b) < 0;
        if (has_crossed || metres_between(w->at[i], nearest) < fmin(w->radii[i], 0.2) - TOLERANCE)
            fail_msg("walker %u is in a wall at (%g %g) at %g s", i, p.x, p.y, w->seconds);
    }
}

static void check_bodies(const walking *w, uint32_t i) {
    for (uint32_t j = 0; j < i; j++) {
        double dx = w->at[i].x - w->at[j].x, dy = w->at[i].y - w->at[j].y;
        double touching = w->radii[i] + w->radii[j] - TOLERANCE;
        if (dx * dx + dy * dy < touching * touching && w->at[i].level == w->at[j].level)
            fail_msg("walkers %u and %u overlap at %g s", i, j, w->seconds);
    }
}

void take_step(walking *w) {
    const uint32_t *arrived;
    size_t count;
    assert_ok(throng_walk_step(w->walk, &arrived, &count, NULL));
    w->seconds += 0.1;
    w->arrived += (uint32_t)count;
    for (size_t i = 0; i < count; i++)
        w->arrival[arrived[i]] = w->seconds;
    if (!w->stay)
        assert_ok(throng_walk_remove(w->walk, arrived, count, NULL));
    throng_position before[MOST_WALKERS];
    memcpy(before, w->at, w->count * sizeof *before);
    assert_ok(throng_walk_positions(w->walk, w->numbers, w->count, w->at, NULL));
    for (uint32_t i = 0; i < w->count && !w->unchecked; i++) {
        if (w->at[i].level != THRONG_NONE) {
            check_walls(w, i, before[i]);
            check_bodies(w, i);
        }
    }
}

void walk_for(walking *w, double seconds) {
    for (long steps = lround(seconds * 10); steps > 0; steps--)
        take_step(w);
}

double walk_until_all_arrive(walking *w, double limit) {
    while (w->arrived < w->count && w->seconds < limit)
        take_step(w);
    for (uint32_t i = 0; i < w->count; i++)
        if (w->arrival[i] == 0)
            fail_msg("after %g s, %u of %u have arrived; walker %u is at (%g %g)", limit,
                     w->arrived, w->count, i, w->at[i].x, w->at[i].y);
    return w->seconds;
}

uint32_t count_within(const walking *w, rectangle box) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < w->count; i++)
        count += is_within(w->at[i], box);
    return count;
}
