/* Puts a generated task's methods in order of what the whole of each would cost from here. */
#ifndef PLAN_COSTS_H
#define PLAN_COSTS_H

#include "plan/solver.h"

/* Replaces `*method` by the next dearer one, or by the cheapest if it is THRONG_NONE. There must be
 * one left. Methods that cost the same go in file order. */
outcome next_cheapest_method(solver *solver, uint32_t task, uint32_t *method);

#endif
