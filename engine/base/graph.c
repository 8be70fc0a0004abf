#include "base/graph.h"

#include <string.h>

typedef struct visit {
    uint32_t order; /* From 1; 0 until the node is reached. */
    uint32_t lowest;
    uint32_t next_edge;
    uint32_t caller; /* Stands in for recursion, whose depth the input would set. */
} visit;

typedef struct walk {
    const graph *graph;
    components *components;
    visit *visits;
    uint32_t *open;
    uint32_t reached, open_count, closed_count;
} walk;

static uint32_t enter(walk *walk, uint32_t node, uint32_t caller) {
    walk->reached++;
    walk->visits[node] =
        (visit){walk->reached, walk->reached, walk->graph->first_edge[node], caller};
    walk->open[walk->open_count++] = node;
    return node;
}

static uint32_t leave(walk *walk, uint32_t node) {
    const visit *done = &walk->visits[node];
    if (done->lowest != done->order) {
        visit *caller = &walk->visits[done->caller];
        caller->lowest = MIN(caller->lowest, done->lowest);
        return done->caller;
    }
    uint32_t start = walk->closed_count, member;
    do {
        member = walk->open[--walk->open_count];
        walk->components->of[member] = start;
        walk->components->nodes[walk->closed_count++] = member;
    } while (member != node);
    return done->caller;
}

static void walk_from(walk *walk, uint32_t root) {
    for (uint32_t node = enter(walk, root, THRONG_NONE); node != THRONG_NONE;) {
        visit *current = &walk->visits[node];
        if (current->next_edge == walk->graph->first_edge[node + 1]) {
            node = leave(walk, node);
            continue;
        }
        uint32_t target = walk->graph->targets[current->next_edge++];
        if (walk->visits[target].order == 0)
            node = enter(walk, target, node);
        else if (walk->components->of[target] == THRONG_NONE)
            current->lowest = MIN(current->lowest, walk->visits[target].order);
    }
}

bool find_components(const graph *graph, arena *arena, components *components) {
    uint32_t count = graph->node_count;
    *components =
        (struct components){ARENA_NEW(arena, uint32_t, count), ARENA_NEW(arena, uint32_t, count)};
    walk walk = {graph, components, ARENA_NEW(arena, visit, count),
                 .open = ARENA_NEW(arena, uint32_t, count)};
    if (!components->nodes || !components->of || !walk.visits || !walk.open)
        return false;
    memset(components->of, 0xFF, count * sizeof *components->of);
    for (uint32_t node = 0; node < count; node++)
        if (walk.visits[node].order == 0)
            walk_from(&walk, node);
    return true;
}
