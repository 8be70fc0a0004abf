/* Walking crowds on a jittered lattice, each walker bound for one of the four sides. */
#ifndef BENCH_FLOORS_H
#define BENCH_FLOORS_H

#include "harness/meter.h"
#include "throng/walk.h"

typedef enum floor_kind {
    OPEN_GROUND, /* One person a square metre. */
    ROOMS,       /* Likewise, in rooms of 20 m with a door of 4 m in each wall. */
    JAM,         /* Five a square metre. */
    /* As on open ground, in a corridor 6 m wide that runs east or north. Each goes to one end. */
    NARROW_EAST,
    NARROW_NORTH,
    STANDING /* As on open ground, but only one in STANDERS_EACH walks, through the rest. */
} floor_kind;

enum { STANDERS_EACH = 300 };

typedef struct walking_crowd {
    throng_walk *walk;
    size_t count;
    uint32_t *numbers;
    floor_kind kind;
    throng_point size; /* Of the lattice. */
    throng_polygons floor;
} walking_crowd;

/* Walks it until it has left its lattice behind. */
walking_crowd walking_crowd_open(floor_kind kind, size_t count, uint32_t threads);
void walking_crowd_close(walking_crowd *crowd);
timing walking_crowd_step(walking_crowd *crowd, uint32_t steps);

#endif
