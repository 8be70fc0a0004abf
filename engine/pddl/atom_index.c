#include "pddl/atom_index.h"

static bool add_to_bucket(atom_index *index, memory *memory, uint32_t predicate, uint32_t position,
                          uint32_t object) {
    uint32_t number =
        tuples_add(&index->keys, memory, (uint32_t[]){predicate, position, object}, 3);
    if (number == THRONG_NONE || (number == index->buckets.count &&
                                  !VECTOR_PUSH(memory, &index->buckets, (bucket){THRONG_NONE, 0})))
        return false;
    bucket *bucket = &index->buckets.items[number];
    if (!VECTOR_PUSH(memory, &index->entries, (bucket_entry){index->atom_count, bucket->newest}))
        return false;
    *bucket = (struct bucket){(uint32_t)index->entries.count - 1, bucket->count + 1};
    return true;
}

bool index_atoms(atom_index *index, memory *memory, const tuples *atoms, uint32_t count) {
    for (; index->atom_count < count; index->atom_count++) {
        const uint32_t *tuple = tuples_get(atoms, index->atom_count);
        if (!add_to_bucket(index, memory, tuple[0], THRONG_NONE, 0))
            return false;
        for (uint32_t position = 0; position + 1 < tuples_length(atoms, index->atom_count);
             position++)
            if (!add_to_bucket(index, memory, tuple[0], position, tuple[1 + position]))
                return false;
    }
    return true;
}

static bucket find_bucket(const atom_index *index, uint32_t predicate, uint32_t position,
                          uint32_t object) {
    uint32_t found = tuples_find(&index->keys, (uint32_t[]){predicate, position, object}, 3);
    return found == THRONG_NONE ? (bucket){THRONG_NONE, 0} : index->buckets.items[found];
}

bucket smallest_bucket(const atom_index *index, const pddl_atom *pattern, const uint32_t *binding) {
    bucket best = {THRONG_NONE, THRONG_NONE};
    for (uint32_t position = 0; position < pattern->arity; position++) {
        uint32_t object = pddl_value_of(pattern->terms[position], binding);
        bucket bucket =
            object == THRONG_NONE ? best : find_bucket(index, pattern->symbol, position, object);
        best = bucket.count < best.count ? bucket : best;
    }
    return best.count == THRONG_NONE ? find_bucket(index, pattern->symbol, THRONG_NONE, 0) : best;
}

void atom_index_release(atom_index *index, memory *memory) {
    tuples_release(&index->keys, memory);
    RELEASE_ALL(memory, index->buckets.items, index->entries.items);
}
