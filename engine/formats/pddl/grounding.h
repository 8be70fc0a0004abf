/* The atoms and actions that could be reached if nothing were ever deleted, and conditions on them.
 */
#ifndef PDDL_GROUNDING_H
#define PDDL_GROUNDING_H

#include "base/tuples.h"
#include "formats/pddl/budget.h"
#include "formats/pddl/model.h"

/* What sets a predicate's atoms, besides actions. If anything does, they are all possible. */
typedef enum openness { CLOSED, OPEN_FACT, OPEN_GLOBAL } openness;

/* Twice the number of an atom, plus one if it is negated. Lemmas are numbered after the atoms. */
typedef uint32_t literal;

/* A condition in disjunctive normal form is a run of cases, each of literals and then this. */
#define END_OF_CASE UINT32_MAX

typedef VECTOR(uint32_t) numbers;

typedef struct grounding {
    const pddl_model *model;
    const uint8_t
        *openness; /* For each predicate; or null, until export_actions closes them all. */
    budget *budget;
    memory *memory;
    throng_error *error;
    uint64_t steps, most_steps;

    tuples atoms; /* A predicate and its objects. The initial state's come first. */
    uint32_t initial_count;
    tuples actions;                       /* A schema and its objects. */
    uint32_t binding[PDDL_MAX_VARIABLES]; /* THRONG_NONE where there is none yet. */

    /* A disjunction that would multiply out too far is given a fact of its own, its lemma. Free
     * actions prove it, one for each case, and whatever might falsify it takes it away. */
    tuples lemmas; /* The cases of each. */
    numbers cases; /* A stack of conditions. */
} grounding;

/* Returns from the calling function if memory runs out. */
#define GROUND_PUSH(g, vector, ...)                                                                \
    do {                                                                                           \
        if (!VECTOR_PUSH((g)->memory, vector, __VA_ARGS__))                                        \
            return OUT_OF_MEMORY((g)->error);                                                      \
    } while (0)

/* reach.c: fills in `atoms` and `actions`. */
throng_status ground_reachable(grounding *g);

/* grounding.c */
void grounding_release(grounding *g);
/* Counts a step against the limits. */
throng_status ground_step(grounding *g);
/* Writes the symbol and its bound objects, and returns how many values that is. */
uint32_t ground_tuple(const grounding *g, const pddl_atom *atom, uint32_t *tuple);
/* THRONG_NONE if it has not been reached. */
uint32_t find_atom(const grounding *g, const pddl_atom *atom);
bool is_always_true(const grounding *g, uint32_t atom);
/* Binds the action's parameters and no other slot, and returns its schema. */
const pddl_action *bind_action(grounding *g, uint32_t action);

typedef throng_status binding_visitor(grounding *g, const void *context);
/* Visits each way to bind these slots, and leaves them unbound. */
throng_status for_each_binding(grounding *g, const uint32_t *types, const uint32_t *slots,
                               uint32_t count, binding_visitor *visit, const void *context);

/* cases.c: pushes the formula, as bound, onto `cases`. No case repeats or contradicts itself. */
throng_status push_cases(grounding *g, const pddl_formula *formula, const uint32_t *types,
                         bool may_use_lemmas);
/* Replaces the cases from `first` on by one case of one lemma. */
throng_status replace_by_lemma(grounding *g, size_t first);

static inline size_t case_length(const literal *literals) {
    size_t length = 0;
    while (literals[length] != END_OF_CASE)
        length++;
    return length;
}

#endif
