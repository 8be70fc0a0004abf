/* The agents that would drop their work for a plan whose first action takes goods or a claim. */
#ifndef SYSTEMS_CONTENDERS_H
#define SYSTEMS_CONTENDERS_H

#include "throng/world.h"

/* How many agents may switch to an action in one tick, and how many have. */
typedef struct action_shares {
    uint64_t tick_plus_one, counted, taken;
    bool is_whole; /* There are no more than were counted. */
} action_shares;

/* All of this is for the tick under way. A lack of memory may stop that at `next_row`. */
typedef struct contenders {
    action_shares *shares; /* By action. */
    size_t next_row;
} contenders;

/* Whether the agent's own target for the action is closed, or lacks the goods. */
bool is_refused_by_target(const throng_world *world, uint32_t row, uint32_t action);
/* Whether the agent would have to find goods or a claim. The action may be THRONG_NONE. */
bool needs_share(const throng_world *world, uint32_t row, uint32_t action);
/* These two need a thread alone. */
bool is_share_left(throng_world *world, uint32_t action);
void take_share(throng_world *world, uint32_t action);

/* A phase of the tick, which follows crowd_switch_methods. False if memory ran out. */
bool admit_contenders(throng_world *world);

#endif
