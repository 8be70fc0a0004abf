#include "systems/trips.h"

#include "base/assert.h"
#include "base/random.h"

enum { LEAST_CAPACITY = 16 };

static bool is_same_trip(const trip *a, const trip *b) {
    return a->origin.entry_plus_one == b->origin.entry_plus_one &&
           a->origin.kind_plus_one == b->origin.kind_plus_one && a->area == b->area &&
           a->goal == b->goal;
}

void add_trip(trip_table *table, const trip *added) {
    ASSERT(has_room_for_trip(table) && added->totals.count > 0, "a trip has journeys, and room");
    uint64_t hash = draw((uint64_t)added->origin.entry_plus_one << 32 | added->origin.kind_plus_one,
                         (uint64_t)added->area << 32 | added->goal);
    trip *own = &table->items[hash & (table->capacity - 1)];
    while (own->totals.count > 0 && !is_same_trip(own, added))
        own = &table->items[++hash & (table->capacity - 1)];
    if (own->totals.count > 0) {
        add_journey_totals(&own->totals, &added->totals);
        return;
    }
    *own = *added;
    table->count++;
}

bool make_room_for_trip(trip_table *table, memory *memory) {
    if (has_room_for_trip(table))
        return true;
    trip_table larger = {.capacity = MAX(2 * table->capacity, LEAST_CAPACITY)};
    if (!(larger.items = memory_zeroed(memory, larger.capacity, sizeof *larger.items)))
        return false;
    FOR_ARRAY(each, table->items, table->capacity)
        if (each->totals.count > 0)
            add_trip(&larger, each);
    memory_release(memory, table->items);
    *table = larger;
    return true;
}
