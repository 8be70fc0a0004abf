#include "places/places.h"

#include <string.h>

static bool attach_columns(places *places) {
    bool keeps = false;
    for (uint32_t area = 0; area < places->venue->area_count; area++)
        keeps |= places->venue->areas[area].keeps;
    return columns_attach(places->columns, SLOT_VISITORS, sizeof(visitor), 0) &&
           columns_attach(places->columns, SLOT_ARRIVAL_TICKS, sizeof(uint32_t), 0xFF) &&
           columns_attach(places->columns, SLOT_QUEUE_NODES, sizeof(queue_node), 0xFF) &&
           (!keeps || columns_attach(places->columns, SLOT_CLAIMS, sizeof(claim), 0));
}

static bool init_workers(places *places) {
    memory *memory = places->arena.memory;
    places->workers = memory_zeroed(memory, places->team->size, sizeof *places->workers);
    for (uint32_t worker = 0; places->workers && worker < places->team->size; worker++)
        if (!(places->workers[worker].counts =
                  memory_zeroed(memory, places->venue->area_count, sizeof(headcounts))))
            return false;
    places->counts = places->workers ? places->workers[0].counts : NULL;
    return places->counts;
}

bool places_init(places *places) {
    const venue *venue = places->venue;
    places->areas = ARENA_NEW(&places->arena, area_state, venue->area_count);
    places->lines = ARENA_NEW(&places->arena, line, venue->line_count);
    if (!places->areas || !places->lines || !places_init_offers(places) || !init_workers(places))
        return false;
    memset(places->lines, 0xFF, venue->line_count * sizeof *places->lines);
    for (uint32_t area = 0; area < venue->area_count; area++) {
        places_set_open(places, area, !venue->areas[area].starts_closed);
        places_set_capacity(places, area, venue->areas[area].capacity);
        places->has_batches |= venue->areas[area].batch_least > 0;
    }
    return attach_columns(places);
}

void places_release(places *places) {
    memory *memory = places->arena.memory;
    for (uint32_t worker = 0; places->workers && worker < places->team->size; worker++)
        memory_release(memory, places->workers[worker].counts);
    void *blocks[] = {places->workers,        places->chosen.items, places->visits.items,
                      places->deferred.items, places->marks.items,  places->served_at.items,
                      places->soonest.items,  places->ringing.items};
    for (size_t i = 0; i < LENGTH(blocks); i++)
        memory_release(memory, blocks[i]);
    arena_release(&places->arena);
}

static void update_freedom(places *places, uint32_t index) {
    const area_def *def = &places->venue->areas[index];
    area_state *area = &places->areas[index];
    area->is_free = !is_limited(places, index) && !def->keeps && !def->times_groups;
    area->lets_wait_on = area->open && def->batch_least == 0 && !def->keeps;
}

void places_set_open(places *places, uint32_t area, bool open) {
    places->offers_are_stale |= places->areas[area].open != open;
    places->areas[area].open = open;
    update_freedom(places, area);
}

void places_set_capacity(places *places, uint32_t area, uint32_t capacity) {
    places->offers_are_stale |=
        (places->areas[area].capacity == THRONG_NO_ROOM) != (capacity == THRONG_NO_ROOM);
    places->areas[area].capacity = capacity;
    update_freedom(places, area);
}

static void merge_areas(void *context, size_t begin, size_t end, uint32_t worker) {
    (void)worker;
    const places *places = context;
    for (area_worker *area_worker = places->workers + 1;
         area_worker < places->workers + places->team->size; area_worker++) {
        for (size_t area = begin; area_worker->has_counts && area < end; area++) {
            headcounts *total = &places->counts[area], *own = &area_worker->counts[area];
            total->travelling += own->travelling;
            total->serving += own->serving;
            total->in_use += own->in_use;
            total->served_lately += own->served_lately;
            *own = (headcounts){0};
        }
    }
}

void places_merge_counts(places *places) {
    size_t counts = 0;
    for (uint32_t worker = 1; worker < places->team->size; worker++)
        counts += places->workers[worker].has_counts ? places->venue->area_count : 0;
    parallel_for(places->team, places->venue->area_count, counts, merge_areas, places);
    for (uint32_t worker = 1; worker < places->team->size; worker++)
        places->workers[worker].has_counts = false;
}

uint64_t places_digest(const places *places) {
    uint64_t digest = 0;
    for (uint32_t worker = 0; places->workers && worker < places->team->size; worker++)
        digest += places->workers[worker].digest;
    return digest;
}

void places_recount(places *places, uint32_t next_number) {
    size_t queued = 0;
    for (uint32_t row = 0; row < places->columns->used; row++) {
        const visitor *visitor = visitor_at(places, row);
        if (claimed_area(places, row) != THRONG_NONE)
            places->counts[claimed_area(places, row)].in_use += claim_at(places, row)->takes_place;
        if (visitor->stage == AT_LARGE)
            continue;
        headcounts *counts = &places->counts[visitor->area];
        counts->travelling += visitor->stage == TRAVELLING;
        counts->serving += visitor->stage == IN_SERVICE;
        counts->in_use += visitor->takes_place;
        if (visitor->stage == IN_QUEUE)
            places->deferred.items[queued++] =
                (keyed){(uint64_t)~ticks_since(places, visitor->since) << 32 |
                            seniority(places, row, next_number),
                        row, 0};
    }
    const keyed *sorted = sort_keyed(places->deferred.items, queued);
    for (size_t i = 0; i < queued; i++)
        places_join_line(places, sorted[i].row);
}

size_t places_take_deferred(places *places) {
    size_t deferred = 0;
    for (uint32_t worker = 0; worker < places->team->size; worker++) {
        deferred += places->workers[worker].deferred;
        places->workers[worker].deferred = 0;
    }
    return deferred;
}
