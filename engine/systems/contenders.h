/* The agents that would switch to a method whose first action takes goods or a claim. */
#ifndef SYSTEMS_CONTENDERS_H
#define SYSTEMS_CONTENDERS_H

#include "throng/world.h"

/* How many more agents may switch to an action in one tick. */
typedef struct action_shares {
    uint64_t tick_plus_one, left;
} action_shares;

/* All of this is for the tick under way. A lack of memory may stop that at `next_row`. */
typedef struct contenders {
    action_shares *shares; /* By action. */
    size_t count, next_row;
} contenders;

/* A phase of the tick, which follows crowd_switch_methods. False if memory ran out. */
bool admit_contenders(throng_world *world);

#endif
