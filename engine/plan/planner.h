/* Profiles, max-horizon and min-horizon behind one call, and the memory that they share.
 *
 * Workers never allocate. One that runs short of anything stalls: it returns no more moves until
 * planner_make_room has run, between parallel phases. */
#ifndef PLAN_PLANNER_H
#define PLAN_PLANNER_H

#include "plan/compaction.h"
#include "plan/kept.h"
#include "plan/profiles.h"

#include <stdalign.h>

typedef enum stall { RUNNING, WANTS_SOLVER_ROOM, WANTS_FRAMES, WANTS_PROFILES, WANTS_POOL } stall;

typedef struct plan_worker {
    alignas(CACHE_LINE) solver *solver;
    pool_share share;
    stall stall;
    uint64_t misses;   /* Moves that did not come from the profile table. */
    uint64_t unstored; /* Moves that the table had no room for. */
} plan_worker;

typedef struct planner {
    const domain *domain;
    memory *memory;
    throng_planner approach;
    uint64_t cheap_work, work_limit;
    size_t cache_bytes;

    frames frames;
    compaction compaction;
    uint32_t live_frames; /* How many frames the last compaction kept. */
    uint32_t compactions; /* A cursor is good only until this changes. */
    profiles profiles;
    uint64_t evictions;
    plan_pool pool;
    uint64_t pool_reopens; /* While the misses number fewer than this, the pool takes no plans. */
    bool pool_is_closed;
    sparse_bits bar_words; /* The words of a situation's state that may hold bars. */

    plan_worker *workers;
    uint32_t worker_count;
} planner;

/* On failure, too, the caller releases the planner. */
bool planner_init(planner *planner, const domain *domain, memory *memory,
                  const throng_world_def *def, uint32_t worker_count);
void planner_release(planner *planner);

/* A cheap move. `kept` is where the agent keeps a plan, or null if agents have none yet. */
move planner_move(planner *planner, plan_worker *worker, uint32_t cursor,
                  const situation *situation, kept_plan *kept);

/* The move at `cursor` whatever it costs, up to the work limit, from the first worker's solver. Its
 * `next` is 0 if memory ran out. */
move planner_costly_move(planner *planner, uint32_t cursor, const situation *situation);

/* The same on any solver, and within a pass. If its `next` is 0, meet the shortage after the pass,
 * which returns false if memory ran out, and try again. */
move planner_try_costly(planner *planner, solver *solver, uint32_t cursor,
                        const situation *situation);
bool planner_meet_shortage(planner *planner, solver *solver);

/* Where a cheap decision at `cursor` would lead, with look-ahead under every approach. Its `next`
 * is 0 if the worker has stalled. `cursor` may also be a frame with READY_REVIEWS. */
move planner_try(planner *planner, plan_worker *worker, uint32_t cursor,
                 const situation *situation);

static inline bool planner_is_stalled(const planner *planner) {
    for (uint32_t i = 0; i < planner->worker_count; i++)
        if (planner->workers[i].stall != RUNNING)
            return true;
    return false;
}

bool planner_wants_kept_plans(const planner *planner);
/* These take every agent's cursor or kept plan, and return false if memory ran out. */
bool planner_make_room(planner *planner, kept_plan *kept, size_t count);
/* Drops unused frames, and evicts profiles, if it is time to. */
bool planner_tidy(planner *planner, uint32_t *cursors, kept_plan *kept, size_t count);
/* Makes sure that this many more frames can be interned. */
bool planner_reserve_frames(planner *planner, size_t more);
/* Answers one question between passes, on the first worker's solver, which grows as it needs to:
 * NEEDS_ROOM means that memory ran out. `completed` is an action to apply first, or THRONG_NONE. */
outcome planner_solve_one(planner *planner, const situation *situation, uint32_t completed,
                          position from, horizon horizon);

/* Asserts that the frames, the profiles and the pool are sound. Call it between passes. */
void planner_validate(const planner *planner);

uint64_t planner_misses(const planner *planner);
size_t planner_cache_bytes(const planner *planner);

#endif
