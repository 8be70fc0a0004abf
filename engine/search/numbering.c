#include "search/nodes.h"

enum { FIRST_SLOT_COUNT = 64 };

void numbering_restart(numbering *set, uint32_t width) {
    set->keys.count = set->slots.count = set->count = 0;
    set->width = width;
}

/* The slot that holds the key's number, or the empty one where that belongs. */
static uint32_t *slot_for(const numbering *set, const uint64_t *key) {
    uint64_t hash = 0;
    for (uint32_t i = 0; i < set->width; i++)
        hash = mix(hash + key[i]);
    for (;; hash++) {
        uint32_t *slot = &set->slots.items[hash & (set->slots.count - 1)];
        if (*slot == THRONG_NONE ||
            memcmp(numbering_key(set, *slot), key, set->width * sizeof *key) == 0)
            return slot;
    }
}

static bool add_slots(searcher *s, numbering *set) {
    size_t count = MAX(FIRST_SLOT_COUNT, 4 * set->slots.count);
    set->slots.count = 0;
    if (!CAN_TAKE(s, &set->slots, count))
        return false;
    set->slots.count = count;
    memset(set->slots.items, 0xFF, count * sizeof *set->slots.items);
    for (uint32_t number = 0; number < set->count; number++)
        *slot_for(set, numbering_key(set, number)) = number;
    return true;
}

uint32_t numbering_add(searcher *s, numbering *set, const uint64_t *key) {
    /* The extra word gives even keys of no width an address. */
    if (!CAN_TAKE(s, &set->keys, set->width + 1) ||
        (set->count >= set->slots.count / 2 && !add_slots(s, set)))
        return THRONG_NONE;
    uint32_t *slot = slot_for(set, key);
    if (*slot == THRONG_NONE) {
        memcpy(set->keys.items + set->keys.count, key, set->width * sizeof *key);
        set->keys.count += set->width;
        *slot = set->count++;
    }
    return *slot;
}

void numbering_release(numbering *set, memory *memory) {
    memory_release(memory, set->keys.items);
    memory_release(memory, set->slots.items);
}
