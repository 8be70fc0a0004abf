/* Random HDDL problems that have few enough states to be solved by brute force. */
#ifndef SUPPORT_HDDL_SAMPLE_H
#define SUPPORT_HDDL_SAMPLE_H

#include "support/dice.h"

/* Object 0 is of type t0, which is a kind of t1; the other objects are of t1 alone. A term below
 * HDDL_VARIABLES is a variable, and the rest are objects. */
enum {
    HDDL_VARIABLES = 3,
    HDDL_ARITY = 2,   /* At most. */
    HDDL_FLUENTS = 2, /* Predicates that actions change; one more is fixed, and the last is "=". */
    HDDL_FIXED = HDDL_FLUENTS,
    HDDL_EQUALS,
    HDDL_ACTIONS = 4,
    HDDL_TASKS = HDDL_ACTIONS + 3, /* Actions come first. */
    HDDL_METHODS = 8,              /* The last is the initial network, with the goal. */
    HDDL_MOST = 3
};

typedef struct hddl_call {
    int name, terms[HDDL_ARITY];
    bool negated, for_all; /* Only for a literal: "for all" is over its first argument. */
} hddl_call;

typedef struct hddl_calls {
    hddl_call items[HDDL_MOST];
    int count;
} hddl_calls;

/* An action or a method. */
typedef struct hddl_rule {
    bool narrow[HDDL_VARIABLES]; /* Which variables are of t0. */
    hddl_call task;
    hddl_calls needs, body; /* The body is effects or subtasks. */
} hddl_rule;

typedef struct hddl_sample {
    int objects, predicate_arity[HDDL_EQUALS + 1], task_arity[HDDL_TASKS];
    int start, fixed; /* Bitsets of atoms. */
    hddl_rule actions[HDDL_ACTIONS], methods[HDDL_METHODS];
} hddl_sample;

hddl_sample hddl_random_sample(dice *d);
/* A bit for each state in which some plan ends. */
uint64_t hddl_sample_ends(const hddl_sample *model);
bool hddl_sample_has_plan(const hddl_sample *model);
/* The caller frees these. */
char *hddl_domain_text(const hddl_sample *m);
char *hddl_problem_text(const hddl_sample *m);

/* The bit of a ground atom, in `start` or `fixed`. */
int hddl_atom_bit(const hddl_sample *m, int predicate, int first, int second);

#endif
