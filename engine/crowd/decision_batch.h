/* Works out the next few costly decisions in parallel, ahead of their turns. Whether one is then
 * used or not, and so how many there are, shows in no result. */
#ifndef CROWD_DECISION_BATCH_H
#define CROWD_DECISION_BATCH_H

#include "crowd/crowd.h"

enum { MOST_BATCHED_DECISIONS = 64 };

/* Item N uses the solver and the state of worker N, on whichever thread, and its answer stays in
 * that solver. Set `crowd`, and leave `count` at 0. */
typedef struct decision_batch {
    crowd *crowd;
    size_t count;
    pending_decision *items[MOST_BATCHED_DECISIONS];
    move moves[MOST_BATCHED_DECISIONS];
} decision_batch;

/* The answer for an item of the queue, which starts a new batch unless it is in this one. Null if
 * memory ran out. */
const answer *batch_answer(decision_batch *batch, pending_decision *pending);

#endif
