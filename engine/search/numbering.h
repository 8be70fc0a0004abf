/* Numbers distinct keys of one width from 0, in room that a search takes as it takes any other. */
#ifndef SEARCH_NUMBERING_H
#define SEARCH_NUMBERING_H

#include "base/index_set.h"
#include "search/searcher.h"

typedef struct numbering {
    VECTOR(uint64_t) keys;
    VECTOR(index_slot) slots;
    uint32_t width, count;
} numbering;

void numbering_restart(numbering *set, uint32_t width);
/* Finds the key or adds it. THRONG_NONE means that there was no room. */
uint32_t numbering_add(searcher *s, numbering *set, const uint64_t *key);
void numbering_release(numbering *set, memory *memory);

/* The result lasts until the next key is added. */
static inline const uint64_t *numbering_key(const numbering *set, uint32_t number) {
    return set->keys.items + (size_t)number * set->width;
}

#endif
