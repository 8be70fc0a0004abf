/* Changing places with a walker, where there is no room to go round. */
#ifndef WALK_SQUEEZING_H
#define WALK_SQUEEZING_H

#include "walk/walk.h"

/* Whether a body could stand where the walker in the slot `place` does. `own_slot` is the one that
 * it would leave, or THRONG_NONE. */
bool fits_in_place_of(const throng_walk *walk, float radius, uint32_t place, uint32_t own_slot);
/* Lets those who are stuck face to face before a landing get past each other. */
void squeeze_at_landings(throng_walk *walk);

#endif
