/* The fields of a searcher, which only this folder reads. */
#ifndef SEARCH_WORKSPACE_H
#define SEARCH_WORKSPACE_H

#include "search/backward.h"
#include "search/decomposition.h"
#include "search/heap.h"
#include "search/heuristics.h"
#include "search/searcher.h"

typedef struct search_node {
    double cost;
    uint32_t parent, transition;
    uint32_t older; /* The next older node in its bucket. */
    uint32_t hash, estimate;
    uint32_t depth : 31;
    uint32_t superseded : 1; /* A better way to its state has been found. */
} search_node;

/* The transitions from a node that greedy search has yet to try, in `untried`. */
typedef struct successors {
    uint32_t node, next, end;
} successors;

struct searcher {
    const domain *domain;
    const search_query *query;

    /* Kept from one search to the next, while the goal and the strategy stay the same. */
    VECTOR(char) tables;
    uint32_t goal;
    const strategy *strategy;
    space space;
    relaxation relaxed;
    estimator estimator; /* Its `work` is the whole search's. */
    uint32_t *chosen;    /* For each transition, the operation that serves, or THRONG_NONE. */
    uint32_t *usable, *applicable;
    bool *wanted;
    uint64_t *start;

    uint32_t usable_count, depth_limit;
    uint64_t next_check;
    bool weighs_cost, cut_off;
    VECTOR(search_node) nodes;
    VECTOR(uint64_t) states;
    VECTOR(uint32_t) buckets;
    heap open, helpful;
    VECTOR(successors) successors;
    VECTOR(uint32_t) untried;
    VECTOR(uint64_t) seen; /* For each estimate, the facts of all the states that have had it. */

    uint32_t found; /* The node at which the plan ends. */
    VECTOR(uint32_t) plan;
    uint64_t expanded;
    backward_space backward; /* It is kept for as long as `space` is. */
    decomposition decomposition;
};

#endif
