/* Union-find. Each item starts as its own parent, and a set is named by its lowest item. */
#ifndef BASE_DISJOINT_SETS_H
#define BASE_DISJOINT_SETS_H

#include "base/memory.h"

/* Null means that memory ran out. */
static inline uint32_t *separate_sets(memory *memory, size_t count) {
    uint32_t *parents = memory_allocate(memory, count, sizeof *parents);
    for (uint32_t item = 0; parents && item < count; item++)
        parents[item] = item;
    return parents;
}

static inline uint32_t set_of(uint32_t *parents, uint32_t item) {
    while (parents[item] != item)
        item = parents[item] = parents[parents[item]];
    return item;
}

static inline void join_sets(uint32_t *parents, uint32_t a, uint32_t b) {
    a = set_of(parents, a);
    b = set_of(parents, b);
    parents[MAX(a, b)] = MIN(a, b);
}

#endif
