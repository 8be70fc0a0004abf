/* A domain and its problem, lifted. Everything is numbered in order of appearance, by the `names`
 * beside its array, which keep the spelling of its declaration. */
#ifndef PDDL_MODEL_H
#define PDDL_MODEL_H

#include "base/assert.h"
#include "base/bits.h"
#include "base/error.h"
#include "base/names.h"

enum {
    PDDL_OBJECT_TYPE = 0,
    PDDL_MAX_TYPES = 4096,
    PDDL_MAX_VARIABLES = 256,
    PDDL_MAX_COST = 1000000000
};

/* The number of an object, or PDDL_VARIABLE plus a slot among the variables of its schema. */
typedef uint32_t pddl_term;
#define PDDL_VARIABLE UINT32_C(0x80000000)

/* Each "(either ...)" is a type of its own. */
typedef struct pddl_type {
    uint64_t ancestors[PDDL_MAX_TYPES / 64]; /* A bit for each type above it, and for itself. */
    uint32_t *members;                       /* Its objects in order, those of subtypes included. */
    uint32_t member_count;
} pddl_type;

/* The parameters come first, then a slot for each quantified variable. */
typedef struct pddl_variables {
    const uint32_t *types;
    uint32_t parameter_count, count;
} pddl_variables;

/* A predicate or a function, applied. */
typedef struct pddl_atom {
    uint32_t symbol, arity;
    const pddl_term *terms;
} pddl_atom;

typedef enum pddl_connective {
    PDDL_AND,
    PDDL_OR,
    PDDL_ATOM,
    PDDL_EQUAL, /* Compares the two terms of `atom`. */
    PDDL_FORALL,
    PDDL_EXISTS
} pddl_connective;

/* A formula in negation normal form. All zeros is an empty "and", which is true. */
typedef struct pddl_formula {
    pddl_connective kind;
    bool negated;   /* Only an atom or an equality is negated. */
    pddl_atom atom; /* The terms of a quantifier are its free variables. */
    /* A quantifier binds one slot. Its one part is an "and" if it is an "exists", or else an "or".
     */
    uint32_t slot;
    const struct pddl_formula *parts, *next; /* An "and" never holds an "and", nor "or" an "or". */
} pddl_formula;

#define FOR_PARTS(part, formula)                                                                   \
    for (const pddl_formula *(part) = (formula)->parts; part; (part) = (part)->next)

/* For all values of the slots for which the condition holds, adds or deletes an atom. Conditions
 * see the state before the action, and deletions come before additions. */
typedef struct pddl_effect {
    const uint32_t *slots;
    uint32_t slot_count;
    const pddl_formula *condition; /* Null if the effect is unconditional. */
    pddl_atom atom;
    bool deletes;
    const struct pddl_effect *next;
} pddl_effect;

typedef struct pddl_cost {
    pddl_atom function;
    const struct pddl_cost *next;
} pddl_cost;

typedef struct pddl_action {
    pddl_variables variables;
    const pddl_formula *precondition; /* Always an "and". */
    const pddl_effect *effects;
    double cost;            /* The constant that it adds to (total-cost). */
    const pddl_cost *costs; /* The functions whose values it also adds. */
    source_location location;
} pddl_action;

typedef struct pddl_symbol {
    pddl_variables variables;
    bool added, deleted; /* Some action adds it, or deletes it. Otherwise it is static. */
} pddl_symbol;

typedef VECTOR(pddl_symbol) pddl_symbols;

typedef struct pddl_value {
    pddl_atom function;
    double value;
} pddl_value;

/* Where a task is applied, its symbol is an action's number, or a compound task's number plus the
 * count of actions. */
typedef struct hddl_method {
    pddl_variables variables;
    pddl_atom task;
    const pddl_formula *precondition; /* An "and", with the :constraints. */
    const pddl_atom *subtasks;        /* In the order in which they are done. */
    uint32_t subtask_count;
    source_location location;
} hddl_method;

typedef struct pddl_model {
    arena arena;
    names type_names, object_names, predicate_names, function_names, action_names;
    VECTOR(pddl_type) types;
    VECTOR(uint32_t) object_types; /* The domain's constants come first. */
    pddl_symbols predicates, functions;
    VECTOR(pddl_action) actions;

    bool has_problem;
    VECTOR(pddl_atom) init; /* May repeat an atom. */
    VECTOR(pddl_value) values;
    const pddl_formula *goal; /* An "and"; null if the problem has no :goal. */
    pddl_variables goal_variables;
    bool has_metric; /* Otherwise every action costs 1. */

    /* What HDDL adds. */
    names task_names, method_names;
    VECTOR(pddl_variables) tasks;
    VECTOR(hddl_method) methods;
    const hddl_method *network; /* The :htn, which has no `task`; or null. */
} pddl_model;

void pddl_model_release(pddl_model *model);

/* On failure the message calls the thing a `noun`, and suggests the nearest name. */
throng_status pddl_find(const names *names, text name, const char *noun, source_location where,
                        uint32_t *number, throng_error *error);

/* Takes the next name off a list with commas between, and returns false after the last. */
bool take_listed_name(text *rest, text *name);

static inline const char *name_of(const names *names, uint32_t number) {
    return names->spellings.items[number].start;
}

static inline const char *hddl_symbol_name(const pddl_model *model, uint32_t symbol) {
    uint32_t actions = (uint32_t)model->actions.count;
    return symbol < actions ? name_of(&model->action_names, symbol)
                            : name_of(&model->task_names, symbol - actions);
}

static inline bool pddl_is_subtype(const pddl_model *model, uint32_t type, uint32_t ancestor) {
    return bit_get(model->types.items[type].ancestors, ancestor);
}

static inline bool pddl_is_of_type(const pddl_model *model, uint32_t object, uint32_t type) {
    return pddl_is_subtype(model, model->object_types.items[object], type);
}

static inline bool pddl_is_static(const pddl_model *model, uint32_t predicate) {
    return !model->predicates.items[predicate].added && !model->predicates.items[predicate].deleted;
}

static inline bool is_variable(pddl_term term) {
    return term & PDDL_VARIABLE;
}

static inline uint32_t slot_of(pddl_term term) {
    return term & ~PDDL_VARIABLE;
}

/* `binding` holds an object for each slot. */
static inline uint32_t pddl_value_of(pddl_term term, const uint32_t *binding) {
    return is_variable(term) ? binding[slot_of(term)] : term;
}

static inline bool pddl_sides_are_equal(const pddl_atom *sides, const uint32_t *binding) {
    return pddl_value_of(sides->terms[0], binding) == pddl_value_of(sides->terms[1], binding);
}

/* Writes the atom's symbol and the values of its terms, and returns how many numbers that is. */
static inline uint32_t pddl_ground(const pddl_atom *atom, const uint32_t *binding,
                                   uint32_t *tuple) {
    tuple[0] = atom->symbol;
    for (uint32_t i = 0; i < atom->arity; i++)
        tuple[1 + i] = pddl_value_of(atom->terms[i], binding);
    return 1 + atom->arity;
}

#endif
