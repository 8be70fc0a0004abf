/* Hands a grounded problem to a builder, as facts, globals and actions, and a task for its goal. */
#ifndef PDDL_EXPORT_H
#define PDDL_EXPORT_H

#include "pddl/grounding.h"

/* A conditional effect whose tag lists are in `text`. */
typedef struct written_effect {
    size_t when, gives;
} written_effect;

typedef struct exporter {
    grounding ground;
    throng_builder *builder;
    source_location location;     /* Of the import, for the builder's messages. */
    const throng_duration *takes; /* For each schema, or null. */
    bool terse;                   /* Things are named by number, as nobody will read the names. */
    numbers
        origins; /* For each of the builder's actions, the ground one; THRONG_NONE for proofs. */

    arena arena;
    tuples valued;      /* The functions in the problem's `values`... */
    double *values;     /* ...and theirs. */
    size_t *first_case; /* In `cases`: each action's precondition, then the goal, then their end. */
    struct watcher **watchers; /* For each literal, the lemmas that rest on it. */
    uint32_t *marks, mark;     /* For each literal. */
    VECTOR(char) text;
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
    do {                                                                                           \
        if (!((pointer) = arena_allocate(&(x)->arena, count, sizeof *(pointer))))                  \
            return OUT_OF_MEMORY((x)->ground.error);                                               \
    } while (0)

/* export.c */
exporter exporter_of(const pddl_model *model, budget *budget, throng_builder *builder,
                     throng_error *error);
/* Adds every reachable fact and action. */
throng_status export_actions(exporter *x);
/* After that, adds a task that searches for the problem's goal. */
throng_status export_goal(exporter *x, const char *name, const throng_strategy *strategy);
void exporter_release(exporter *x);
/* Ties the builder's next call to the place of the import. */
throng_status export_mark(exporter *x);
/* False if the problem leaves it undefined, which rules the action out. */
bool cost_of_action(exporter *x, uint32_t action, double *cost);

/* export_action.c: one action for each case of the precondition. */
throng_status export_action(exporter *x, uint32_t action);
throng_status export_proofs(exporter *x, uint32_t lemma);
/* Appends the name of one case of an action, from 1, as a whole string. */
throng_status spell_action(exporter *x, uint32_t action, size_t case_number);

/* spelling.c. These append to `text`, where each string ends with end_string. */
throng_status spell_text(exporter *x, const char *text);
throng_status spell_number(exporter *x, size_t number);
/* "stack a b". */
throng_status spell_tuple(exporter *x, const names *symbols, const tuples *set, uint32_t number);
throng_status spell_atom(exporter *x, uint32_t atom);
/* Adds to the list that starts at `start`. */
throng_status spell_literal(exporter *x, size_t start, const char *separator, literal literal);
throng_status spell_case(exporter *x, const literal *literals, const char *separator);
throng_status end_string(exporter *x);

static inline bool is_global_atom(const grounding *g, uint32_t atom) {
    return atom < tuples_count(&g->atoms) &&
           g->openness[tuples_get(&g->atoms, atom)[0]] == OPEN_GLOBAL;
}

#endif
