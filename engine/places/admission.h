/* Who gets a place, and when: capacity, flow limits, groups and batches. All on one thread, except
 * for start_service at an area that is free. */
#ifndef PLACES_ADMISSION_H
#define PLACES_ADMISSION_H

#include "places/places.h"

/* Agents that are served together. Their visits end the list, from `first_visit` on. */
typedef struct party {
    uint32_t area, size;
    size_t first_visit;
} party;

/* The ticks that a service takes, with `companions` in the group; NEVER if the host ends it. */
uint32_t service_ticks(const places *places, uint32_t row, uint32_t companions,
                       uint64_t random_bits);
void start_service(places *places, headcounts *counts, uint32_t row, uint32_t ticks,
                   bool takes_place);

/* Whether a party of this size could be let in now, if nobody were ahead of it. */
bool has_room(const places *places, uint32_t area, uint32_t size);
/* Whether a party that comes now has nobody to wait for. */
bool is_next(const places *places, uint32_t area, uint32_t priority, uint32_t size);
/* UINT32_MAX with no limit. */
uint32_t vacant_places(const places *places, uint32_t index);
/* Whether the area would turn away such a party, unless it were next. */
bool is_line_full(const places *places, uint32_t area);
/* Serves the party whose visits have just been listed. Returns what its service takes. */
uint32_t admit(places *places, party party, uint64_t salt);

/* An agent that keeps a place needs no other. */
void seat_owner(places *places, uint32_t row, uint64_t salt);

/* Each serves from the lines, in order among those who have reached the area, and lists the visits.
 * A batch then fills up with those who have yet to reach it. */
void admit_from_lines(places *places, uint64_t salt);
void admit_batch(places *places, uint32_t area, const uint64_t *globals, uint64_t salt);

static inline bool has_reached_area(const places *places, uint32_t row) {
    return !places->distances.has_reached ||
           places->distances.has_reached(places->distances.context, row);
}

static inline void list_visit(places *places, uint32_t row, uint32_t area, uint32_t flags) {
    ASSERT(places->visits.count < places->visits.capacity, "places_receive made room");
    places->visits.items[places->visits.count++] =
        (throng_visit){agent_id(row, places->columns->numbers[row]), area, flags};
}

static inline uint32_t visit_row(const throng_visit *visit) {
    return (uint32_t)visit->agent - 1;
}

#endif
