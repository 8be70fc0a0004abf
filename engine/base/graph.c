#include "base/graph.h"

#include <string.h>

typedef struct visit {
    uint32_t order; /* From 1; 0 until the node is reached. */
    uint32_t lowest;
    uint32_t next_edge;
    uint32_t caller; /* Stands in for recursion, whose depth the input would set. */
} visit;

typedef struct traversal {
    const graph *graph;
    components *components;
    visit *visits;
    uint32_t *open;
    uint32_t reached, open_count, closed_count;
} traversal;

static uint32_t enter(traversal *traversal, uint32_t node, uint32_t caller) {
    traversal->reached++;
    traversal->visits[node] =
        (visit){traversal->reached, traversal->reached, traversal->graph->first_edge[node], caller};
    traversal->open[traversal->open_count++] = node;
    return node;
}

static uint32_t leave(traversal *traversal, uint32_t node) {
    const visit *done = &traversal->visits[node];
    if (done->lowest != done->order) {
        visit *caller = &traversal->visits[done->caller];
        caller->lowest = MIN(caller->lowest, done->lowest);
        return done->caller;
    }
    uint32_t start = traversal->closed_count, member;
    do {
        member = traversal->open[--traversal->open_count];
        traversal->components->of[member] = start;
        traversal->components->nodes[traversal->closed_count++] = member;
    } while (member != node);
    return done->caller;
}

static void traverse_from(traversal *traversal, uint32_t root) {
    for (uint32_t node = enter(traversal, root, THRONG_NONE); node != THRONG_NONE;) {
        visit *current = &traversal->visits[node];
        if (current->next_edge == traversal->graph->first_edge[node + 1]) {
            node = leave(traversal, node);
            continue;
        }
        uint32_t target = traversal->graph->targets[current->next_edge++];
        if (traversal->visits[target].order == 0)
            node = enter(traversal, target, node);
        else if (traversal->components->of[target] == THRONG_NONE)
            current->lowest = MIN(current->lowest, traversal->visits[target].order);
    }
}

bool find_components(const graph *graph, arena *arena, components *components) {
    uint32_t count = graph->node_count;
    *components =
        (struct components){ARENA_NEW(arena, uint32_t, count), ARENA_NEW(arena, uint32_t, count)};
    traversal traversal = {graph, components, ARENA_NEW(arena, visit, count),
                           .open = ARENA_NEW(arena, uint32_t, count)};
    if (!components->nodes || !components->of || !traversal.visits || !traversal.open)
        return false;
    memset(components->of, 0xFF, count * sizeof *components->of);
    for (uint32_t node = 0; node < count; node++)
        if (traversal.visits[node].order == 0)
            traverse_from(&traversal, node);
    return true;
}
