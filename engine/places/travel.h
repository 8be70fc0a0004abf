/* The parts of one agent's travel that every step needs, and which are therefore inline. */
#ifndef PLACES_TRAVEL_H
#define PLACES_TRAVEL_H

#include "crowd/durations.h"
#include "places/changes.h"
#include "places/places.h"

/* How far one who travels by the clock has got, if its area is at `to`. */
static inline vec places_position_towards(const places *places, uint32_t row, vec to) {
    const visitor *visitor = visitor_at(places, row);
    vec from = visitor->at;
    uint32_t whole = (*arrival_tick_at(places, row) - visitor->since) & CLOCK_MASK;
    if (!is_somewhere(from) || !is_somewhere(to) || whole == 0)
        return from;
    float done = (float)ticks_since(places, visitor->since) / (float)whole;
    return vec_along(from, vec_from(from, to), done);
}

/* pursuit.c. The first is for one who travels to no area. The second starts a leg from there. */
vec places_position_anywhere(const places *places, uint32_t row);
void places_mark_progress(const places *places, uint32_t row);
/* Sends on those who have come to the end of a leg, and have yet to reach their agent. */
void places_pursue(places *places);

static inline vec places_position(const places *places, uint32_t row) {
    const visitor *visitor = visitor_at(places, row);
    if (visitor->stage != TRAVELLING || places->travel_is_reported)
        return visitor->at;
    if (visitor->area == places->venue->anywhere)
        return places_position_anywhere(places, row);
    return places_position_towards(places, row, places->centres[visitor->area]);
}

static inline void report_change(const places *places, uint32_t row) {
    if (places->visit_hook.on_change)
        places->visit_hook.on_change(places->visit_hook.context, row);
}

/* The caller counts the agent as travelling, and then times its travel. */
static inline void places_head_for(const places *places, uint32_t row, uint32_t action,
                                   uint32_t area) {
    visitor *visitor = visitor_at(places, row);
    *visitor =
        (struct visitor){visitor->at, visitor->speed, area, .action = action, .stage = TRAVELLING};
    *visited_area_at(places, row) = 2 * area;
    if (places->tracks_visitors)
        places_note_visitor(places, row, area);
}

/* The ticks that the agent would take to its area, by the clock. */
static inline uint32_t places_travel_ticks(const places *places, uint32_t row, uint32_t least_ticks,
                                           uint64_t random_bits) {
    const visitor *visitor = visitor_at(places, row);
    vec centre = places->centres[visitor->area];
    if (!is_somewhere(centre))
        return least_ticks;
    double metres = distance_between(visitor->at, centre);
    return round_ticks(metres / visitor->speed, places->tick_seconds, least_ticks, random_bits);
}

static inline void places_end_travel(const places *places, area_worker *own, uint32_t row) {
    visitor *visitor = visitor_at(places, row);
    visitor->at = places_position(places, row);
    set_arrival_tick(places, row, NEVER);
    counts_to_change(places, own, visitor->area)->travelling--;
    clear_visit(places, row);
}

#endif
