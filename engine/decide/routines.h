/* Running a routine: the formula of an action or a method. Where a cycle runs on neighbouring rows,
 * a routine gathers what it needs of any agents, and then calls the same kernels. It works on its
 * own stack, so any thread may run one. */
#ifndef DECIDE_ROUTINES_H
#define DECIDE_ROUTINES_H

#include "decide/minds.h"

/* False if memory ran out. */
bool routines_init(minds *minds);

/* `values` gets one value for each of the rows, which must differ if the routine makes changes. A
 * routine that makes changes has no value, and takes null. */
void run_routine(const minds *minds, const crowd_view *crowd, const routine *routine,
                 const uint32_t *rows, size_t count, float *values);

#endif
