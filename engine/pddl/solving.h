/* What throng_pddl_solve hands to the planner for its kind of problem. */
#ifndef PDDL_SOLVING_H
#define PDDL_SOLVING_H

#include "pddl/budget.h"
#include "pddl/model.h"

typedef struct solving {
    const pddl_model *model;
    const throng_pddl_solve_def *def;
    budget *budget; /* All working memory comes from its `memory`. */
    arena *kept;    /* For the plan's text and steps. */
    throng_error *error;
} solving;

/* classical.c */
throng_status solve_classical(const solving *job, throng_pddl_plan *plan);

/* importing.c */
throng_status import_model(const pddl_model *model, const throng_import_def *def,
                           throng_builder *builder, throng_error *error);

#endif
