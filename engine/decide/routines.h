/* Running a routine: the formula of an action or a method. Where a cycle runs on neighbouring rows,
 * a routine gathers what it needs of any agents, and then calls the same kernels. It works on its
 * own stack, so any thread may run one. */
#ifndef DECIDE_ROUTINES_H
#define DECIDE_ROUTINES_H

#include "decide/mind_bounds.h"

/* False if memory ran out. */
bool routines_init(minds *minds);

/* `values` gets one value for each of the rows, which must differ if the routine makes changes. A
 * routine that makes changes has no value, and takes null. */
void run_routine(const minds *minds, const crowd_view *crowd, const routine *routine,
                 const uint32_t *rows, size_t count, float *values);

/* Gives an action's score the area_value of one area, or bounds on that of several. */
typedef struct area_reader {
    bounds (*read)(const void *context, uint32_t value);
    const void *context;
    uint64_t salt; /* Sets this area's draws apart. */
} area_reader;

/* The value for one agent. `area` is null unless the routine is an action's score. */
float run_routine_at(const minds *minds, const crowd_view *crowd, const routine *routine,
                     uint32_t row, const area_reader *area);
/* Bounds on those values, rounded as they are. */
bounds bound_routine(const minds *minds, const crowd_view *crowd, const routine *routine,
                     uint32_t row, const area_reader *areas);

#endif
