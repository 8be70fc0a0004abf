/* The atoms and actions that could be reached if nothing were ever deleted, and conditions on them.
 */
#ifndef PDDL_GROUNDING_H
#define PDDL_GROUNDING_H

#include "pddl/atom_index.h"
#include "pddl/budget.h"
#include "pddl/model.h"

/* What sets a predicate's atoms, besides actions. */
typedef enum openness {
    CLOSED,
    OPEN_AT_START, /* Agents may start otherwise than :init says. */
    OPEN_FACT,     /* For this and the next, all its atoms are possible. */
    OPEN_GLOBAL
} openness;

/* Twice the number of an atom, plus one if it is negated. Lemmas are numbered after the atoms. */
typedef uint32_t literal;

/* A condition in disjunctive normal form is a run of cases, each of literals and then this. */
#define END_OF_CASE UINT32_MAX

typedef VECTOR(uint32_t) numbers;

typedef struct grounding {
    const pddl_model *model;
    uint8_t *openness; /* An `openness` for each predicate. */
    budget *budget;
    memory *memory;
    throng_error *error;
    uint64_t steps, most_steps;

    tuples atoms; /* A predicate and its objects. The initial state's come first. */
    uint32_t initial_count;
    tuples start_atoms; /* The atoms that some agent starts with. */
    bool has_all_atoms;
    tuples actions;                       /* A schema and its objects. */
    uint32_t binding[PDDL_MAX_VARIABLES]; /* Each slot's object, or THRONG_NONE. */

    /* A disjunction that would multiply out too far is given a fact of its own, its lemma. Free
     * actions prove it, one for each case, and whatever might falsify it takes it away. */
    tuples lemmas; /* The cases of each lemma. */
    numbers cases; /* A stack of conditions. */

    atom_index index;   /* Filled only once a quantifier needs it. */
    numbers candidates; /* A stack of lists of objects. */
    /* Nested quantifiers, as bound, that came to one case or none; and for each, its number among
     * the results. */
    tuples expanded, results;
    numbers result_of;
} grounding;

/* Returns from the calling function if memory runs out. */
#define GROUND_PUSH(g, vector, ...)                                                                \
    TRY_MEMORY((g)->error, VECTOR_PUSH((g)->memory, vector, __VA_ARGS__))

/* reach.c: fills in `atoms` and `actions`. */
throng_status ground_reachable(grounding *g);

/* grounding.c */
void grounding_release(grounding *g);
/* Counts a step against the limits. */
throng_status ground_step(grounding *g);
/* The number in `set` of the atom as it is now bound, or THRONG_NONE. */
uint32_t find_bound(const grounding *g, const tuples *set, const pddl_atom *atom);
/* Finds that tuple or adds it. THRONG_NONE means that memory ran out. */
uint32_t add_bound(const grounding *g, tuples *set, const pddl_atom *atom);
bool is_always_true(const grounding *g, uint32_t atom);
bool is_bound(const grounding *g, const pddl_atom *atom);
/* False only if the formula is sure to be false, whatever happens and is yet to be bound. */
bool formula_may_hold(const grounding *g, const pddl_formula *formula);
/* Binds the action's parameters and no other slot, and returns its schema. */
const pddl_action *bind_action(grounding *g, uint32_t action);

/* bindings.c: pushes onto `candidates` the objects of the type, in order, but perhaps not those
 * that make `body` false if it is an "and", or true if it is an "or". `body` may be null. */
throng_status push_candidates(grounding *g, const pddl_formula *body, uint32_t slot, uint32_t type);
typedef throng_status binding_visitor(grounding *g, const void *context);
/* Visits each way to bind the effect's slots under which it may apply, and leaves them unbound. */
throng_status for_each_binding(grounding *g, const uint32_t *types, const pddl_effect *effect,
                               binding_visitor *visit, const void *context);
/* Compares two numbers for qsort. */
int by_number(const void *a, const void *b);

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
