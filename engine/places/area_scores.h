/* What an area is worth to an agent whose action chooses by a formula. As elsewhere in a search,
 * lower is better, so these give the formula's value negated. They are finite. */
#ifndef PLACES_AREA_SCORES_H
#define PLACES_AREA_SCORES_H

#include "decide/mind.h"
#include "places/places.h"

/* The queue if the formula reads that; otherwise the crowding if it reads that; otherwise 0. */
double scored_load(const places *places, uint32_t action, uint32_t area);
double formula_score(const places *places, uint32_t row, uint32_t action, uint32_t area);
/* No area within the box, whose scored_load is at least this, has a lower score. */
double least_formula_score(const places *places, uint32_t row, uint32_t action, box within,
                           double least_load);

static inline bool score_reads(const action *action, area_value value) {
    return action->scored_values >> value & 1;
}

#endif
