/* One run of the bushfire. More residents make more towns, each with its own fires and shelters,
 * and all in one world. */
#ifndef BUSHFIRE_REGION_H
#define BUSHFIRE_REGION_H

#include "fires.h"

typedef enum state {
    UNAWARE,
    INDECISIVE,
    PREPARING_TO_DEFEND,
    DEFENDING,
    PREPARING_TO_ESCAPE,
    ESCAPING,
    STATES
} state;

typedef struct model {
    throng_scenario *scenario;
    settings settings;
} model;

typedef struct toll {
    uint64_t deaths[STATES]; /* By the state that they died in. */
    uint64_t entered[STATES];
    uint64_t sheltered, outlasted, ticks, digest;
} toll;

/* `changes` are "name=value" for its parameters. The caller releases the scenario. */
model load_model(const char *path, const char *const *changes, size_t change_count);

/* `threads` is 0 for one a core. */
toll run_region(const model *model, size_t residents, uint64_t seed, uint32_t threads);

#endif
