/* An open-addressed set of indices into an array that the caller keeps. */
#ifndef BASE_INDEX_SET_H
#define BASE_INDEX_SET_H

#include "base/memory.h"

#include <string.h>

/* The hash is kept so that neither a miss nor growing has to read an item. */
typedef struct index_slot {
    uint32_t hash, index; /* An empty slot's index is THRONG_NONE. */
} index_slot;

typedef struct index_set {
    index_slot *slots;
    size_t slot_count; /* A power of two, or 0 in a set that is all zeros and cannot be searched. */
} index_set;

/* Whether item `index` of `items` equals `key`. */
typedef bool index_matches(const void *items, uint32_t index, const void *key);

/* How many slots keep a set of `count` indices at most half full. */
static inline size_t index_slots_for(size_t count) {
    size_t slot_count = 2;
    while (slot_count < 2 * count)
        slot_count *= 2;
    return slot_count;
}

static inline index_set index_set_in(index_slot *slots, size_t slot_count) {
    return (index_set){memset(slots, 0xFF, slot_count * sizeof *slots), slot_count};
}

/* The slot that holds the key's index, or the empty one where that belongs. With `matches` null, it
 * is always an empty one. */
static inline index_slot *index_set_find(index_set set, uint32_t hash, index_matches *matches,
                                         const void *items, const void *key) {
    for (size_t at = hash;; at++) {
        index_slot *slot = &set.slots[at & (set.slot_count - 1)];
        if (slot->index == THRONG_NONE ||
            (matches && slot->hash == hash && matches(items, slot->index, key)))
            return slot;
    }
}

/* Empties a slot, and closes the gap that would hide later ones from a search. */
static inline void index_set_remove(index_set set, index_slot *slot) {
    size_t mask = set.slot_count - 1, gap = (size_t)(slot - set.slots);
    for (size_t at = (gap + 1) & mask; set.slots[at].index != THRONG_NONE; at = (at + 1) & mask)
        if (((at - set.slots[at].hash) & mask) >= ((at - gap) & mask)) {
            set.slots[gap] = set.slots[at];
            gap = at;
        }
    set.slots[gap].index = THRONG_NONE;
}

/* Makes room for one more in a set of `count` indices. Returns false if memory ran out. */
static inline bool index_set_reserve(index_set *set, memory *memory, size_t count) {
    if (count * 8 < set->slot_count * 5)
        return true;
    size_t slot_count = MAX(set->slot_count * 2, 64);
    index_slot *slots = memory_allocate(memory, slot_count, sizeof *slots);
    if (!slots)
        return false;
    index_set grown = index_set_in(slots, slot_count);
    for (size_t old = 0; old < set->slot_count; old++)
        if (set->slots[old].index != THRONG_NONE)
            *index_set_find(grown, set->slots[old].hash, NULL, NULL, NULL) = set->slots[old];
    memory_release(memory, set->slots);
    *set = grown;
    return true;
}

#endif
