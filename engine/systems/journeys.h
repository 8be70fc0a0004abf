/* How long agents take to reach their goals, as a histogram for each goal. */
#ifndef SYSTEMS_JOURNEYS_H
#define SYSTEMS_JOURNEYS_H

#include "crowd/crowd.h"
#include "places/places.h"
#include "throng/results.h"

/* Each doubling of time has 128 buckets, and times below 256 ticks have one each. */
enum { BUCKETS_A_DOUBLING = 128, JOURNEY_BUCKETS = 26 * BUCKETS_A_DOUBLING };

typedef struct journey_record {
    uint32_t goal, shortest, longest, unused;
    uint64_t count, ticks;
    uint64_t buckets[JOURNEY_BUCKETS];
    double delay_seconds;
    uint64_t delay_count; /* Less than `count` after a snapshot that held no delays. */
} journey_record;

typedef struct journeys {
    uint32_t *record_of; /* For each goal, or THRONG_NONE. Null if journeys are not timed. */
    VECTOR(journey_record) records;
    size_t next_index;   /* Where in the news to go on, if the last pass ran out of memory. */
    bool may_have_stuck; /* Some agent may be losing time by being stuck. */
} journeys;

/* False if memory ran out. */
bool journeys_record(journeys *journeys, const crowd *crowd, uint64_t first_tick);
throng_journey_stats journeys_stats(const journeys *journeys, uint32_t goal, double tick_seconds);

static inline void start_journeys(const crowd *crowd, const uint32_t *rows, size_t count) {
    uint32_t *starts = crowd->columns.attached[SLOT_JOURNEYS].items;
    for (size_t i = 0; starts && i < count; i++)
        starts[rows[i]] = (uint32_t)crowd->tick;
    delay *delays = crowd->columns.attached[SLOT_DELAYS].items;
    for (size_t i = 0; delays && i < count; i++)
        delays[rows[i]] = (delay){0};
}

#endif
