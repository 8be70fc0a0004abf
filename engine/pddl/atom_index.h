/* Ground atoms by predicate, and by the object in each position. */
#ifndef PDDL_ATOM_INDEX_H
#define PDDL_ATOM_INDEX_H

#include "base/tuples.h"
#include "pddl/model.h"

/* The atoms of one predicate, or those of them with one object in one position. */
typedef struct bucket {
    uint32_t newest, count;
} bucket;

typedef struct bucket_entry {
    uint32_t atom, older;
} bucket_entry;

/* All zeros is an empty index. */
typedef struct atom_index {
    tuples keys;
    VECTOR(bucket) buckets;
    VECTOR(bucket_entry) entries;
    uint32_t atom_count;
} atom_index;

/* Takes in the first `count` atoms, unless it has them. Returns false if memory ran out. */
bool index_atoms(atom_index *index, memory *memory, const tuples *atoms, uint32_t count);
/* A bucket that has every atom which fits the pattern as far as that is bound. */
bucket smallest_bucket(const atom_index *index, const pddl_atom *pattern, const uint32_t *binding);
void atom_index_release(atom_index *index, memory *memory);

#endif
