/* Hands a grounded problem to a builder, as facts, globals and actions, and a task for its goal. */
#ifndef PDDL_EXPORT_H
#define PDDL_EXPORT_H

#include "pddl/grounding.h"
#include "pddl/speller.h"

/* A conditional effect whose tag lists are in `text`. */
typedef struct written_effect {
    size_t when, gives;
} written_effect;

typedef struct exporter {
    grounding ground;
    throng_builder *builder;
    source_location location;     /* Where the import is written, for messages. */
    const throng_duration *takes; /* The duration of each schema, or null. */
    const uint64_t *crews;        /* Likewise its crew. */
    bool terse;                   /* Things are named by number, as nobody will read the names. */
    numbers
        origins; /* For each of the builder's actions, the ground one; THRONG_NONE for proofs. */

    arena arena;
    tuples valued_functions; /* The ground functions that the problem gives values. */
    double *values;          /* The value of each of those functions. */
    size_t *first_case; /* In `cases`: each action's precondition, then the goal, then their end. */
    struct watcher **watchers; /* For each literal, the lemmas that rest on it. */
    uint32_t *marks, mark;     /* A literal is marked if its item equals `mark`. */
    speller text;
    numbers given;
    VECTOR(written_effect) effects;
    VECTOR(throng_effect_def) effect_defs;
} exporter;

typedef struct watcher {
    uint32_t lemma;
    struct watcher *next;
} watcher;

/* Returns from the calling function if memory runs out. */
#define EXPORT_NEW(x, pointer, count)                                                              \
    TRY_MEMORY((x)->ground.error, (pointer) = arena_allocate(&(x)->arena, count, sizeof *(pointer)))

/* export.c */
exporter exporter_of(const pddl_model *model, budget *budget, throng_builder *builder,
                     throng_error *error);
/* Adds every reachable fact and action. */
throng_status export_actions(exporter *x);
/* After export_actions, adds a task that searches for the problem's goal. */
throng_status export_goal(exporter *x, const char *name, const throng_strategy *strategy);
void exporter_release(exporter *x);
/* Comes before `text` is read for a call to the builder. It fails if that text is incomplete, and
 * ties the call to the location of the import. */
throng_status begin_definition(exporter *x);
/* False if the problem leaves the cost undefined, which rules the action out. */
bool cost_of_action(exporter *x, uint32_t action, double *cost);

/* export_action.c: one action for each case of the precondition. */
throng_status export_action(exporter *x, uint32_t action);
throng_status export_proofs(exporter *x, uint32_t lemma);

/* These append to `text`. An action's cases are numbered from 1. */
void spell_action(exporter *x, uint32_t action, size_t case_number);
void spell_atom(exporter *x, uint32_t atom);
/* Adds to the tag list that begins at `start`. */
void spell_literal(exporter *x, size_t start, const char *separator, literal literal);
/* Writes a whole tag list as a string, and returns where it starts. */
size_t spell_case(exporter *x, const literal *literals, const char *separator);

/* importing.c: adds the facts and actions of an import, under the names that the files use. */
throng_status import_actions(exporter *x, const throng_import_def *def);

static inline bool is_global_atom(const grounding *g, uint32_t atom) {
    return atom < tuples_count(&g->atoms) &&
           g->openness[tuples_get(&g->atoms, atom)[0]] == OPEN_GLOBAL;
}

/* What throng_pddl_solve hands to the planner for its kind of problem. */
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
