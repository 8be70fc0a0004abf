#include "places/places.h"

#include <string.h>

static bool attach_columns(places *places) {
    bool keeps = false;
    for (uint32_t area = 0; area < places->venue->site_count; area++)
        keeps |= places->venue->sites[area].keeps;
    return columns_attach(places->columns, SLOT_VISITORS, sizeof(visitor), 0) &&
           columns_attach(places->columns, SLOT_ALARMS, sizeof(uint32_t), 0xFF) &&
           columns_attach(places->columns, SLOT_LINKS, sizeof(link), 0xFF) &&
           (!keeps || columns_attach(places->columns, SLOT_CLAIMS, sizeof(claim), 0));
}

static bool init_offers(places *places) {
    const venue *venue = places->venue;
    uint32_t *areas = ARENA_NEW(&places->arena, uint32_t, venue->site_list_length);
    double *sums = ARENA_NEW(&places->arena, double, venue->site_list_length);
    places->offers = ARENA_NEW(&places->arena, offers, places->domain->action_count);
    if (!areas || !sums || !places->offers)
        return false;
    for (uint32_t action = 0; action < places->domain->action_count; action++)
        places->offers[action] =
            (offers){areas + venue->sites_of[action].first, sums + venue->sites_of[action].first, 0,
                     is_wait(&places->domain->actions[action])};
    return true;
}

static bool init_stewards(places *places) {
    memory *memory = places->arena.memory;
    places->stewards = memory_zeroed(memory, places->team->size, sizeof *places->stewards);
    for (uint32_t worker = 0; places->stewards && worker < places->team->size; worker++)
        if (!(places->stewards[worker].counts =
                  memory_zeroed(memory, places->venue->site_count, sizeof(headcounts))))
            return false;
    places->counts = places->stewards ? places->stewards[0].counts : NULL;
    return places->counts;
}

bool places_init(places *places) {
    const venue *venue = places->venue;
    places->areas = ARENA_NEW(&places->arena, area, venue->site_count);
    places->lines = ARENA_NEW(&places->arena, line, venue->line_count);
    if (!places->areas || !places->lines || !init_offers(places) || !init_stewards(places))
        return false;
    memset(places->lines, 0xFF, venue->line_count * sizeof *places->lines);
    for (uint32_t area = 0; area < venue->site_count; area++) {
        places_set_open(places, area, !venue->sites[area].starts_closed);
        places_set_capacity(places, area, venue->sites[area].capacity);
    }
    places->offers_are_stale = true;
    return attach_columns(places);
}

void places_release(places *places) {
    memory *memory = places->arena.memory;
    for (uint32_t worker = 0; places->stewards && worker < places->team->size; worker++)
        memory_release(memory, places->stewards[worker].counts);
    void *blocks[] = {places->stewards,       places->chosen.items, places->visits.items,
                      places->deferred.items, places->marks.items,  places->soonest.items,
                      places->ringing.items};
    for (size_t i = 0; i < LENGTH(blocks); i++)
        memory_release(memory, blocks[i]);
    arena_release(&places->arena);
}

static void update_freedom(places *places, uint32_t index) {
    const site *site = &places->venue->sites[index];
    area *area = &places->areas[index];
    area->is_free = area->open && area->capacity == 0 && site->entry_gap == 0 &&
                    site->batch_least == 0 && !site->keeps && !site->times_groups;
    area->lets_wait_on = area->open && site->batch_least == 0 && !site->keeps;
}

void places_set_open(places *places, uint32_t area, bool open) {
    places->offers_are_stale |= places->areas[area].open != open;
    places->areas[area].open = open;
    update_freedom(places, area);
}

void places_set_capacity(places *places, uint32_t area, uint32_t capacity) {
    places->areas[area].capacity = capacity;
    update_freedom(places, area);
}

static void list_offers(places *places, uint32_t action, bool open) {
    const venue *venue = places->venue;
    offers *offers = &places->offers[action];
    double sum = 0;
    offers->count = 0;
    FOR_RANGE(i, venue->sites_of[action]) {
        uint32_t area = venue->site_lists[i];
        if (open ? !places->areas[area].open : !venue->sites[area].waits_when_closed)
            continue;
        offers->areas[offers->count] = area;
        offers->weight_sums[offers->count++] = sum += venue->sites[area].weight;
    }
}

void places_refresh_offers(places *places) {
    for (uint32_t action = 0; action < places->domain->action_count; action++) {
        list_offers(places, action, true);
        if (places->offers[action].count == 0)
            list_offers(places, action, false);
    }
    places->offers_are_stale = false;
}

void places_merge_counts(places *places) {
    for (steward *steward = places->stewards + 1; steward < places->stewards + places->team->size;
         steward++) {
        for (uint32_t area = 0; steward->has_counts && area < places->venue->site_count; area++) {
            headcounts *total = &places->counts[area], *own = &steward->counts[area];
            total->travelling += own->travelling;
            total->serving += own->serving;
            total->in_use += own->in_use;
            total->served_lately += own->served_lately;
            *own = (headcounts){0};
        }
        steward->has_counts = false;
    }
}

uint64_t places_digest(const places *places) {
    uint64_t digest = 0;
    for (uint32_t worker = 0; places->stewards && worker < places->team->size; worker++)
        digest += places->stewards[worker].digest;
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
        deferred += places->stewards[worker].deferred;
        places->stewards[worker].deferred = 0;
    }
    return deferred;
}
