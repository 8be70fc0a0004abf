/* Walking a host's batch of agents, with a status for each item. */
#ifndef WORLD_BATCH_H
#define WORLD_BATCH_H

#include "places/assignment.h"
#include "systems/world.h"

typedef struct batch {
    const throng_world *world;
    const throng_agent *agents;
    const uint32_t *serials; /* If not null, the agents must still be doing these actions. */
    uint8_t *statuses;
    bool travelling;      /* The agents must be on their way to those actions. */
    const uint64_t *word; /* A column of facts that the call will touch, or null. */
    size_t stale;
} batch;

enum { ITEMS_FETCHED_AHEAD = 24 };

/* A host's ids come in any order, so each costs several cache misses, which had better overlap. */
static inline __attribute__((always_inline)) void fetch_ahead(const batch *batch, size_t i) {
    const columns *columns = &batch->world->crowd.columns;
    uint32_t row = (uint32_t)batch->agents[i] - 1;
    if (row >= columns->used || row - (uint32_t)batch->agents[i - 1] < 8)
        return;
    __builtin_prefetch(&columns->numbers[row]);
    __builtin_prefetch(&columns->cursors[row]);
    __builtin_prefetch(batch->word ? (const void *)&batch->word[row] : &columns->due[row]);
    if (batch->serials)
        __builtin_prefetch(&columns->serials[row]);
}

/* The row of one item, or THRONG_NONE if it is stale. */
static inline uint32_t take_row(batch *batch, size_t i, size_t count) {
    const throng_world *world = batch->world;
    if (i + ITEMS_FETCHED_AHEAD < count)
        fetch_ahead(batch, i + ITEMS_FETCHED_AHEAD);
    uint32_t row = row_of(&world->crowd.columns, batch->agents[i]);
    if (row != THRONG_NONE &&
        ((batch->serials && !crowd_is_doing(&world->crowd, row, batch->serials[i])) ||
         (batch->travelling &&
          (!has_areas(world) || visitor_at(&world->places, row)->stage != TRAVELLING ||
           awaits_host(&world->places, row)))))
        row = THRONG_NONE;
    batch->stale += row == THRONG_NONE;
    if (batch->statuses)
        batch->statuses[i] = row == THRONG_NONE ? THRONG_STALE : THRONG_OK;
    return row;
}

/* For an item that proves stale after it has been taken. */
static inline void mark_stale(batch *batch, size_t i) {
    batch->stale++;
    if (batch->statuses)
        batch->statuses[i] = THRONG_STALE;
}

/* Within the loop, `item` is the index in the batch. */
#define FOR_LIVE_ROWS(row, batch, count)                                                           \
    for (size_t item = 0; item < (count); item++)                                                  \
        for (uint32_t row = take_row(batch, item, count); (row) != THRONG_NONE; (row) = THRONG_NONE)

static inline throng_status batch_status(const batch *batch, size_t count, throng_error *error) {
    return batch->stale == 0
               ? THRONG_OK
               : FAIL(error, THRONG_STALE, "%zu of %zu items were stale", batch->stale, count);
}

#endif
