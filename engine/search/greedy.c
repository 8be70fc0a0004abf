/* Greedy best-first search with deferred evaluation (Richter and Helmert): a transition waits under
 * its parent's estimate, and the state it leads to is made only when its turn comes.
 *
 * Helpful transitions, those of FF's relaxed plan, wait in a second queue too. The queues take
 * turns, and each new best estimate gives the helpful one many turns in a row.
 *
 * In both, novel states go first (Lipovetzky and Geffner): those with a fact that no earlier state
 * of the same estimate had. That leads off plateaus, where the heuristic says nothing. */
#include "search/nodes.h"

enum { TURNS_FOR_PROGRESS = 1000, MOST_NOVELTY_ROWS = 4096 };

typedef struct greedy {
    searcher *searcher;
    throng_heuristic heuristic;
    uint32_t best_estimate;
    int64_t helpful_turns;
} greedy;

static uint32_t estimate(const greedy *search, const uint64_t *state) {
    estimator *e = &search->searcher->estimator;
    if (search->heuristic == THRONG_FF)
        return estimate_ff(e, state, false);
    if (search->heuristic == THRONG_LM_CUT)
        return estimate_lm_cut(e, state);
    return search->heuristic == THRONG_GOAL_COUNT ? count_unmet_goals(e, state) : 0;
}

static search_result rank_node(searcher *s, uint32_t node, uint64_t *rank) {
    uint32_t width = s->space.bits.count, distance = s->nodes.items[node].estimate;
    size_t row = (size_t)(distance % MOST_NOVELTY_ROWS) * width;
    if (row >= s->seen.count) {
        size_t more = row + width - s->seen.count;
        if (!CAN_TAKE(s, &s->seen, more))
            return SEARCH_NEEDS_ROOM;
        memset(s->seen.items + s->seen.count, 0, more * sizeof *s->seen.items);
        s->seen.count += more;
        s->estimator.work += more / 8;
    }
    uint64_t novel = 0, *seen = s->seen.items + row;
    const uint64_t *state = state_of(s, node);
    for (uint32_t i = 0; i < width; i++) {
        novel |= state[i] & ~seen[i];
        seen[i] |= state[i];
    }
    *rank = (uint64_t)(novel == 0) << 32 | distance;
    return SEARCH_GOES_ON;
}

/* Queues the first `count` applicable transitions, or the helpful ones among them. */
static search_result add_successors(searcher *s, heap *queue, uint32_t node, uint64_t rank,
                                    uint32_t count) {
    if (!CAN_TAKE(s, &s->untried, count) || !CAN_TAKE(s, &s->successors, 1) ||
        !CAN_TAKE(s, queue, 1))
        return SEARCH_NEEDS_ROOM;
    uint32_t first = (uint32_t)s->untried.count;
    for (uint32_t i = 0; i < count; i++)
        if (queue == &s->open || is_in_relaxed_plan(&s->estimator, s->applicable[i]))
            s->untried.items[s->untried.count++] = s->applicable[i];
    if (s->untried.count > first) {
        heap_push(queue, (heap_entry){rank, s->successors.count});
        s->successors.items[s->successors.count++] =
            (successors){node, first, (uint32_t)s->untried.count};
    }
    return spend(s, count / 2);
}

static search_result visit(greedy *search, uint32_t node) {
    searcher *s = search->searcher;
    s->found = node;
    if (meets_target(s, node))
        return SEARCH_FOUND;
    uint32_t distance = s->nodes.items[node].estimate = estimate(search, state_of(s, node));
    if (distance == UNREACHED)
        return SEARCH_GOES_ON;
    if (distance < search->best_estimate) {
        search->best_estimate = distance;
        search->helpful_turns += TURNS_FOR_PROGRESS;
    }
    uint64_t rank;
    GO_ON(rank_node(s, node, &rank));
    uint32_t count = expand_node(s, node);
    GO_ON(add_successors(s, &s->open, node, rank, count));
    return search->heuristic == THRONG_FF ? add_successors(s, &s->helpful, node, rank, count)
                                          : SEARCH_GOES_ON;
}

static search_result take_turn(greedy *search) {
    searcher *s = search->searcher;
    bool helpful = s->helpful.count > 0 && search->helpful_turns > 0;
    search->helpful_turns += helpful ? -1 : 1;
    heap *queue = helpful ? &s->helpful : &s->open;
    successors *waiting = &s->successors.items[queue->items[0].tie];
    uint32_t transition = s->untried.items[waiting->next++], child;
    if (waiting->next == waiting->end)
        heap_pop(queue);
    GO_ON(add_child(s, waiting->node, transition, &child));
    return child == THRONG_NONE ? SEARCH_GOES_ON : visit(search, child);
}

search_result search_greedily(searcher *s, throng_heuristic heuristic) {
    greedy search = {s, heuristic, UNREACHED, 0};
    s->weighs_cost = false;
    s->helpful.count = s->successors.count = s->untried.count = s->seen.count = 0;
    GO_ON(add_root(s));
    GO_ON(visit(&search, 0));
    while (s->open.count > 0)
        GO_ON(take_turn(&search));
    return result_when_exhausted(s);
}
