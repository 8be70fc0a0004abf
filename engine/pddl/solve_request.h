/* What throng_pddl_solve hands to the planner for its kind of problem. */
#ifndef PDDL_SOLVE_REQUEST_H
#define PDDL_SOLVE_REQUEST_H

#include "pddl/budget.h"
#include "pddl/model.h"

typedef struct solve_request {
    const pddl_model *model;
    const throng_pddl_solve_def *def;
    budget *budget; /* All working memory comes from its `memory`. */
    arena *kept;    /* For the plan's text and steps. */
    throng_error *error;
} solve_request;

/* classical.c */
throng_status solve_classical(const solve_request *request, throng_pddl_plan *plan);

#endif
