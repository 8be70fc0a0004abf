/* How long agents take to reach their goals. Each worker keeps its own records, which are added up
 * when asked for. All their sums are of integers, so no result depends on who recorded what. */
#ifndef SYSTEMS_JOURNEYS_H
#define SYSTEMS_JOURNEYS_H

#include "crowd/crowd.h"
#include "places/places.h"
#include "systems/histogram.h"
#include "systems/trips.h"
#include "throng/results.h"

/* A snapshot stores each goal's totals, and each of its buckets that is not empty. */
typedef struct goal_journeys {
    uint64_t goal;
    journey_totals totals;
} goal_journeys;

typedef struct journey_bucket {
    uint32_t goal, bucket;
    uint64_t count;
} journey_bucket;

typedef struct journey_record {
    journey_totals totals;
    histogram times;
} journey_record;

typedef struct journey_worker {
    alignas(CACHE_LINE) journey_record **records; /* For each goal, or null. */
    line_supply supply;
    trip_table trips;
} journey_worker;

typedef struct journeys {
    journey_worker *workers; /* Null if journeys are not timed. */
    uint32_t worker_count;
    /* For each block of the news, how many of its journeys are recorded. It is empty unless a
     * tick's pass is under way. */
    VECTOR(uint16_t) progress;
    atomic_bool may_have_stuck; /* Some agent may be losing time by being stuck. */
} journeys;

/* These two give false if memory ran out. The second leaves the worker room for one journey. */
bool journeys_record(journeys *journeys, crowd *crowd, const places *places, uint64_t first_tick);
bool journeys_make_room(journey_worker *worker, memory *memory);
journey_record *journey_record_for(journey_worker *worker, uint32_t goal);

/* Adds up the workers' records of a goal. `times` must be zeroed, or left from an earlier call. */
journey_totals sum_journeys(const journeys *journeys, uint32_t goal, flat_histogram *times);
throng_journey_stats journeys_stats(const journeys *journeys, uint32_t goal, double tick_seconds);
/* The workers' trips, one after another, so that some may repeat. Null if memory ran out. */
trip *list_trips(const journeys *journeys, arena *arena, size_t *count);

static inline void start_journeys(const crowd *crowd, const uint32_t *rows, size_t count) {
    uint32_t *starts = crowd->columns.attached[SLOT_JOURNEYS].items;
    for (size_t i = 0; starts && i < count; i++)
        starts[rows[i]] = (uint32_t)crowd->tick;
    delay *delays = crowd->columns.attached[SLOT_DELAYS].items;
    for (size_t i = 0; delays && i < count; i++)
        delays[rows[i]] = (delay){0};
}

#endif
