/* A world joins the layers below. tick.c runs them in order. */
#ifndef WORLD_WORLD_H
#define WORLD_WORLD_H

#include "world/arrivals.h"
#include "world/timers.h"

struct throng_world {
    memory memory;
    throng_scenario *scenario;
    const domain *domain;
    crowd crowd;
    timers timers;
    arrivals arrivals;

    size_t phase;      /* Above 0 only if a tick stopped part way. */
    uint64_t *globals; /* A state whose globals are as the next tick will see them. */
    uint64_t *scratch_state;
    throng_flip *flips;
    size_t flip_count;
    uint64_t flip_digest;
    uint64_t bar_ticks;

    /* The last answer of throng_why_stuck. */
    arena stuck_arena;
    VECTOR(throng_stuck) stuck_reasons;
};

/* Returns from a public call that would change a world in the middle of a tick. */
#define REQUIRE_BETWEEN_TICKS(error, world)                                                        \
    do {                                                                                           \
        REQUIRE(error, world);                                                                     \
        if ((world)->phase != 0)                                                                   \
            return REFUSE(error, "a tick is part done; call throng_tick to finish it");            \
    } while (0)

#endif
