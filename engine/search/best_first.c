/* A*, depth-first and heuristic depth-first search. Each estimates a node as it is reached, and
 * they differ only in which open node comes next. */
#include "search/nodes.h"

typedef struct best_first {
    searcher *searcher;
    throng_search_method method;
    throng_heuristic heuristic;
    double unit; /* The cost that an estimate of 1 stands for. */
} best_first;

static inline uint32_t estimate(const best_first *search, uint32_t node) {
    searcher *s = search->searcher;
    const uint64_t *state = state_of(s, node);
    switch (search->heuristic) {
    case THRONG_GOAL_COUNT:
        return count_unmet_goals(&s->estimator, state);
    case THRONG_FF:
        return estimate_ff(&s->estimator, state, s->weighs_cost);
    case THRONG_LM_CUT:
        return node == 0
                   ? estimate_lm_cut(&s->estimator, state)
                   : estimate_lm_cut_after(&s->estimator, state, s->nodes.items[node].transition);
    default:
        return search->method != THRONG_DEPTH_FIRST && !meets_target(s, node);
    }
}

static inline search_result open_node(const best_first *search, uint32_t number) {
    searcher *s = search->searcher;
    search_node *node = &s->nodes.items[number];
    node->estimate = estimate(search, number);
    if (node->estimate == UNREACHED)
        return SEARCH_GOES_ON;
    heap_entry entry = {UINT32_MAX - node->depth, (uint64_t)node->estimate << 32 | number};
    if (search->method == THRONG_A_STAR) { /* Positive doubles sort as their bits do. */
        double total = node->cost + node->estimate * search->unit;
        memcpy(&entry.key, &total, sizeof total);
    }
    if (!CAN_TAKE(s, &s->open, 1))
        return SEARCH_NEEDS_ROOM;
    heap_push(&s->open, entry);
    return SEARCH_GOES_ON;
}

static inline search_result open_children(const best_first *search, uint32_t node) {
    searcher *s = search->searcher;
    bool lacks_landmarks = search->heuristic == THRONG_LM_CUT;
    for (uint32_t i = 0, count = expand_node(s, node); i < count; i++) {
        uint32_t child;
        GO_ON(add_child(s, node, s->applicable[i], &child));
        if (child == THRONG_NONE)
            continue;
        if (lacks_landmarks)
            estimate_lm_cut(&s->estimator, state_of(s, node)); /* This keeps its landmarks. */
        lacks_landmarks = false;
        GO_ON(open_node(search, child));
    }
    return spend(s, 0);
}

static inline bool is_beaten(const searcher *s, heap_entry entry) {
    double total;
    memcpy(&total, &entry.key, sizeof total);
    return s->query->cost_to_beat > 0 && total >= s->query->cost_to_beat;
}

search_result search_best_first(searcher *s, throng_search_method method,
                                throng_heuristic heuristic, size_t most_nodes) {
    best_first search = {s, method, method == THRONG_DEPTH_FIRST ? THRONG_BLIND : heuristic,
                         heuristic == THRONG_BLIND        ? s->relaxed.least_cost
                         : heuristic == THRONG_GOAL_COUNT ? 1
                                                          : s->relaxed.unit};
    s->weighs_cost = method == THRONG_A_STAR;
    GO_ON(add_root(s));
    GO_ON(open_node(&search, 0));
    while (s->open.count > 0) {
        heap_entry best = heap_pop(&s->open);
        if (method == THRONG_A_STAR && is_beaten(s, best))
            break;
        s->found = (uint32_t)best.tie;
        if (s->nodes.items[s->found].superseded)
            continue;
        if (meets_target(s, s->found))
            return SEARCH_FOUND;
        if (s->nodes.count > most_nodes)
            return SEARCH_GOES_ON;
        GO_ON(open_children(&search, s->found));
    }
    return result_when_exhausted(s);
}
