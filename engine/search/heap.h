/* A binary heap that gives back the entry with the least key, and among those the least tie. */
#ifndef SEARCH_HEAP_H
#define SEARCH_HEAP_H

#include "base/assert.h"
#include "base/memory.h"

typedef struct heap_entry {
    uint64_t key, tie;
} heap_entry;

typedef VECTOR(heap_entry) heap;

static inline bool comes_before(heap_entry a, heap_entry b) {
    return (a.key < b.key) | ((a.key == b.key) & (a.tie < b.tie));
}

static inline void heap_push(heap *heap, heap_entry entry) {
    ASSERT(heap->count < heap->capacity, "room was reserved");
    heap_entry *items = heap->items;
    size_t at = heap->count++;
    for (; at > 0 && comes_before(entry, items[(at - 1) / 2]); at = (at - 1) / 2)
        items[at] = items[(at - 1) / 2];
    items[at] = entry;
}

static inline heap_entry heap_pop(heap *heap) {
    ASSERT(heap->count > 0, "the heap has an entry");
    size_t count = --heap->count, at = 0;
    heap_entry *items = heap->items, best = items[0], last = items[count];
    for (size_t child; (child = 2 * at + 1) < count; at = child) {
        child += child + 1 < count && comes_before(items[child + 1], items[child]);
        if (!comes_before(items[child], last))
            break;
        items[at] = items[child];
    }
    items[at] = last;
    return best;
}

#endif
