/* Changing areas' counts and arrivals from a pass by agent, and noting which areas have changed. */
#ifndef PLACES_CHANGES_H
#define PLACES_CHANGES_H

#include "places/places.h"

/* The first lists the words of `changed`, and returns how many they are. */
size_t places_list_changes(const places *places);
void places_take_pending_slot(const places *places, area_worker *own, uint32_t area);
/* A pass by agent comes between these two. */
bool places_reserve_pending(places *places);
void places_add_pending(places *places);

/* Safe on several threads at once, as is the next. An area's first change in a tick starts to fetch
 * what its turn will read. */
static inline __attribute__((always_inline)) void note_change(const places *places, uint32_t area) {
    uint64_t before = set_bit_in_pass(places->team, places->changed.bits, area);
    if (before & bit_mask(area))
        return;
    if (before == 0)
        set_bit_in_pass(places->team, places->changed.words, area / 64);
    /* In a shared pass, another worker may take the turn. */
    if (places->team->is_sharing || bit_get(places->unhindered, area))
        return;
    __builtin_prefetch(&places->areas[area]);
    __builtin_prefetch(&places->venue->areas[area]);
}

static inline pending_change *slot_for(const places *places, const area_worker *own,
                                       uint32_t area) {
    return &own->pending[area & (places->pending_slots - 1)];
}

static inline pending_change *pending_for(const places *places, area_worker *own, uint32_t area) {
    if (slot_for(places, own, area)->area_plus_one != area + 1)
        places_take_pending_slot(places, own, area);
    return slot_for(places, own, area);
}

static inline __attribute__((always_inline)) void
prefetch_counts(const places *places, const area_worker *own, uint32_t area) {
    __builtin_prefetch(
        places->team->is_sharing ? &slot_for(places, own, area)->counts : &places->counts[area], 1);
}

/* The counts to add to, outside a pass by area. Only a shared pass needs `own`. */
static inline headcounts *counts_to_change(const places *places, area_worker *own, uint32_t area) {
    if (!places->team->is_sharing) {
        note_change(places, area);
        return &places->counts[area];
    }
    return &pending_for(places, own, area)->counts;
}

static inline void hand_over_arrivals(const places *places, arrival_chain chain, uint32_t index) {
    area_state *area = &places->areas[index];
    queue_node_at(places, chain.first)->behind =
        swap_in_pass(places->team, &area->last_arrival, chain.last);
    add_in_pass(places->team, &area->arrival_count, chain.count);
}

/* Leaves an agent that has reached its area for the area to take in during its turn. The caller
 * adds it to `arrival_count`. */
static inline void join_arrivals(const places *places, area_worker *own, uint32_t row,
                                 uint32_t area) {
    if (!places->team->is_sharing) {
        hand_over_arrivals(places, (arrival_chain){row, row, 1}, area);
        note_change(places, area);
        return;
    }
    arrival_chain *chain = &pending_for(places, own, area)->arrivals;
    queue_node_at(places, row)->behind = chain->last;
    *chain = (arrival_chain){chain->count > 0 ? chain->first : row, row, chain->count + 1};
}

static inline void end_service(const places *places, area_worker *own, uint32_t row) {
    const visitor *visitor = visitor_at(places, row);
    headcounts *counts = counts_to_change(places, own, visitor->area);
    counts->serving--;
    counts->in_use -= visitor->takes_place;
    clear_visit(places, row);
}

#endif
