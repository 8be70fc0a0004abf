/* Joins the agents' minds to the crowd. Each phase of the tick here does nothing unless the
 * scenario has a mind and a cycle is due. */
#ifndef SYSTEMS_MINDS_H
#define SYSTEMS_MINDS_H

#include "systems/world.h"

/* minds.c. Those that return a bool give false if memory ran out, and may be called again. */
bool reserve_minds(throng_world *world);
bool run_minds(throng_world *world);
bool obey_minds(throng_world *world);
crowd_view view_of(const crowd *crowd);
/* What the attributes and choices add to the digest. */
uint64_t minds_digest(const throng_world *world);

static inline bool is_cycle_due(const throng_world *world) {
    return world->minds.mind && world->crowd.tick % world->minds.mind->cycle_ticks == 0;
}

/* One thread's part in a cycle. */
typedef struct cycle_worker {
    /* The choices are shared among these, whose memories last until frames are renumbered. */
    alignas(CACHE_LINE) redirection redirections[4];
    uint32_t worker;
    bool is_alone; /* No other thread is at work. */
} cycle_worker;

static inline cycle_worker *take_worker(const minds *minds, uint32_t worker, bool is_alone) {
    cycle_worker *own = &minds->cycle_workers[worker];
    own->worker = worker;
    own->is_alone = is_alone;
    return own;
}

/* minds_moves.c: takes in what this tick's moves have done. Gives false if memory ran out. */
bool follow_moves(throng_world *world);

/* intentions.c: gives their goals to those who are not doing as they have chosen. Those that return
 * a bool give false if memory ran out. */
bool prepare_orders(throng_world *world);
/* Blocks may go at once. This marks as undecided those who need a thread alone, or more room. */
void give_goals_in_block(throng_world *world, cycle_worker *own, const mind_block *block);
/* Sees to a block's undecided agents, and leaves some marked only if memory ran out. */
void give_goals_to_undecided(throng_world *world, cycle_worker *own, const mind_block *block);
/* In a tick with no cycle, holds to their last choice those who are about to start on something.
 * Those who have just reached a chosen goal are marked as undecided, for the second call. */
bool keep_to_choices(throng_world *world);
void handle_returners(throng_world *world, cycle_worker *own, const mind_block *block);

/* A desire for such a goal is followed without looking for a plan. */
static inline bool cannot_fail(const crowd *crowd, uint32_t goal) {
    return crowd->domain->goals[goal].sure && !crowd->has_closed && crowd->bar_words.count == 0;
}

typedef enum plan_outlook { HAS_PLAN, HAS_NO_PLAN, NOT_KNOWN } plan_outlook;

/* desire_plans.c: whether the agent could reach the goal, which leaves it at what it is doing.
 * NOT_KNOWN means that this needs a thread alone or, if it has one, that memory ran out. */
plan_outlook find_plan_outlook(throng_world *world, const cycle_worker *own, uint32_t row,
                               uint32_t goal);
/* Forgets all failures if there are too many for a crowd of this size. */
void limit_failures(minds *minds, size_t population);
bool add_failure(minds *minds, uint64_t hash);

#endif
