/* The ground atoms that have held in some state, and indexes that find them by some of their
 * arguments. An atom is the tuple of its predicate and objects, and its number is its bit. */
#ifndef HIERARCHY_ATOMS_H
#define HIERARCHY_ATOMS_H

#include "hddl/workspace.h"

/* Lists end at link 0, and grow only at their ends. */
typedef struct atom_link {
    uint32_t atom, next;
} atom_link;

typedef struct atoms {
    workspace *space;
    tuples known;
    tuples indexes; /* A predicate, then the positions in an atom that are looked up. */
    tuples keys;    /* An index, then the objects in those positions. */
    VECTOR(struct atom_list) lists; /* The atoms that have each key. */
    VECTOR(atom_link) links;
    struct predicate_atoms *of_predicate;
    id_list key;
} atoms;

void atoms_open(atoms *all, workspace *space, uint32_t predicate_count);
uint32_t atoms_add(atoms *all, const uint32_t *atom, uint32_t length);

/* The number of the index that `shape` describes, which is built if new. */
uint32_t atoms_index(atoms *all, const uint32_t *shape, uint32_t length);
/* The first link to the atoms that agree with `pattern` in the index's positions. */
uint32_t atoms_like(atoms *all, uint32_t index, const uint32_t *pattern);

#endif
