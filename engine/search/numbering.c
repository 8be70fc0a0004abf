#include "search/nodes.h"

enum { FIRST_SLOT_COUNT = 64 };

void numbering_restart(numbering *set, uint32_t width) {
    set->keys.count = set->slots.count = set->count = 0;
    set->width = width;
}

static uint32_t hash_key(const numbering *set, const uint64_t *key) {
    uint64_t hash = 0;
    for (uint32_t i = 0; i < set->width; i++)
        hash = mix(hash + key[i]);
    return (uint32_t)hash;
}

static bool is_key(const void *items, uint32_t number, const void *key) {
    const numbering *set = items;
    return memcmp(numbering_key(set, number), key, set->width * sizeof(uint64_t)) == 0;
}

/* Growing loses the old slots, so the new ones are filled from the keys. */
static bool add_slots(searcher *s, numbering *set) {
    size_t count = MAX(FIRST_SLOT_COUNT, 4 * set->slots.count);
    set->slots.count = 0;
    if (!CAN_TAKE(s, &set->slots, count))
        return false;
    index_set grown = index_set_in(set->slots.items, set->slots.count = count);
    for (uint32_t number = 0; number < set->count; number++) {
        uint32_t hash = hash_key(set, numbering_key(set, number));
        *index_set_find(grown, hash, NULL, NULL, NULL) = (index_slot){hash, number};
    }
    return true;
}

uint32_t numbering_add(searcher *s, numbering *set, const uint64_t *key) {
    /* The extra word gives even keys of no width an address. */
    if (!CAN_TAKE(s, &set->keys, set->width + 1) ||
        (set->count >= set->slots.count / 2 && !add_slots(s, set)))
        return THRONG_NONE;
    uint32_t hash = hash_key(set, key);
    index_slot *slot =
        index_set_find((index_set){set->slots.items, set->slots.count}, hash, is_key, set, key);
    if (slot->index == THRONG_NONE) {
        memcpy(set->keys.items + set->keys.count, key, set->width * sizeof *key);
        set->keys.count += set->width;
        *slot = (index_slot){hash, set->count++};
    }
    return slot->index;
}

void numbering_release(numbering *set, memory *memory) {
    RELEASE_ALL(memory, set->keys.items, set->slots.items);
}
