#include "pddl/atom_index.h"

static bool shelve(atom_index *index, memory *memory, uint32_t predicate, uint32_t place,
                   uint32_t object) {
    uint32_t number = tuples_add(&index->keys, memory, (uint32_t[]){predicate, place, object}, 3);
    if (number == THRONG_NONE || (number == index->shelves.count &&
                                  !VECTOR_PUSH(memory, &index->shelves, (shelf){THRONG_NONE, 0})))
        return false;
    shelf *shelf = &index->shelves.items[number];
    if (!VECTOR_PUSH(memory, &index->shelved, (shelved){index->atom_count, shelf->newest}))
        return false;
    *shelf = (struct shelf){(uint32_t)index->shelved.count - 1, shelf->count + 1};
    return true;
}

bool index_atoms(atom_index *index, memory *memory, const tuples *atoms, uint32_t count) {
    for (; index->atom_count < count; index->atom_count++) {
        const uint32_t *tuple = tuples_get(atoms, index->atom_count);
        if (!shelve(index, memory, tuple[0], THRONG_NONE, 0))
            return false;
        for (uint32_t place = 0; place + 1 < tuples_length(atoms, index->atom_count); place++)
            if (!shelve(index, memory, tuple[0], place, tuple[1 + place]))
                return false;
    }
    return true;
}

static shelf find_shelf(const atom_index *index, uint32_t predicate, uint32_t place,
                        uint32_t object) {
    uint32_t found = tuples_find(&index->keys, (uint32_t[]){predicate, place, object}, 3);
    return found == THRONG_NONE ? (shelf){THRONG_NONE, 0} : index->shelves.items[found];
}

shelf smallest_shelf(const atom_index *index, const pddl_atom *pattern, const uint32_t *binding) {
    shelf best = {THRONG_NONE, THRONG_NONE};
    for (uint32_t place = 0; place < pattern->arity; place++) {
        uint32_t object = pddl_value_of(pattern->terms[place], binding);
        shelf shelf =
            object == THRONG_NONE ? best : find_shelf(index, pattern->symbol, place, object);
        best = shelf.count < best.count ? shelf : best;
    }
    return best.count == THRONG_NONE ? find_shelf(index, pattern->symbol, THRONG_NONE, 0) : best;
}

void atom_index_release(atom_index *index, memory *memory) {
    tuples_release(&index->keys, memory);
    memory_release(memory, index->shelves.items);
    memory_release(memory, index->shelved.items);
}
