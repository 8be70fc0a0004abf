/* The queue of Dijkstra's search: a binary heap that holds each index at most once. */
#ifndef WALK_ROUTES_FRONTIER_H
#define WALK_ROUTES_FRONTIER_H

#include "walk/routes/costs.h"

/* Both arrays have room for every index. `positions` may start with any values. */
typedef struct frontier {
    leg *heap;
    uint32_t *positions;
    uint32_t count;
} frontier;

static inline void frontier_put(frontier *f, uint32_t position, leg item) {
    f->heap[position] = item;
    f->positions[leg_index(item)] = position;
}

/* An index that is in the heap already must not have become dearer. */
static inline void frontier_offer(frontier *f, uint32_t index, route_cost cost) {
    leg item = leg_to(index, cost);
    uint32_t at = f->positions[index];
    if (at >= f->count || leg_index(f->heap[at]) != index)
        at = f->count++;
    for (; at > 0 && f->heap[(at - 1) / 2] > item; at = (at - 1) / 2)
        frontier_put(f, at, f->heap[(at - 1) / 2]);
    frontier_put(f, at, item);
}

static inline uint32_t frontier_take(frontier *f) {
    leg cheapest = f->heap[0], last = f->heap[--f->count];
    uint32_t at = 0;
    for (uint32_t child = 1; child < f->count; at = child, child = 2 * at + 1) {
        child += child + 1 < f->count && f->heap[child + 1] < f->heap[child];
        if (f->heap[child] >= last)
            break;
        frontier_put(f, at, f->heap[child]);
    }
    frontier_put(f, at, last);
    return leg_index(cheapest);
}

#endif
