/* Points, boxes and edges in a plane, in metres. Their users measure from a nearby origin, so that
 * map coordinates fit a float. */
#ifndef BASE_GEOMETRY_H
#define BASE_GEOMETRY_H

#include "base/memory.h"

#include <math.h>
#include <string.h>

/* A point or a direction. */
typedef struct vec {
    float x, y;
} vec;

/* A box is empty if `low` is above `high`. */
typedef struct box {
    vec low, high;
} box;

/* What the tag means is up to the list that holds the edge. */
typedef struct edge {
    vec a, b;
    uint32_t tag;
} edge;

#define EMPTY_BOX ((box){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}})

static inline uint64_t vec_bits(vec a) {
    uint64_t bits;
    memcpy(&bits, &a, sizeof bits);
    return bits;
}

static inline vec vec_add(vec a, vec b) {
    return (vec){a.x + b.x, a.y + b.y};
}

static inline vec vec_from(vec a, vec b) {
    return (vec){b.x - a.x, b.y - a.y};
}

static inline vec vec_scale(vec a, float factor) {
    return (vec){a.x * factor, a.y * factor};
}

/* Returns `start` + `amount` * `way`. */
static inline vec vec_along(vec start, vec way, float amount) {
    return vec_add(start, vec_scale(way, amount));
}

static inline vec vec_left(vec a) {
    return (vec){-a.y, a.x};
}

static inline float vec_dot(vec a, vec b) {
    return a.x * b.x + a.y * b.y;
}

/* Positive if `b` points to the left of `a`. */
static inline float vec_cross(vec a, vec b) {
    return a.x * b.y - a.y * b.x;
}

static inline float squared_distance(vec a, vec b) {
    return vec_dot(vec_from(a, b), vec_from(a, b));
}

static inline float vec_distance(vec a, vec b) {
    return sqrtf(squared_distance(a, b));
}

/* A unit vector, or zero if the points are the same. */
static inline vec vec_towards(vec a, vec b) {
    float distance = vec_distance(a, b);
    return vec_scale(vec_from(a, b), distance > 0 ? 1 / distance : 0);
}

static inline float clamped(float value, float least, float most) {
    return MIN(MAX(value, least), most);
}

static inline vec nearest_between(vec a, vec b, vec point) {
    vec way = vec_from(a, b);
    float share = vec_dot(vec_from(a, point), way) / (vec_dot(way, way) + 1e-12F);
    return vec_along(a, way, clamped(share, 0, 1));
}

static inline float squared_distance_between(vec a, vec b, vec point) {
    return squared_distance(point, nearest_between(a, b, point));
}

static inline box box_union(box a, box b) {
    return (box){{MIN(a.low.x, b.low.x), MIN(a.low.y, b.low.y)},
                 {MAX(a.high.x, b.high.x), MAX(a.high.y, b.high.y)}};
}

static inline box box_with(box old, vec point) {
    return box_union(old, (box){point, point});
}

static inline vec box_size(box bounds) {
    return vec_from(bounds.low, bounds.high);
}

static inline vec box_nearest(box bounds, vec point) {
    return (vec){clamped(point.x, bounds.low.x, bounds.high.x),
                 clamped(point.y, bounds.low.y, bounds.high.y)};
}

static inline box box_around(vec point, float reach) {
    return (box){{point.x - reach, point.y - reach}, {point.x + reach, point.y + reach}};
}

static inline box box_grown(box old, float margin) {
    return (box){box_around(old.low, margin).low, box_around(old.high, margin).high};
}

static inline box box_overlap(box a, box b) {
    return (box){{MAX(a.low.x, b.low.x), MAX(a.low.y, b.low.y)},
                 {MIN(a.high.x, b.high.x), MIN(a.high.y, b.high.y)}};
}

static inline bool box_holds(box bounds, vec point) {
    return point.x >= bounds.low.x && point.x <= bounds.high.x && point.y >= bounds.low.y &&
           point.y <= bounds.high.y;
}

#endif
