/* Choosing by shortest queue or least crowding, for all of a tick's choosers at once.
 *
 * Such a load is the same for every agent. Choosing in turn would give one chooser to each of the
 * areas with the least load, and then to each of those that have the least after that. So the
 * choosers are dealt out in just such rounds, with no search for any one of them. */
#ifndef PLACES_LOADS_H
#define PLACES_LOADS_H

#include "places/places.h"

/* The loads of those of one action's areas that share a word of a bitmap. A load is the bits of a
 * float, which sort as it does, or UINT32_MAX for an area that is no candidate. */
typedef struct load_block {
    uint32_t loads[64];
    word_bits least_areas;
    uint32_t *least_load; /* In its action's `least_loads`. */
    uint32_t action;
} load_block;

typedef struct area_loads {
    range blocks;
    uint32_t *least_loads; /* For each block, padded to a multiple of 64. */

    uint32_t choosers; /* The parties that have yet to choose in this tick. */
    uint32_t *round;   /* The areas of the round under way. */
    uint32_t round_size, round_left, next;

    /* Scratch for starting a round. */
    uint64_t *least_blocks;
    word_bits *least_areas;
} area_loads;

/* How many services must end before one more agent has a place. */
static inline double ahead_of_newcomer(const places *places, uint32_t area) {
    const headcounts *counts = &places->counts[area];
    uint32_t capacity = place_count(&places->areas[area]);
    uint32_t coming = counts->travelling + places->areas[area].queue;
    if (capacity == 0)
        return places->areas[area].is_free ? 0 : coming;
    /* In integers this takes no branch, which would often be mispredicted. */
    return MAX(coming + counts->in_use + 1, capacity) - capacity;
}

static inline double crowding(const places *places, uint32_t area) {
    const headcounts *counts = &places->counts[area];
    uint32_t capacity = place_count(&places->areas[area]);
    double heads = (double)counts->travelling + places->areas[area].queue +
                   MAX(counts->serving, counts->in_use);
    double room = capacity ? capacity : places->venue->areas[area].square_metres;
    return (room > 0 ? heads / room : heads) +
           (places->distances.densities ? places->distances.densities[area] : 0);
}

/* The part of an area's score under a rule of queues or crowding. */
static inline double places_load(const places *places, uint32_t area, throng_area_rule rule) {
    return rule == THRONG_SHORTEST_QUEUE ? ahead_of_newcomer(places, area) : crowding(places, area);
}

/* Gives `loads` to each action that can have them. False if memory ran out. */
bool loads_init(places *places);
/* Notes the loads of the areas in these words. Safe on several threads at once, for different
 * words. */
void loads_refresh(const places *places, const word_bits *words, size_t count);
void loads_start_round(const places *places, area_loads *loads, uint64_t salt);

/* The area for the next party, which the caller counts as travelling before it calls again. */
static inline uint32_t loads_choose(const places *places, area_loads *loads, uint64_t salt) {
    if (loads->round_left == 0)
        loads_start_round(places, loads, salt);
    loads->round_left--;
    loads->next = loads->next + 1 == loads->round_size ? 0 : loads->next + 1;
    uint32_t area = loads->round[loads->next];
    if (--loads->choosers == 0)
        loads->round_size = 0; /* The end of the tick notes the last round's loads. */
    return area;
}

#endif
