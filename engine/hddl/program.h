/* A rule as a list of steps, for one choice of which of its task's arguments are given. The others
 * are bound as late as can be: by a match against the state, or by the subtask they are passed to.
 */
#ifndef HIERARCHY_PROGRAM_H
#define HIERARCHY_PROGRAM_H

#include "hddl/situation.h"

typedef enum step_kind {
    STEP_TEST,      /* A literal whose variables are bound. */
    STEP_EVALUATE,  /* Any other formula whose variables are bound. */
    STEP_EQUATE,    /* Binds one side of an equality to the other. */
    STEP_MATCH,     /* Binds a literal's variables to each atom that holds. */
    STEP_CHOOSE,    /* Binds a variable to each object in its range. */
    STEP_PERFORM,   /* An action. */
    STEP_CALL,      /* A compound task, which binds the rest of its arguments. */
    STEP_TAIL_CALL, /* The last subtask, when it has nothing to bind. */
    STEP_RETURN
} step_kind;

typedef struct call_site {
    const pddl_atom *subtask;
    uint32_t entry;
    uint32_t live_count, *live; /* The bound variables that are read after it. */
} call_site;

typedef struct step {
    step_kind kind;
    uint32_t rule;
    union {
        struct {
            uint32_t literal, index;
        };
        uint32_t slot;
        const pddl_formula *formula;
        const pddl_atom *action;
        const call_site *site;
    };
} step;

typedef struct programs {
    situation *situation;
    VECTOR(step) steps;
    tuples entries;            /* A task, then whether each argument is given. */
    VECTOR(uint32_t *) starts; /* For each entry, the first step of each rule, once compiled. */
    VECTOR(bool) established;  /* While compiling: whether each literal is known to hold. */
} programs;

uint32_t root_entry(programs *all);
/* The first step for each of the rules of the entry's task. May move `steps`. */
const uint32_t *entry_starts(programs *all, uint32_t entry);

/* Carries out a step before STEP_PERFORM for the next time. `*cursor` starts as 0, and is 0 again
 * if there can be no further way. */
bool satisfy(situation *s, const step *current, uint32_t *binding, uint32_t *cursor);

#endif
