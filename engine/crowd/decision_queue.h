/* Costly decisions, which take turns within a budget of work for each tick. */
#ifndef CROWD_DECISION_QUEUE_H
#define CROWD_DECISION_QUEUE_H

#include "crowd/answers.h"

/* Costly decisions, and the agents that wait for them. */
typedef struct decision_queue {
    /* Oldest first, and empty if nobody waits. One that has been served has THRONG_NONE as its row,
     * until enough of those are worth dropping. */
    VECTOR(pending_decision) queue;
    size_t first, served_count; /* All before `first` have been served. */
    /* Chains of the waiting decisions, by question. Each number is one more than an index. */
    VECTOR(uint32_t) buckets, links;
    bool is_stale;      /* Some pending decision may be out of date. */
    size_t first_asker; /* Where this tick's entries start, while they are being admitted. */
    bool admitting;
    int64_t budget, balance;
    answers answers;
} decision_queue;

struct crowd;

void decisions_release(decision_queue *decisions, memory *memory);
/* Copies those that still wait to `waiting`, which may be the queue itself. Returns how many. */
size_t decisions_list_waiting(const decision_queue *decisions, pending_decision *waiting);

/* These admit decisions left over from earlier ticks, and then this tick's. */
void crowd_open_decisions(struct crowd *crowd);
void crowd_refresh_decisions(struct crowd *crowd);
bool crowd_think(struct crowd *crowd);
bool crowd_admit_askers(struct crowd *crowd);

#endif
