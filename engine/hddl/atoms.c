#include "hddl/atoms.h"

typedef struct atom_list {
    uint32_t first, last;
} atom_list;

typedef struct predicate_atoms {
    id_list atoms, indexes;
} predicate_atoms;

void atoms_open(atoms *all, workspace *space, uint32_t predicate_count) {
    *all = (atoms){.space = space, .of_predicate = NEW(space, predicate_atoms, predicate_count)};
    APPEND(space, &all->links, (atom_link){0});
}

static void make_key(atoms *all, uint32_t index, const uint32_t *atom) {
    const uint32_t *positions = tuples_get(&all->indexes, index);
    all->key.count = 0;
    APPEND(all->space, &all->key, index);
    for (uint32_t i = 1, length = tuples_length(&all->indexes, index); i < length; i++)
        APPEND(all->space, &all->key, atom[positions[i]]);
}

static void add_to_index(atoms *all, uint32_t index, uint32_t atom) {
    uint32_t link = (uint32_t)all->links.count;
    APPEND(all->space, &all->links, (atom_link){atom, 0});
    make_key(all, index, tuples_get(&all->known, atom));
    uint32_t key = intern(all->space, &all->keys, all->key.items, all->key.count);
    if (key == all->lists.count) {
        APPEND(all->space, &all->lists, (atom_list){link, link});
        return;
    }
    atom_list *list = &all->lists.items[key];
    list->last = all->links.items[list->last].next = link;
}

uint32_t atoms_add(atoms *all, const uint32_t *atom, uint32_t length) {
    uint32_t count = tuples_count(&all->known),
             number = intern(all->space, &all->known, atom, length);
    if (number == count) {
        predicate_atoms *of_predicate = &all->of_predicate[atom[0]];
        APPEND(all->space, &of_predicate->atoms, number);
        for (size_t i = 0; i < of_predicate->indexes.count; i++)
            add_to_index(all, of_predicate->indexes.items[i], number);
    }
    return number;
}

uint32_t atoms_index(atoms *all, const uint32_t *shape, uint32_t length) {
    uint32_t count = tuples_count(&all->indexes);
    uint32_t index = intern(all->space, &all->indexes, shape, length);
    if (index == count) {
        predicate_atoms *of_predicate = &all->of_predicate[shape[0]];
        APPEND(all->space, &of_predicate->indexes, index);
        for (size_t i = 0; i < of_predicate->atoms.count; i++)
            add_to_index(all, index, of_predicate->atoms.items[i]);
    }
    return index;
}

uint32_t atoms_like(atoms *all, uint32_t index, const uint32_t *pattern) {
    make_key(all, index, pattern);
    uint32_t key = tuples_find(&all->keys, all->key.items, all->key.count);
    return key == THRONG_NONE ? 0 : all->lists.items[key].first;
}
