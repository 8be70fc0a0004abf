/* Journeys added up by where they began, who made them and where they ended. */
#ifndef SYSTEMS_TRIPS_H
#define SYSTEMS_TRIPS_H

#include "systems/journey_totals.h"

/* What an agent was spawned as. Each is one more than its number, or 0 if there is none. */
typedef struct origin {
    uint32_t entry_plus_one, kind_plus_one;
} origin;

/* Snapshots hold this struct as it is. One with no journeys is a free place in a table. */
typedef struct trip {
    origin origin;
    uint32_t area, goal; /* One of these is THRONG_NONE. */
    journey_totals totals;
} trip;

/* A hash table. All zeros is an empty one. */
typedef struct trip_table {
    trip *items;
    size_t count, capacity;
} trip_table;

static inline bool has_room_for_trip(const trip_table *table) {
    return 2 * table->count < table->capacity;
}

/* Leaves room for one more. False if memory ran out. */
bool make_room_for_trip(trip_table *table, memory *memory);
void add_trip(trip_table *table, const trip *added);

#endif
