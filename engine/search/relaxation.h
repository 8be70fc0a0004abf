/* A space as it would be if no action undid anything: propositions, and the edges that lead from
 * some propositions to others. The heuristics work on this, and so does pruning. */
#ifndef SEARCH_RELAXATION_H
#define SEARCH_RELAXATION_H

#include "search/space.h"

/* The space's wanted atoms follow the first two propositions. */
enum { PROPOSITION_TRUE, PROPOSITION_TARGET, FIRST_ATOM_PROPOSITION };

/* One rule of a transition; or, last of all, the edge from the target's atoms to the target. */
typedef struct relaxed_edge {
    range needs, gives; /* In `lists`. Neither is empty. */
    uint32_t transition;
} relaxed_edge;

typedef struct relaxation {
    uint32_t proposition_count, edge_count;
    test *tests;           /* For each proposition. */
    range *users, *givers; /* For each proposition, its edges in `lists`. */
    relaxed_edge *edges;
    range *edges_of;   /* For each transition, and one more for the target. */
    range *wants;      /* For each transition, the propositions in `lists` that matter to it. */
    uint32_t *weights; /* For each transition, its cost in whole `unit`s, rounded down. */
    uint32_t *lists;
    uint32_t list_count;
    double unit;
    double least_cost;
    bool uniform; /* Every transition costs the same. */
} relaxation;

/* Returns false if the block is too small. */
bool relaxation_build(relaxation *relaxed, bump_allocator *block, const domain *domain,
                      const space *space);

#endif
