/* What the searches share: the nodes reached so far, and the limits. */
#ifndef SEARCH_NODES_H
#define SEARCH_NODES_H

#include "base/random.h"
#include "search/workspace.h"

/* Returns from the calling function unless the search is to go on. */
#define GO_ON(call)                                                                                \
    do {                                                                                           \
        search_result result_so_far = (call);                                                      \
        if (result_so_far != SEARCH_GOES_ON)                                                       \
            return result_so_far;                                                                  \
    } while (0)

/* Whether a vector can take `more` items. Making room may move it. */
#define CAN_TAKE(s, vector, more)                                                                  \
    (__builtin_expect((vector)->count + (more) <= (vector)->capacity, 1) ||                        \
     make_room(s, (vector)->count, SHORTAGE_OF(vector, more)))

/* best_first.c: A* and both kinds of depth-first search. Gives up past `most_nodes`. */
search_result search_best_first(searcher *s, throng_search_method method,
                                throng_heuristic heuristic, size_t most_nodes);
/* backward.c: writes the plan itself, or leaves a search that is too large to the others. */
search_result search_backwards(searcher *s);
/* greedy.c */
search_result search_greedily(searcher *s, throng_heuristic heuristic);

/* nodes.c */
bool make_room(searcher *s, size_t kept, shortage shortage);
bool set_bucket_count(searcher *s, size_t count);
/* Forgets every node, and adds the first. */
search_result add_root(searcher *s);
search_result check_limits(searcher *s);

static inline uint64_t *state_of(const searcher *s, size_t node) {
    return s->states.items + node * s->space.bits.count;
}

static inline bool meets_target(const searcher *s, uint32_t node) {
    return tests_pass(s->space.tests, s->space.target.tests, state_of(s, node));
}

/* The first of a transition's operations that this situation allows, or THRONG_NONE. */
static inline uint32_t allowed_operation(const searcher *s, const transition *transition) {
    const space *space = &s->space;
    for (uint32_t at = transition->first_candidate; at != THRONG_NONE;
         at = space->candidates[at].next) {
        const candidate *candidate = &space->candidates[at];
        if (tests_pass(space->tests, candidate->fixed_tests, s->query->state) &&
            !is_barred_in(s->domain, &s->query->barred, candidate->action, s->query->state))
            return candidate->operation;
    }
    return THRONG_NONE;
}

static inline search_result spend(searcher *s, uint64_t work) {
    return (s->estimator.work += work) > s->next_check ? check_limits(s) : SEARCH_GOES_ON;
}

static inline search_result result_when_exhausted(const searcher *s) {
    return s->cut_off ? SEARCH_CUT_OFF : SEARCH_EXHAUSTED;
}

/* Lists in `applicable` the transitions to try from a node, and returns how many. */
static inline uint32_t expand_node(searcher *s, uint32_t node) {
    const uint64_t *state = state_of(s, node);
    uint32_t count = 0;
    for (uint32_t i = 0, end = s->usable_count; i < end; i++) {
        uint32_t transition = s->applicable[count] = s->usable[i];
        count += tests_pass(s->space.tests, s->space.transitions[transition].tests, state);
    }
    s->expanded++;
    s->estimator.work += 4 + s->usable_count / 2;
    if (s->nodes.items[node].depth < s->depth_limit)
        return count;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++)
        if (!s->space.transitions[s->applicable[i]].counts)
            s->applicable[kept++] = s->applicable[i];
    s->cut_off |= kept < count;
    return kept;
}

static inline uint32_t hash_state(const searcher *s, const uint64_t *state) {
    uint64_t hash = 0;
    for (uint32_t i = 0; i < s->space.bits.count; i++)
        hash = ((hash ^ hash >> 32) + (state[i] ^ state[i] >> 32)) * GOLDEN_RATIO;
    return (uint32_t)(hash >> 32);
}

static inline uint32_t *bucket_for(const searcher *s, uint32_t hash) {
    return &s->buckets.items[(uint64_t)hash * s->buckets.count >> 32];
}

static inline void add_to_bucket(searcher *s, uint32_t node) {
    uint32_t *bucket = bucket_for(s, s->nodes.items[node].hash);
    s->nodes.items[node].older = *bucket;
    *bucket = node;
}

static inline bool same_state(const searcher *s, const uint64_t *a, const uint64_t *b) {
    uint64_t difference = 0;
    for (uint32_t i = 0; i < s->space.bits.count; i++)
        difference |= a[i] ^ b[i];
    return difference == 0;
}

/* Compares two paths to one state. Under a depth limit, only a dearer but shorter one may do. */
static inline bool is_no_worse(const searcher *s, const search_node *a, const search_node *b) {
    return (!s->weighs_cost || a->cost <= b->cost) &&
           (s->depth_limit == THRONG_NONE || a->depth <= b->depth);
}

/* Sets `*child` to a new node, or to THRONG_NONE if its state was reached as well before. */
static inline search_result add_child(searcher *s, uint32_t parent, uint32_t transition,
                                      uint32_t *child) {
    uint32_t width = s->space.bits.count, number = (uint32_t)s->nodes.count;
    *child = THRONG_NONE;
    if (!CAN_TAKE(s, &s->nodes, 1) || !CAN_TAKE(s, &s->states, width) ||
        (number == s->buckets.count && !set_bucket_count(s, (size_t)number * 4)))
        return SEARCH_NEEDS_ROOM;
    search_node *nodes = s->nodes.items;
    uint64_t *state = state_of(s, number);
    space_apply(&s->space, &s->space.transitions[transition], state_of(s, parent), state);
    search_node node = {.cost = nodes[parent].cost + s->space.transitions[transition].cost,
                        .parent = parent,
                        .transition = transition,
                        .hash = hash_state(s, state),
                        .depth = nodes[parent].depth + s->space.transitions[transition].counts};
    for (uint32_t seen = *bucket_for(s, node.hash); seen != THRONG_NONE; seen = nodes[seen].older) {
        if (nodes[seen].hash != node.hash || !same_state(s, state_of(s, seen), state))
            continue;
        if (is_no_worse(s, &nodes[seen], &node))
            return spend(s, 4 + width);
        nodes[seen].superseded |= is_no_worse(s, &node, &nodes[seen]);
    }
    nodes[s->nodes.count++] = node;
    s->states.count += width;
    add_to_bucket(s, *child = number);
    return spend(s, 6 + width);
}

#endif
