/* Planning from PDDL and HDDL files. These calls live in libthrong_formats.
 *
 * Use a throng_pddl from one thread at a time. */
#ifndef THRONG_PDDL_H
#define THRONG_PDDL_H

#include "throng/formats.h"

/* A domain, with or without a problem. */
typedef struct throng_pddl throng_pddl;

typedef struct throng_pddl_contents {
    uint32_t types, predicates, actions, tasks, methods, objects, facts;
    bool hierarchical; /* The problem has an :htn, so its plan is a decomposition. */
} throng_pddl_contents;

typedef struct throng_pddl_solve_def {
    size_t size;         /* Of this struct, so that it can grow. */
    double time_limit;   /* In seconds; 0 for none. */
    size_t memory_limit; /* In bytes; 0 for none. */
} throng_pddl_solve_def;

/* Lasts until the next throng_pddl_solve, or until the throng_pddl is destroyed. */
typedef struct throng_pddl_plan {
    const char *text;         /* For VAL or, if hierarchical, in the format of IPC 2020. */
    const char *const *steps; /* Each an action and its arguments: "stack a b". */
    size_t count;
    double cost;
    uint64_t expanded; /* Search nodes. */
    uint64_t reserved[8];
} throng_pddl_plan;

static inline throng_pddl_solve_def throng_default_pddl_solve(void) {
    throng_pddl_solve_def def = {sizeof def, 0, (size_t)2 << 30};
    return def;
}

/* `problem` may be null. Memory comes from the allocator of `domain`. On failure `*blamed`, unless
 * that is null, is whichever of the two the error's line and column refer to. */
THRONG_API throng_status throng_pddl_read(const throng_load_def *domain,
                                          const throng_load_def *problem, throng_pddl **pddl,
                                          const throng_load_def **blamed, throng_error *error);
THRONG_API void throng_pddl_destroy(throng_pddl *pddl);

THRONG_API throng_pddl_contents throng_pddl_count(const throng_pddl *pddl);

/* Returns THRONG_OK; THRONG_NO_PLAN if none exists; or THRONG_LIMIT if one may yet exist. */
THRONG_API throng_status throng_pddl_solve(throng_pddl *pddl, const throng_pddl_solve_def *def,
                                           throng_pddl_plan *plan, throng_error *error);

#endif
