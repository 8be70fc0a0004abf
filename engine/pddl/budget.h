/* The time and the memory that one solve may take. */
#ifndef PDDL_BUDGET_H
#define PDDL_BUDGET_H

#include "base/error.h"
#include "base/memory.h"
#include "throng/pddl.h"

typedef struct budget {
    memory memory; /* It fails at the limit, and points at the budget, which must not move. */
    throng_allocator host;
    size_t bytes, memory_limit;
    double time_limit, deadline;
    bool out_of_time, out_of_memory;
} budget;

void budget_start(budget *budget, const throng_allocator *host, const throng_pddl_solve_def *def);

/* Reads the clock, so ask once in a few thousand steps. THRONG_LIMIT once the time is up. */
throng_status budget_check(budget *budget, throng_error *error);

/* Returns `status`, or THRONG_LIMIT with its message if the budget was the cause. */
throng_status budget_explain(const budget *budget, throng_status status, throng_error *error);

#endif
