/* The agents' targets, and how many agents have each area as one. */
#ifndef PLACES_HOLDERS_H
#define PLACES_HOLDERS_H

#include "places/places.h"

/* What a target names: a throng_target_kind in the top two bits, and below them an area's index, an
 * agent's row or the host's number. Zero is nothing. */
typedef uint32_t referent;

enum { REFERENT_KIND_SHIFT = 30 };

static inline referent referent_of(throng_target_kind kind, uint32_t number) {
    return (uint32_t)kind << REFERENT_KIND_SHIFT | number;
}

static inline throng_target_kind referent_kind(referent named) {
    return (throng_target_kind)(named >> REFERENT_KIND_SHIFT);
}

static inline uint32_t referent_number(referent named) {
    return named & THRONG_MAX_OBJECT;
}

static inline referent *target_at(const places *places, uint32_t row, uint32_t target) {
    return (referent *)places->columns->attached[SLOT_TARGETS + target].items + row;
}

/* What the agent's action is aimed at, or 0. */
static inline referent aim_of(const places *places, uint32_t row, uint32_t action) {
    uint32_t target = places->domain->actions[action].target;
    return target == THRONG_NONE ? 0 : *target_at(places, row, target);
}

/* The area at which an action that is aimed at this happens. */
static inline uint32_t area_of_referent(const places *places, referent named) {
    return referent_kind(named) == THRONG_AREA_TARGET ? referent_number(named)
                                                      : places->venue->anywhere;
}

/* The row of the agent that this one is on its way to, or THRONG_NONE. */
static inline uint32_t pursued_row(const places *places, uint32_t row) {
    const visitor *visitor = visitor_at(places, row);
    if (!places->has_aims || visitor->stage != TRAVELLING ||
        visitor->area != places->venue->anywhere)
        return THRONG_NONE;
    referent named = aim_of(places, row, visitor->action);
    return referent_kind(named) == THRONG_AGENT_TARGET ? referent_number(named) : THRONG_NONE;
}

static inline bool has_room_to_hold(const places *places, uint32_t area) {
    return places->holders[area] < places->venue->areas[area].holds;
}

/* Whether any of the agent's targets names this. */
bool places_has_referent(const places *places, uint32_t row, referent named);
/* Writes the column, and keeps the counts. It does not test `holds`, or touch the agent's facts. */
void places_write_target(places *places, uint32_t row, uint32_t target, referent named);
/* Counts an agent whose targets were written without that. */
void places_count_holder(places *places, uint32_t row);
/* Calls `let_go` for each agent that has the area as a target. It must make the agent let go. */
void places_for_holders(places *places, uint32_t area,
                        void let_go(void *context, uint32_t row, referent named), void *context);

#endif
