/* The saved form of a walk's delays. Only what is not zero is listed. */
#ifndef WALK_ROUTES_DELAY_STATE_H
#define WALK_ROUTES_DELAY_STATE_H

#include "base/arena.h"
#include "walk/routes/delays.h"

typedef struct saved_bottleneck {
    uint32_t index, is_busy;
    published_queue newer, older;
    bottleneck own;
} saved_bottleneck;

typedef struct saved_spread {
    uint32_t waypoint, spread;
} saved_spread;

typedef struct delay_state {
    LIST(delay_totals) totals; /* One item, or none. */
    LIST(saved_bottleneck) bottlenecks;
    LIST(saved_spread) spreads;
} delay_state;

/* Returns false if memory ran out. */
bool delays_save(const throng_walk *walk, arena *arena, delay_state *state);
bool delay_state_is_valid(const delay_state *state);
/* For a new walk with the same roadmap. Its routes must then be brought up to date. */
void delays_restore(throng_walk *walk, const delay_state *state);

#endif
