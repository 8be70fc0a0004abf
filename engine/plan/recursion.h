/* Recursive tasks that must end, as those of HDDL must. */
#ifndef PLAN_RECURSION_H
#define PLAN_RECURSION_H

#include "plan/solver.h"

/* Searches for a way through a cyclic task that is `by_search`, and through as much of what follows
 * it in `parent` as that search can take. Look-ahead goes on from `*at`. */
outcome search_recursion(solver *solver, position *at, uint32_t task, uint32_t parent);

#endif
