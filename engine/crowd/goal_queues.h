/* The goals that wait behind each agent's own.
 *
 * In the frames, each distinct queue would make new cursors. So each agent has a list of its own,
 * in a pool that all share, and its frames know only that it is to stay after its present goal. */
#ifndef CROWD_GOAL_QUEUES_H
#define CROWD_GOAL_QUEUES_H

#include "base/memory.h"
#include "throng/orders.h"

typedef struct queued_goal {
    uint32_t goal;
    uint32_t next; /* A queue is a ring, so its last item leads to its first. */
    uint16_t then;
    uint16_t
        then_before; /* That of the goal before this one, which holds if the queue is cleared. */
} queued_goal;

/* All zeros has no goals. */
typedef struct goal_queues {
    VECTOR(uint32_t) lasts;   /* By row, for as many as have needed it: its last item, or 0. */
    VECTOR(queued_goal) pool; /* Item 0 is not used. */
    uint32_t first_spare;     /* The items that are free make a list, which ends at 0. */
    uint32_t count;
    VECTOR(uint32_t) finished; /* Within a tick, the rows that are to start their next goal. */
} goal_queues;

static inline bool has_queued_goals(const goal_queues *queues, size_t row) {
    return row < queues->lasts.count && queues->lasts.items[row] != 0;
}

/* These two are for a queue that is not empty. */
static inline const queued_goal *last_queued(const goal_queues *queues, uint32_t row) {
    return &queues->pool.items[queues->lasts.items[row]];
}

static inline const queued_goal *first_queued(const goal_queues *queues, uint32_t row) {
    return &queues->pool.items[last_queued(queues, row)->next];
}

#define FOR_QUEUED_GOALS(item, queues, row)                                                        \
    for (const queued_goal *(item) = has_queued_goals(queues, row) ? first_queued(queues, row)     \
                                                                   : NULL;                         \
         (item);                                                                                   \
         (item) = (item) == last_queued(queues, row) ? NULL : &(queues)->pool.items[(item)->next])

/* Makes room for `more` goals, for agents below row `rows`. False if memory ran out. */
bool goal_queues_reserve(goal_queues *queues, memory *memory, size_t rows, size_t more);
void push_queued_goal(goal_queues *queues, uint32_t row, queued_goal added);
void pop_queued_goal(goal_queues *queues, uint32_t row);
void goal_queues_release(goal_queues *queues, memory *memory);

static inline void forget_queued_goals(goal_queues *queues, uint32_t row) {
    while (has_queued_goals(queues, row))
        pop_queued_goal(queues, row);
}

#endif
