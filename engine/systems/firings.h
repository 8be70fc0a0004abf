/* The events and vehicles in the order in which each last fired or arrived, as a linked list. It
 * has no effect on a run, so neither edits nor snapshots keep it. */
#ifndef SYSTEMS_FIRINGS_H
#define SYSTEMS_FIRINGS_H

#include "throng/firings.h"

typedef struct last_firing {
    throng_firing firing;
    struct last_firing *earlier, *later;
} last_firing;

typedef struct firings {
    last_firing *of_parts; /* By the number of a written event's first part. */
    last_firing *of_vehicles;
    last_firing *latest;
} firings;

/* Returns false if memory ran out. */
bool init_firings(throng_world *world);
/* Puts one of those in `of_parts` or `of_vehicles` at the head of the list. */
void note_firing(throng_world *world, last_firing *fired, uint64_t tick);

#endif
