/* The state of a walk, but for its grounds' states, in flat lists with no padding. */
#ifndef WALK_STATE_H
#define WALK_STATE_H

#include "base/arena.h"
#include "throng/walk.h"
#include "walk/floor/level_layout.h"
#include "walk/links/link_state.h"
#include "walk/routes/delay_state.h"
#include "walk/traffic.h"

typedef struct walk_totals {
    uint64_t steps, rounds, arrival_digest;
    uint64_t layout, roads; /* Hashes of what routes rest on, and of the lanes. */
    throng_point origin;
    double level_depth;
} walk_totals;

typedef struct saved_walker {
    uint32_t row;
    /* The walker up to its hop. It is listed only if it is outside, and then the rest are zero.
     */
    uint8_t own[offsetof(walker, hop)];
    float speed;
    vec at, aim;
    float delay, leeway;
    uint8_t own_route[sizeof(walker) - offsetof(walker, hop)];
} saved_walker;

/* Only older snapshots have these, and nothing reads them. */
typedef struct saved_link {
    uint64_t departure, aboard;
} saved_link;

typedef struct saved_car {
    uint32_t lane;
    float front, speed, held_seconds;
} saved_car;

typedef struct walk_state {
    LIST(walk_totals) totals; /* One item, or none if there was no walk. */
    LIST(level_plot) plots;   /* None if the levels lay in one column, as the totals describe. */
    LIST(saved_walker) walkers;
    LIST(uint32_t) line_lengths; /* One length for each site. */
    LIST(saved_link) links;
    connectors_state connectors;
    LIST(double) lanes_due;
    LIST(saved_car) cars;
    LIST(float) car_turns; /* One for each car, or none in an older snapshot. */
    delay_state delays;
} walk_state;

/* Saving and restoring return false if memory ran out. */
bool walk_save(const throng_walk *walk, arena *arena, walk_state *state);
/* Whether everything in the state is in range, for walkers below `rows`. */
bool walk_state_is_valid(const walk_state *state, size_t rows);
/* Gives a new walk a saved state. `sites` has the new number of each old site, or THRONG_NONE.
 * Those who are not on the new floor are left out. */
bool walk_restore(throng_walk *walk, const walk_state *state, const uint32_t *sites);

#endif
