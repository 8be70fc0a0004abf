/* The areas that each agent avoids for a while, because the host has failed them for it. */
#ifndef PLACES_FAILED_AREAS_H
#define PLACES_FAILED_AREAS_H

#include "places/places.h"

/* Room for this many more. False if memory ran out. */
bool places_reserve_failures(places *places, size_t count);
void places_fail_area(places *places, failed_area failure);
/* Whether a failure still counts. */
bool places_is_avoided(const places *places, const failed_area *failure);
/* With THRONG_NONE for the area: whether the agent avoids any. */
bool places_find_failure(const places *places, uint32_t row, uint32_t area);

static inline bool has_failed_areas(const places *places) {
    return places->failures.last_tick > places->tick;
}

static inline bool avoids_area(const places *places, uint32_t row, uint32_t area) {
    return has_failed_areas(places) && places_find_failure(places, row, area);
}

#endif
