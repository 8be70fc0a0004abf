/* One whole plan, worked out from scratch, outside any world. Use a solver from one thread at a
 * time. */
#ifndef THRONG_SOLVER_H
#define THRONG_SOLVER_H

#include "throng/scenario.h"

typedef struct throng_solver throng_solver;

/* A unit of work is about one test or one step of a method: a few nanoseconds. */
enum { THRONG_DEFAULT_WORK_LIMIT = 4000000, THRONG_MAX_WORK_LIMIT = 1000000000 };

typedef struct throng_step {
    uint32_t action;
    uint32_t until; /* For a wait, the goal ("TrainHere", "-Raining") it is for; or THRONG_NONE. */
} throng_step;

typedef struct throng_plan {
    const throng_step *steps; /* Lasts until the solver's next call. */
    size_t count;
    size_t repeat_from; /* The steps from here on repeat without end; `count` if the plan ends. */
    double cost;
    uint64_t work;
    uint64_t expanded; /* Nodes, by state-space search. */
    uint64_t reserved[8];
} throng_plan;

typedef bool (*throng_go_on)(void *context);

THRONG_API throng_status throng_solver_create(throng_scenario *scenario, uint64_t work_limit,
                                              throng_solver **solver, throng_error *error);
THRONG_API void throng_solver_destroy(throng_solver *solver);

/* Frees searches from the work limit. They ask `go_on` every few milliseconds instead, and stop
 * with THRONG_LIMIT once it returns false. Null brings the work limit back. */
THRONG_API void throng_solver_supervise(throng_solver *solver, throng_go_on go_on, void *context);

/* Sets what later plans start from: the starting values of facts and globals, changed by the tag
 * list `state`. A target that it lists counts as set. */
THRONG_API throng_status throng_solver_start(throng_solver *solver, const char *state,
                                             throng_error *error);

/* Returns THRONG_OK, THRONG_LIMIT, or THRONG_NO_PLAN with the need that could not be met. Methods
 * that agents choose by weight are tried in order. */
THRONG_API throng_status throng_solve(throng_solver *solver, uint32_t goal, throng_plan *plan,
                                      throng_error *error);

/* A task, or a step of the plan. Nodes with the same parent come in the plan's order. */
typedef struct throng_plan_node {
    uint32_t parent; /* THRONG_NONE for node 0, which is the goal. */
    uint32_t task;   /* A goal, or THRONG_NONE for a step. */
    uint32_t step;   /* Its index in the plan, or THRONG_NONE for a task. */
    uint64_t reserved[2];
} throng_plan_node;

/* As throng_solve, and gives the tasks that led to each step as a tree. The nodes last as long as
 * the steps do. */
THRONG_API throng_status throng_decompose(throng_solver *solver, uint32_t goal, throng_plan *plan,
                                          const throng_plan_node **nodes, size_t *node_count,
                                          throng_error *error);

#endif
