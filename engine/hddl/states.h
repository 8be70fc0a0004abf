/* Every state that a search has met, and the current one as a plain bitset.
 *
 * A state is a tree whose leaves are runs of its bits. Equal subtrees are stored once, so a new
 * state costs only the paths that changed, and equal states have equal numbers. */
#ifndef HIERARCHY_STATES_H
#define HIERARCHY_STATES_H

#include "hddl/workspace.h"

typedef struct states {
    workspace *space;
    tuples nodes;
    VECTOR(uint32_t) bits; /* The current state, in 32-bit words. */
    id_list changed;       /* Leaves that differ from those of `current`, perhaps repeated. */
    uint32_t current;
} states;

/* The current state starts empty. */
void states_open(states *all, workspace *space);

static inline bool states_test(const states *all, uint32_t atom) {
    return atom / 32 < all->bits.count && all->bits.items[atom / 32] >> atom % 32 & 1;
}

/* Changes the current state, which has no number until states_commit gives it one. */
void states_set(states *all, uint32_t atom, bool value);
uint32_t states_commit(states *all);

/* Makes a numbered state the current one. */
void states_visit(states *all, uint32_t state);

#endif
