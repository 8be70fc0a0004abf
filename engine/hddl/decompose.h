/* Solving a problem that has a task network. */
#ifndef HIERARCHY_DECOMPOSE_H
#define HIERARCHY_DECOMPOSE_H

#include "hddl/program.h"
#include "hddl/trace.h"
#include "pddl/export.h"

/* A decomposer's parts refer to each other, so it must stay where it is. */
typedef struct decomposer {
    grammar grammar;
    situation situation;
    programs programs;
    traces traces;
    plan_tree plan;
    uint64_t expanded;
} decomposer;

decomposer *decomposer_create(workspace *space, const pddl_model *model);
/* Fills in `plan`; or returns THRONG_NO_PLAN, or THRONG_LIMIT after about `most_work`. */
throng_status decomposer_solve(decomposer *d, uint64_t most_work);

/* plan_text.c */
throng_status hddl_solve(const solve_request *request, throng_pddl_plan *plan);

/* export_tasks.c: follows export_actions. The task for the network as a whole is called `name`. */
throng_status export_tasks(exporter *x, const char *name);

#endif
