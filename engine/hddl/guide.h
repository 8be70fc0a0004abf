/* The orders in which a search can try its options. Each is complete, and each solves problems on
 * which the others are lost. */
#ifndef HIERARCHY_GUIDE_H
#define HIERARCHY_GUIDE_H

#include "hddl/situation.h"

typedef enum strategy {
    DEPTH_FIRST,
    FEWEST_RECURSIONS, /* A job's rank is how often recursion was chosen on the way to it. */
    NEAREST_GOAL,      /* Its rank is how much of the goal and of the network is left. */
    SHUFFLED,          /* Depth first, with rules and matches in a seeded order. */
    STRATEGY_COUNT
} strategy;

typedef struct guide {
    situation *situation;
    strategy strategy;
    uint64_t seed, draws;
    VECTOR(struct subgoal) subgoals; /* Only for NEAREST_GOAL. */
} guide;

guide guide_for(situation *s, strategy strategy, uint64_t seed);

/* Which of the task's rules to try as the `option`th, from the current state. */
uint32_t guide_rule(const guide *g, const operation *task, uint32_t option);
/* What trying the task's rules from `option` on adds to the rank of having tried the one before. */
uint32_t guide_rank_increase(const guide *g, const operation *task, uint32_t option);
/* Whether to leave a match until after those that follow it. */
bool guide_defers(guide *g);

/* The part of a rank that is due to the current state. */
uint32_t guide_unmet(const guide *g);
/* The rank of starting one of the network's own tasks in the current state. */
uint32_t guide_rank_at(const guide *g, const pddl_atom *network_task, uint32_t rank);

#endif
