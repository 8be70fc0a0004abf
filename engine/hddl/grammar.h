/* A problem's tasks and methods, with what can be worked out about them before grounding any. */
#ifndef HIERARCHY_GRAMMAR_H
#define HIERARCHY_GRAMMAR_H

#include "hddl/workspace.h"
#include "pddl/model.h"

/* A literal is the tuple of its sign, its predicate or EQUALITY, and its terms. */
enum { LITERAL_NEGATED, LITERAL_SYMBOL, LITERAL_TERMS };
#define EQUALITY THRONG_NONE

typedef struct lifted_literal {
    pddl_atom atom;
    bool negated;
} lifted_literal;

/* A literal that must hold just before one of a rule's subtasks. */
typedef struct check {
    uint32_t literal;
    bool fresh; /* It does not follow from having held before the previous subtask. */
    enum {
        FOR_LATER,   /* A later subtask needs it, and none until then can bring it about. */
        FOR_SUBTASK, /* Every way to do this compound subtask needs it. */
        WRITTEN      /* It is in the precondition of the method, or of this action. */
    } reason;
} check;

typedef VECTOR(check) check_list;

typedef struct rule {
    hddl_method method;
    uint32_t *ranges;   /* The range of each variable. */
    check_list *checks; /* One list for each subtask, and one at least. */
    bool dead;          /* Some parameter has no value. */
    bool recurs;
} rule;

/* An action or a compound task. Literals here are over its parameters. */
typedef struct operation {
    const pddl_action *action;
    const pddl_variables *variables;
    uint32_t *ranges;
    id_list rules;      /* Its rules in file order, but with those that recur last. */
    id_list needs;      /* Literals that hold whenever it starts and can be finished. */
    tuples changes;     /* Literals that it may bring about. */
    uint32_t component; /* Tasks that lead to each other have the same one. */
} operation;

typedef struct grammar {
    workspace *space;
    const pddl_model *model;
    /* The operations, by symbol. Two are added: an action that tests the goal, and a task whose one
     * rule is the problem's network followed by that action. */
    operation *operations;
    uint32_t goal, root;
    const uint32_t *bottom_up; /* Symbols, each after those it leads to outside its component. */
    rule *rules;               /* One for each method, and then the root's. */
    uint32_t rule_count;
    tuples ranges; /* Bitsets of the objects that a variable can stand for. */
    tuples literals;
    id_list scratch;
} grammar;

void grammar_build(grammar *g, workspace *space, const pddl_model *model);

static inline bool is_literal(const pddl_formula *formula) {
    return formula->kind == PDDL_ATOM || formula->kind == PDDL_EQUAL;
}

static inline lifted_literal literal_of(const pddl_formula *formula) {
    lifted_literal written = {formula->atom, formula->negated};
    if (formula->kind == PDDL_EQUAL)
        written.atom.symbol = EQUALITY;
    return written;
}

static inline lifted_literal literal_in(const tuples *set, uint32_t number) {
    const uint32_t *tuple = tuples_get(set, number);
    uint32_t arity = tuples_length(set, number) - LITERAL_TERMS;
    return (lifted_literal){{tuple[LITERAL_SYMBOL], arity, tuple + LITERAL_TERMS},
                            tuple[LITERAL_NEGATED]};
}

/* Whether no action changes the literal. */
static inline bool is_constant(const grammar *g, lifted_literal tested) {
    return tested.atom.symbol == EQUALITY || pddl_is_static(g->model, tested.atom.symbol);
}

static inline uint32_t position_count(const rule *r) {
    return MAX(r->method.subtask_count, 1);
}

/* Updates every operation, from the bottom up, until `update` says that nothing changed. */
void repeat_until_settled(grammar *g, bool update(grammar *g, operation *op));

/* Copies a literal into `scratch`, and returns its terms there for the caller to change. */
uint32_t *copy_literal(grammar *g, lifted_literal original);
uint32_t intern_scratch(grammar *g, tuples *set);
/* Where the variable is among the terms, or THRONG_NONE. */
uint32_t position_of_term(const pddl_atom *atom, pddl_term variable);

/* ranges.c */
void narrow_ranges(grammar *g);
bool ranges_meet(const grammar *g, uint32_t one, uint32_t other);
/* The first object in the range from `object` on, or THRONG_NONE. */
uint32_t range_next(const grammar *g, uint32_t range, uint32_t object);

static inline bool range_has(const grammar *g, uint32_t range, uint32_t object) {
    return tuples_get(&g->ranges, range)[object / 32] >> object % 32 & 1;
}

/* changes.c */
void find_changes(grammar *g);
/* Whether a subtask of the rule may make `wanted`, a literal over the rule's variables, hold. */
bool may_bring_about(const grammar *g, const rule *r, const pddl_atom *subtask,
                     lifted_literal wanted);

/* needs.c */
void assign_checks(grammar *g);

#endif
