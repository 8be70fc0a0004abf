/* Walking a host's batch of agents, with a status for each item. */
#ifndef WORLD_BATCH_H
#define WORLD_BATCH_H

#include "world/world.h"

typedef struct batch {
    const throng_world *world;
    const throng_agent *agents;
    const uint32_t *serials; /* If the agents must still be doing certain actions, */
    uint8_t *statuses;
    bool travelling; /* and be on their way to them. */
    size_t stale;
} batch;

/* The row of one item, or THRONG_NONE if it is stale. */
static inline uint32_t take_row(batch *batch, size_t i) {
    const throng_world *world = batch->world;
    uint32_t row = row_of(&world->crowd.columns, batch->agents[i]);
    if (row != THRONG_NONE &&
        ((batch->serials && !crowd_is_doing(&world->crowd, row, batch->serials[i])) ||
         (batch->travelling && visitor_at(&world->places, row)->stage != TRAVELLING)))
        row = THRONG_NONE;
    batch->stale += row == THRONG_NONE;
    if (batch->statuses)
        batch->statuses[i] = row == THRONG_NONE ? THRONG_STALE : THRONG_OK;
    return row;
}

/* Within the loop, `item` is the place in the batch. */
#define FOR_LIVE_ROWS(row, batch, count)                                                           \
    for (size_t item = 0; item < (count); item++)                                                  \
        for (uint32_t row = take_row(batch, item); (row) != THRONG_NONE; (row) = THRONG_NONE)

static inline throng_status batch_status(const batch *batch, size_t count, throng_error *error) {
    return batch->stale == 0
               ? THRONG_OK
               : FAIL(error, THRONG_STALE, "%zu of %zu items were stale", batch->stale, count);
}

#endif
