/* Who gets a place at an area, and when: capacity, flow limits, groups and batches. */
#ifndef PLACES_ADMISSION_H
#define PLACES_ADMISSION_H

#include "crowd/durations.h"
#include "crowd/formulas.h"
#include "crowd/kept_progress.h"
#include "places/places.h"

/* One area's turn in a tick. It changes no other area, so that areas can take theirs at once. */
typedef struct area_turn {
    const places *places;
    uint32_t area;
    uint64_t salt;
    throng_visit *next_visit; /* The end of the visits that have been listed. */
} area_turn;

void places_move_claim(const places *places, uint32_t row, claim new_claim);

/* The ticks that a service takes, with `companions` in the group; NEVER if the host ends it. */
static inline uint32_t service_ticks(const places *places, uint32_t row, uint32_t companions,
                                     uint64_t random_bits) {
    const action *action = &places->domain->actions[visitor_at(places, row)->action];
    if (action->takes.distribution == THRONG_HOST)
        return NEVER;
    uint32_t left =
        action->keeps_progress
            ? kept_ticks(places->columns, row, visitor_at(places, row)->action, places_now(places))
            : 0;
    if (left > 0)
        return left;
    double seconds =
        service_seconds(places->domain, action, places->columns->words, row, random_bits);
    if (action->takes_formula)
        seconds += formula_seconds(places->crowd, visitor_at(places, row)->action, row);
    return round_ticks(seconds + action->per_member * companions, places->tick_seconds, 1,
                       random_bits);
}

static inline void end_service_after(const places *places, uint32_t row, uint32_t ticks) {
    uint32_t now = places_now(places);
    set_due(places->columns, row, ticks == NEVER ? NEVER : (now + ticks) & CLOCK_MASK, now);
}

/* `counts` are those of the agent's area. */
static inline void start_service(const places *places, headcounts *counts, uint32_t row,
                                 uint32_t ticks, bool takes_place) {
    visitor *visitor = visitor_at(places, row);
    counts->serving++;
    counts->served_lately++;
    counts->in_use += takes_place;
    if (claim_at(places, row) && places->venue->areas[visitor->area].keeps &&
        claimed_area(places, row) != visitor->area) {
        places_move_claim(places, row, (claim){visitor->area + 1, takes_place});
        takes_place = false;
    }
    if (places->has_waits && places->open_areas[visitor->action].is_wait)
        *visited_area_at(places, row) = 2 * visitor->area + 1;
    visitor->stage = IN_SERVICE;
    visitor->takes_place = takes_place;
    visitor->since = places_now(places);
    end_service_after(places, row, ticks);
}

static inline uint32_t places_wanted(const places *places, uint32_t area, uint32_t size) {
    uint32_t capacity = places->areas[area].capacity;
    return size == 1 || places->venue->areas[area].counts_groups ? 1
           : capacity                                            ? MIN(size, capacity)
                                                                 : size;
}

/* Whether a party of this size could be let in now, if nobody were ahead of it. */
static inline bool has_room(const places *places, uint32_t index, uint32_t size) {
    const area_state *area = &places->areas[index];
    return can_serve(area) && !area->is_held &&
           area->next_entry < (double)places->tick + 1 - 1e-9 &&
           (area->capacity == 0 ||
            (uint64_t)places->counts[index].in_use + places_wanted(places, index, size) <=
                area->capacity);
}

/* Whether a party that comes now has nobody to wait for. */
bool is_next(const places *places, uint32_t area, uint32_t priority, uint32_t size);
/* UINT32_MAX with no limit. */
uint32_t vacant_places(const places *places, uint32_t index);
/* Whether the area would turn away such a party, unless it were next. */
bool is_line_full(const places *places, uint32_t area);
/* Serves the party whose visits have just been listed. Returns what its service takes. */
uint32_t admit(const area_turn *turn, uint32_t size);
/* An agent that keeps a place needs no other. */
void seat_owner(const area_turn *turn, uint32_t row);

/* Each serves from the lines, in order among those who have reached the area, and lists the visits.
 * A batch then fills up with those who have yet to reach it. */
void admit_from_lines(area_turn *turn);
void admit_batch(area_turn *turn, const uint64_t *globals);
/* Serves up to `most` from the line of a vehicle's door, and returns how many. `visits` must have
 * room for the whole line. */
uint32_t places_serve_door(places *places, uint32_t area, uint32_t most);
/* The first tick after this one in which the area may serve its line, if nothing else changes. */
uint64_t next_admission(const places *places, uint32_t area);

static inline bool has_reached_area(const places *places, uint32_t row) {
    return !places->distances.has_reached ||
           places->distances.has_reached(places->distances.context, row);
}

static inline throng_visit visit_of(const places *places, uint32_t row, uint32_t area,
                                    uint32_t flags) {
    return (throng_visit){agent_id(row, places->columns->numbers[row]), area, flags};
}

static inline void list_visit(area_turn *turn, uint32_t row, uint32_t flags) {
    *turn->next_visit++ = visit_of(turn->places, row, turn->area, flags);
}

static inline uint32_t visit_row(const throng_visit *visit) {
    return (uint32_t)visit->agent - 1;
}

/* Starts to fetch what start_service will need. */
static inline __attribute__((always_inline)) void prefetch_for_service(const places *places,
                                                                       uint32_t row) {
    __builtin_prefetch(visitor_at(places, row), 1);
    __builtin_prefetch(&visitor_at(places, row)->since + 1, 1);
    if (places->has_waits)
        __builtin_prefetch(visited_area_at(places, row), 1);
    __builtin_prefetch(&places->columns->numbers[row]);
    __builtin_prefetch(&places->columns->due[row], 1);
}

static inline uint64_t service_salt(const places *places) {
    return salt_for(places->seed, FOR_SERVICE, places->tick);
}

/* What a visit adds to the digest. */
static inline uint64_t visit_hash(const places *places, uint64_t salt, throng_visit visit) {
    return draw(salt, key_at(places->columns, visit_row(&visit))) *
           (((uint64_t)visit.area << 8) + visit.flags);
}

#endif
