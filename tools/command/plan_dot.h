/* throng plan --dot: a plan's tree of tasks, in Graphviz's language. */
#ifndef COMMAND_PLAN_DOT_H
#define COMMAND_PLAN_DOT_H

#include "throng/pddl.h"
#include "throng/solver.h"

void draw_plan(const throng_scenario *scenario, const throng_plan *plan,
               const throng_plan_node *nodes, size_t count);
void draw_pddl_plan(const throng_pddl_plan *plan);

#endif
