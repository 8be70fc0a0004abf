/* Plans that single agents keep for themselves: always under max-horizon, and under profiles where
 * no two agents are alike. Like profiles they are only a cache, and may be dropped at any time. */
#ifndef PLAN_KEPT_H
#define PLAN_KEPT_H

#include "plan/moves.h"

/* Offsets into the pool. All zeros is no plan. */
typedef struct kept_plan {
    uint32_t next;     /* A list of frames that ends at the goal's, or at a 0. */
    uint32_t expected; /* A mask and a value for each word of globals; 0 if none was read. */
} kept_plan;

typedef struct plan_pool {
    uint32_t *words;
    size_t capacity;
    _Atomic size_t reserved;
} plan_pool;

/* The stretch of the pool that one worker is filling. */
typedef struct pool_share {
    size_t next, end;
} pool_share;

typedef enum keep_result { KEPT, POOL_IS_FULL, FRAMES_ARE_FULL } keep_result;

/* Keeps what follows the first action of the plan that `solver` has just made. A later decision
 * that was not cheap would have to wait its turn, so nothing is kept if one might not be. */
keep_result keep_plan(plan_pool *pool, pool_share *share, solver *solver, frames *frames,
                      uint64_t cheap_work, kept_plan *plan);

/* Finds the move of an agent at `cursor` that has a plan, or drops the plan and returns false. */
bool follow_plan(plan_pool *pool, frames *frames, uint32_t cursor, const uint64_t *globals,
                 kept_plan *plan, move *move);

size_t pool_live_words(const plan_pool *pool, const frames *frames, const kept_plan *plans,
                       size_t count);
/* Moves what is left of `plans` into a new pool, whose `capacity` is more than their live words.
 * Workers must then start new shares. */
bool pool_repack(plan_pool *pool, memory *memory, const frames *frames, size_t capacity,
                 kept_plan *plans, size_t count);

#endif
