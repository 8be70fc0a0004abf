/* Plans that single agents keep for themselves: always under max-horizon, and under profiles where
 * no two agents are alike. Like profiles they are only a cache, and may be dropped at any time. */
#ifndef PLAN_KEPT_H
#define PLAN_KEPT_H

#include "plan/moves.h"

/* Offsets into the pool, whose top bits name a space. All zeros is no plan. */
typedef struct kept_plan {
    uint32_t next;     /* A list of frames that ends at the goal's, or at a 0. */
    uint32_t expected; /* A mask and a value for each word of globals; 0 if none was read. */
} kept_plan;

enum { POOL_SPACE_SHIFT = 31, MOST_POOL_WORDS = INT32_MAX };

/* A stretch of the current space that is being filled. */
typedef struct pool_share {
    size_t next, end;
} pool_share;

/* New plans go into the current space. When that is full a fresh one takes over, and what is still
 * live in the old one is moved across, for a few agents in each tick. */
typedef struct plan_pool {
    uint32_t *spaces[2]; /* The old one is null once all its plans have moved. */
    size_t capacities[2];
    uint32_t current;
    pool_share moved; /* The room that is set aside for those plans. */
    size_t moved_rows;
    char gap[CACHE_LINE]; /* Keeps the writers of `reserved` off the line that readers need. */
    _Atomic size_t reserved;
} plan_pool;

static inline uint32_t *pool_words(const plan_pool *pool, uint32_t offset) {
    return pool->spaces[offset >> POOL_SPACE_SHIFT] + (offset & MOST_POOL_WORDS);
}

static inline size_t pool_capacity(const plan_pool *pool) {
    return pool->capacities[pool->current];
}

typedef enum keep_result { KEPT, POOL_IS_FULL, FRAMES_ARE_FULL } keep_result;

/* Keeps what follows the first action of the plan that `solver` has just made. A later decision
 * that was not cheap would have to wait its turn, so nothing is kept if one might not be. */
keep_result keep_plan(plan_pool *pool, pool_share *share, solver *solver, frames *frames,
                      uint64_t cheap_work, kept_plan *plan);

/* Finds the move of an agent at `cursor` that has a plan, or drops the plan and returns false. */
bool follow_plan(plan_pool *pool, frames *frames, uint32_t cursor, const uint64_t *globals,
                 kept_plan *plan, move *move);

/* About how many words `plans` need, going by a sample of them. */
size_t pool_live_words(const plan_pool *pool, const frames *frames, const kept_plan *plans,
                       size_t count);
/* Starts a fresh space, with `room_to_move` set aside for `plans`. Those that do not fit there will
 * be dropped. Workers must then start new shares. */
bool pool_renew(plan_pool *pool, memory *memory, const frames *frames, size_t capacity,
                size_t room_to_move, kept_plan *plans, size_t count);
/* Moves enough plans that the old space will be gone when the current one is half full. */
void pool_move_plans(plan_pool *pool, memory *memory, const frames *frames, kept_plan *plans,
                     size_t count);
void pool_release(plan_pool *pool, memory *memory);

#endif
