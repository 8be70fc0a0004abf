/* A block of walkers, one in each lane, with the neighbours and the walls that it meets. */
#ifndef SIMD_STEERING_BLOCK_H
#define SIMD_STEERING_BLOCK_H

#include "simd/steering.h"
#include "simd/window.h"

typedef struct pair {
    reals x, y;
} pair;

/* A lane's neighbours in one strip lie within `length` slots of its offset in `slots`. */
typedef struct lane_runs {
    integers offsets;
    run slots;
    uint32_t length, last_offset;
} lane_runs;

typedef struct block {
    pair at;
    reals radius, speed;
    lane_runs neighbours[3];
    struct neighbour_body *kept;
    uint32_t first, count;
    run walls[2];
    uint32_t second_cells[2]; /* Where in those runs of walls the westmost cell ends. */
} block;

static inline reals dot(pair a, pair b) {
    return a.x * b.x + a.y * b.y;
}

/* The result is positive where `b` is to the left of `a`. */
static inline reals cross(pair a, pair b) {
    return a.x * b.y - a.y * b.x;
}

static inline pair scaled(pair a, reals factor) {
    return (pair){a.x * factor, a.y * factor};
}

static inline pair load_pair(const float *x, const float *y, uint32_t first, uint32_t count) {
    return (pair){load_some(x + first, count), load_some(y + first, count)};
}

#endif
