/* Changing places with a walker, where there is no room to go round. */
#ifndef WALK_LINKS_SQUEEZING_H
#define WALK_LINKS_SQUEEZING_H

#include "walk/walk.h"

/* Finds where a body could stand if the walker in the slot `place` were gone. */
bool find_room_in_place_of(const throng_walk *walk, float radius, uint32_t place, vec *at);
/* Lets those who are stuck face to face before a landing get past each other. */
void squeeze_at_landings(throng_walk *walk);
/* The same for those who are wedged in a passage that is just two bodies wide. */
void squeeze_in_passages(throng_walk *walk);

#endif
