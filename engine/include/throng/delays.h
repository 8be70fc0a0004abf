/* The time that each agent has lost so far. docs/results.md says what counts as delay. */
#ifndef THRONG_DELAYS_H
#define THRONG_DELAYS_H

#include "throng/world.h"

typedef struct throng_delay {
    double seconds;      /* Lost on its present journey, with any wait that is still going on. */
    uint64_t first_tick; /* Of that journey. A new goal starts a new journey, with no delay. */
    uint32_t row;        /* As in inspect.h. THRONG_NONE for a stale id, whose delay is 0. */
    uint32_t reserved[3];
} throng_delay;

/* The world must have `times_journeys`. An agent that left in the last tick can still be read, and
 * has the delay that went into its goal's results. A walker's delay is an estimate, which may fall
 * a little as it sets out for another area. */
THRONG_API throng_status throng_get_delays(const throng_world *world, const throng_agent *agents,
                                           size_t count, throng_delay *delays, throng_error *error);

#endif
