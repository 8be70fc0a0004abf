/* A move is all that happens to an agent when it is due: one action ends and the next begins. It is
 * a pure function of the cursor and the situation, and it is what profiles share. */
#ifndef PLAN_MOVES_H
#define PLAN_MOVES_H

#include "plan/solver.h"
#include "throng/world.h"

/* Flags beyond the public ones. */
enum {
    MOVE_AGAIN = 1 << 15,  /* The agent needs another move in this same tick. */
    MOVE_ASKS = 1 << 14,   /* Its decision is a costly one. */
    MOVE_DELAYS = 1 << 13, /* It has come to a FRAME_DELAYED. */
    PUBLIC_FLAGS = MOVE_DELAYS - 1
};

typedef struct move {
    uint32_t next; /* The new cursor; 0 if there was no room to work it out. */
    uint32_t ended, begun;
    uint32_t flags;
} move;

/* The move at `cursor`. If the decision takes more than `work_limit`, it leads to a FRAME_ASKING
 * when `may_ask`, and otherwise to a FRAME_STUCK. */
move work_out_move(solver *solver, frames *frames, uint32_t cursor, const situation *situation,
                   horizon horizon, uint64_t work_limit, bool may_ask);

/* The move at a frame with READY_REVIEWS. If an earlier method leads to a plan within `work_limit`,
 * it has THRONG_REDIRECTED and leads to the cursor of an agent that is to switch. Its `begun` is
 * then the first action of that plan. */
move work_out_review(solver *solver, frames *frames, uint32_t review, const situation *situation,
                     horizon horizon, uint64_t work_limit);

/* A detour was to resume after `action`, which has broken; it must resume at it instead. Returns
 * the cursor to use in place of `start`, or 0 if there is no room. */
uint32_t resume_earlier(frames *frames, uint32_t start, uint32_t action);

/* The part of a move that starts what is at this frame: an action, or whatever follows a goal. */
move move_to(frames *frames, uint32_t number);

#endif
