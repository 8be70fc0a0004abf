/* Picking an area for an agent. */
#ifndef PLACES_CHOICE_H
#define PLACES_CHOICE_H

#include "places/places.h"

/* These two give THRONG_NONE if no area will do. */
uint32_t places_choose(const places *places, uint32_t row, uint32_t action, uint64_t random_bits);
/* As places_choose, but quicker among many areas, for one thread that makes a round's choices in
 * turn. If `turned_away` is above 0, it is the size of a party that needs an area whose line is not
 * full. */
uint32_t places_choose_in_turn(places *places, uint32_t row, uint32_t action, uint32_t turned_away,
                               uint64_t random_bits);
/* Given the area that was picked for an agent, returns the best that would take it through fewer
 * ticket gates unserved, or else the same. The two calls above do this themselves. */
uint32_t places_avoid_free_passes(const places *places, uint32_t row, uint32_t action,
                                  uint32_t turned_away, uint64_t random_bits, uint32_t area);
/* The least distance, or crowding, among the action's areas. */
double places_best_score(const places *places, uint32_t row, uint32_t action,
                         throng_area_rule rule);
/* Whether one on its way should choose again: because it is cut off from its area and can reach
 * another, or because another has become nearer or sooner, and scores under a `share` of its own.
 */
bool places_has_better_area(const places *places, uint32_t row, double share);

/* Whether the agent's kind would choose this area for the action of its visit. */
bool places_knows(const places *places, uint32_t row, uint32_t area);
double places_distance(const places *places, uint32_t row, uint32_t area);

#endif
