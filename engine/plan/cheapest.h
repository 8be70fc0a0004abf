/* Checks a generated task's methods against a search for its cheapest plan. */
#ifndef PLAN_CHEAPEST_H
#define PLAN_CHEAPEST_H

#include "plan/solver.h"

/* Finds a plan that costs less than the one that the task's methods lead to from the imagined
 * state. `cheaper` has no steps if there is none, or if finding it would take too much work. */
outcome find_cheaper_plan(solver *solver, uint32_t task, search_answer *cheaper);

#endif
