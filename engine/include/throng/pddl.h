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
    uint64_t reserved[4];
} throng_pddl_contents;

typedef struct throng_pddl_solve_def {
    size_t size;              /* Of this struct, so that it can grow. */
    double time_limit;        /* In seconds; 0 for none. */
    size_t memory_limit;      /* In bytes; 0 for none. */
    throng_strategy strategy; /* For a problem with no :htn. Its order names action schemas. */
} throng_pddl_solve_def;

typedef struct throng_import_action {
    const char *name; /* Of a schema. */
    throng_duration takes;
} throng_import_action;

typedef struct throng_import_crew {
    const char *name; /* Of a schema. */
    double members;
} throng_import_crew;

/* Atoms become facts named like "on a b", which every agent starts with if they are in :init. */
typedef struct throng_import_def {
    size_t size;
    const char *goal;    /* The name of the task that solves the problem. */
    const char *facts;   /* Predicates, with commas between, that entries or the host may set. */
    const char *globals; /* Predicates whose atoms become globals. No action may change them. */
    const throng_import_action *actions; /* Those left out take one tick. */
    size_t action_count;
    uint32_t line, column; /* For readers of files: where messages about the import point. */
    /* The tags that agents start with, such as "at Island, -road A B". The atoms among them become
     * facts, even those that no action could change. Other tags are passed over. */
    const char *starts;
    const throng_import_crew *crews; /* The schemas whose actions take several agents. */
    size_t crew_count;
} throng_import_def;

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
    THRONG_ZEROED(throng_pddl_solve_def, def);
    def.memory_limit = (size_t)2 << 30;
    return def;
}

static inline throng_import_def throng_default_import(void) {
    THRONG_ZEROED(throng_import_def, def);
    def.goal = "Goal";
    return def;
}

/* Tells a problem's file from a domain's, and checks no more than its parentheses. */
THRONG_API throng_status throng_pddl_identify(const throng_load_def *file, bool *is_problem,
                                              throng_error *error);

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

/* Adds the problem's reachable facts and actions to a scenario. After a failure, the builder may
 * hold some of them. */
THRONG_API throng_status throng_pddl_import(const throng_pddl *pddl, const throng_import_def *def,
                                            throng_builder *builder, throng_error *error);

#endif
