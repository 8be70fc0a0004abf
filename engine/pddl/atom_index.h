/* Ground atoms by predicate, and by the object in each place. */
#ifndef PDDL_ATOM_INDEX_H
#define PDDL_ATOM_INDEX_H

#include "base/tuples.h"
#include "pddl/model.h"

/* The atoms of one predicate, or those of them with one object in one place. */
typedef struct shelf {
    uint32_t newest, count;
} shelf;

typedef struct shelved {
    uint32_t atom, older;
} shelved;

/* All zeros is an empty one. */
typedef struct atom_index {
    tuples keys;
    VECTOR(shelf) shelves;
    VECTOR(shelved) shelved;
    uint32_t atom_count;
} atom_index;

/* Takes in the first `count` atoms, unless it has them. Returns false if memory ran out. */
bool index_atoms(atom_index *index, memory *memory, const tuples *atoms, uint32_t count);
/* A shelf that has every atom which fits the pattern as far as that is bound. */
shelf smallest_shelf(const atom_index *index, const pddl_atom *pattern, const uint32_t *binding);
void atom_index_release(atom_index *index, memory *memory);

#endif
