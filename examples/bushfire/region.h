/* One run of the bushfire. More residents make more towns, each with its own fires and shelters,
 * and all in one world. */
#ifndef BUSHFIRE_REGION_H
#define BUSHFIRE_REGION_H

#include "model.h"

typedef struct toll {
    uint64_t deaths[STATES]; /* By the state that they died in. */
    uint64_t entered[FATES];
    uint64_t outlasted, ticks, digest;
} toll;

typedef struct town {
    blaze blaze;
    float x, y;
    size_t population;
} town;

/* A resident's key is its place in `agents` and `states`. */
typedef struct region {
    model model;
    throng_world *world;
    size_t resident_count, town_count, fire_count;
    throng_agent *agents;
    uint8_t *states;
    town *towns;
    throng_hazard *fires; /* Of the towns where anyone is left. */
    toll toll;
} region;

/* The world stays the caller's. */
region open_region(const model *model, throng_world *world, size_t residents, uint64_t seed);
void close_region(region *region);
/* Returns whether there is more to come. */
bool tick_region(region *region, throng_events *events);

/* A whole run. `threads` is 0 for one a core. */
toll run_region(const model *model, throng_scenario *scenario, size_t residents, uint64_t seed,
                uint32_t threads);

#endif
