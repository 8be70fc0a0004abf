/* The strongly connected components of a directed graph, by Tarjan's method. */
#ifndef BASE_GRAPH_H
#define BASE_GRAPH_H

#include "base/arena.h"

typedef struct graph {
    uint32_t node_count;
    const uint32_t *first_edge; /* For each node, and one more for the end. */
    const uint32_t *targets;
} graph;

typedef struct components {
    uint32_t *nodes; /* A component's lie together, after those of every component it leads to. */
    uint32_t *of;    /* For each node, where its component starts in `nodes`. */
} components;

/* Returns false if memory ran out. */
bool find_components(const graph *graph, arena *arena, components *components);

#endif
