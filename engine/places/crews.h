/* Crews. An agent joins one as it sets out, and the members are linked in a ring through their
 * rows. A crew that still lacks members has a record, by which others find it. An area has at most
 * one such crew for each action. Crews change on one thread. */
#ifndef PLACES_CREWS_H
#define PLACES_CREWS_H

#include "places/places.h"

/* Links are one more than the number of a record, or 0. */
typedef struct partial_crew {
    uint32_t row, size, area, action;
    uint32_t next; /* Among those of its area, or among the unused. */
} partial_crew;

/* One more than the row of the next member, or 0 for an agent that is in no crew. */
static inline uint32_t *crew_mate_at(const places *places, uint32_t row) {
    return (uint32_t *)places->columns->attached[SLOT_CREW_MATES].items + row;
}

/* Loops over every member of an agent's crew, starting with that agent. */
#define FOR_CREW(member, places, row)                                                              \
    for (uint32_t member = (row); (member) != THRONG_NONE;                                         \
         (member) = *crew_mate_at(places, member) - 1 == (row)                                     \
                        ? THRONG_NONE                                                              \
                        : *crew_mate_at(places, member) - 1)

static inline bool needs_crew(const places *places, uint32_t row) {
    return places->venue->has_crews &&
           places->domain->actions[visitor_at(places, row)->action].crew > 1;
}

static inline partial_crew *partial_crew_at(const places *places, uint32_t link) {
    return link == 0 ? NULL : &places->crews.partial.items[link - 1];
}

/* Null if there is none. */
partial_crew *places_partial_crew(const places *places, uint32_t area, uint32_t action);
/* Room for this many crews to be started. False if memory ran out. */
bool places_reserve_crews(places *places, size_t count);
/* Adds the agent to the area's partial crew, or starts one and reserves the goods for all of it. */
void places_join_crew(places *places, uint32_t row, uint32_t area, uint32_t action);
/* Takes in a ring that a migration has kept. */
void places_adopt_crew(places *places, uint32_t row, uint32_t size);
/* Breaks up the crew that the agent is in, and frees its goods. */
void places_disband(places *places, uint32_t row);
/* Whether the agent's crew is complete, and all of it is in line. */
bool places_is_crew_gathered(const places *places, uint32_t row);

/* Whether an agent in line waits for the rest of its crew, and so is in nobody's way. */
static inline bool awaits_crew(const places *places, uint32_t row) {
    return needs_crew(places, row) && !places_is_crew_gathered(places, row);
}

#endif
