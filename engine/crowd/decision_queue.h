/* Costly decisions, which take turns within a budget of work for each tick. */
#ifndef CROWD_DECISION_QUEUE_H
#define CROWD_DECISION_QUEUE_H

#include "plan/solver.h"

typedef struct pending_decision {
    uint64_t question; /* A hash of all that its decision depends on. */
    uint64_t since;
    uint32_t row, number;
} pending_decision;

/* Costly decisions, and the agents that wait for them. */
typedef struct decision_queue {
    VECTOR(pending_decision) queue; /* Oldest first. */
    bool is_stale;                  /* Some pending decision may be out of date. */
    size_t first_asker; /* Where this tick's entries start, while they are being admitted. */
    bool admitting;
    int64_t budget, balance;
    table answers; /* The decisions made in this tick. */
    VECTOR(pick) picks;
} decision_queue;

struct crowd;

/* These admit decisions left over from earlier ticks, and then this tick's. */
void crowd_open_decisions(struct crowd *crowd);
void crowd_refresh_decisions(struct crowd *crowd);
bool crowd_think(struct crowd *crowd);
bool crowd_admit_askers(struct crowd *crowd);
/* find_moves.c: the agent's order of methods, for a decision that it asked for in `tick`. */
method_order crowd_method_order(const struct crowd *crowd, uint32_t worker, uint32_t row,
                                uint64_t tick);
/* A hash of all that a stuck or thinking agent's decision depends on, but for the globals. */
uint64_t crowd_question(const struct crowd *crowd, uint32_t row);

#endif
