/* The processes that share a sweep. The first, the leader, owns the file and hands out the runs.
 * The build picks one of the ranks_*.c files. */
#ifndef SWEEP_RANKS_H
#define SWEEP_RANKS_H

#include "study.h"

typedef struct ranks {
    bool leads;
    size_t count;
    size_t on_this_machine;
} ranks;

/* Takes a worker's last outcome, and returns its next run, or NO_RUN once the worker is to stop. */
typedef size_t run_assigner(void *context, const outcome *last);

/* Every rank makes each of these calls, in the same order. */
exit_status join_ranks(ranks *self);
void leave_ranks(void);
uint64_t greatest_number(uint64_t own);
uint64_t sum_of_numbers(uint64_t own);

/* For the other ranks, one thread at a time: has the leader call its run_assigner. */
size_t ask_leader(const outcome *last, size_t bytes);

/* For the leader: answers until `workers` of the other ranks' workers have stopped. */
void serve_ranks(size_t workers, run_assigner *assign, void *context, outcome *room, size_t bytes);

#endif
