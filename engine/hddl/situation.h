/* The current state, as conditions read it and actions change it. A binding gives an object, or
 * UNBOUND, for each variable. */
#ifndef HIERARCHY_SITUATION_H
#define HIERARCHY_SITUATION_H

#include "hddl/atoms.h"
#include "hddl/grammar.h"
#include "hddl/states.h"

#define UNBOUND THRONG_NONE

typedef struct situation {
    const grammar *grammar;
    atoms atoms;
    states states;
    uint32_t start;
    uint32_t *initial_counts; /* How many atoms of each predicate hold at first. */
    id_list added, deleted;   /* The atoms that the latest action changed. */
    uint32_t tuple[1 + PDDL_MAX_VARIABLES];
} situation;

/* Starts in the problem's initial state. */
void situation_open(situation *s, const grammar *g);

/* The symbol and the values of the terms, in `s->tuple`. */
const uint32_t *ground(situation *s, const pddl_atom *atom, const uint32_t *binding);

uint32_t add_ground_atom(situation *s, const pddl_atom *atom);

/* Binds the atom's terms to the objects, within the rule's ranges, or changes nothing and fails. An
 * UNBOUND object suits any term. */
bool unify(const grammar *g, const rule *r, const pddl_atom *atom, const uint32_t *objects,
           uint32_t *binding);

bool literal_holds(situation *s, lifted_literal tested, const uint32_t *binding);
bool formula_holds(situation *s, const pddl_formula *formula, const pddl_variables *variables,
                   uint32_t *binding);

/* Performs the action if those parts of its precondition hold that are not literals. */
bool perform(situation *s, const pddl_action *action, const uint32_t *arguments);

#endif
