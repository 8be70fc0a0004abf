/* Prepares the goal's space, narrows it to the situation, and runs the strategy's search. */
#include "search/nodes.h"

/* A search this small is over before a heuristic could pay for itself. */
enum { MOST_BLIND_NODES = 200 };

static bool build_tables(searcher *s, bump_allocator *block, const search_query *query) {
    if (!space_build(&s->space, block, s->domain, query->goal, query->strategy) ||
        !relaxation_build(&s->relaxed, block, s->domain, &s->space))
        return false;
    uint32_t transitions = s->space.transition_count;
    backward_build(&s->backward, &s->space);
    estimator_allocate(&s->estimator, block, &s->relaxed, transitions);
    BUMP_ALLOCATE(block, s->chosen, transitions + 1);
    BUMP_ALLOCATE(block, s->usable, transitions + 1);
    BUMP_ALLOCATE(block, s->applicable, transitions);
    BUMP_ALLOCATE(block, s->wanted, s->relaxed.proposition_count);
    BUMP_ALLOCATE(block, s->start, s->space.bits.count);
    return bump_fits(block);
}

static bool prepare(searcher *s, const search_query *query) {
    while (s->strategy != query->strategy || s->goal != query->goal) {
        bump_allocator block = {s->tables.items, 0, s->tables.capacity};
        s->goal = query->goal;
        s->strategy = build_tables(s, &block, query) ? query->strategy : NULL;
        if (!s->strategy && !CAN_TAKE(s, &s->tables, 2 * block.used))
            return false;
    }
    return true;
}

static inline bool choose(searcher *s, uint32_t transition) {
    s->chosen[transition] = allowed_operation(s, &s->space.transitions[transition]);
    return s->chosen[transition] != THRONG_NONE;
}

/* Works back from the target, so that with the market shut nobody thinks of earning coins. */
static void choose_what_matters(searcher *s) {
    const relaxation *relaxed = &s->relaxed;
    uint32_t *pending = s->usable, count = 0;
    memset(s->wanted, 0, relaxed->proposition_count * sizeof *s->wanted);
    pending[count++] = s->space.transition_count;
    while (count > 0) {
        range wants = relaxed->wants[pending[--count]];
        FOR_RANGE(i, wants) {
            uint32_t proposition = relaxed->lists[i];
            range givers = s->wanted[proposition] ? (range){0} : relaxed->givers[proposition];
            s->wanted[proposition] = true;
            FOR_RANGE(j, givers) {
                uint32_t transition = relaxed->edges[relaxed->lists[j]].transition;
                if (s->chosen[transition] == THRONG_NONE && choose(s, transition))
                    pending[count++] = transition;
            }
        }
    }
}

static void narrow(searcher *s, const search_query *query) {
    uint32_t count = s->space.transition_count, usable = 0;
    for (uint32_t i = 0; i < s->space.bits.count; i++)
        s->start[i] = query->state[s->space.bits.items[i].word] & s->space.bits.items[i].mask;
    memset(s->chosen, 0xFF, count * sizeof *s->chosen);
    s->chosen[count] = 0; /* The target's edge is never left out. */
    if (!query->strategy->unpruned)
        choose_what_matters(s);
    for (uint32_t transition = 0; transition < count; transition++) {
        if (query->strategy->unpruned)
            choose(s, transition);
        s->usable[usable] = transition;
        usable += s->chosen[transition] != THRONG_NONE;
    }
    s->usable_count = usable;
}

/* A* with no heuristic named leaves the means open. */
static bool is_any_cheapest_wanted(const strategy *strategy) {
    return strategy->method == THRONG_A_STAR && strategy->heuristic == THRONG_DEFAULT_HEURISTIC;
}

static search_result run_strategy(searcher *s, const strategy *strategy) {
    throng_heuristic heuristic = strategy->heuristic;
    if (is_any_cheapest_wanted(strategy)) {
        /* The start's estimate alone often shows that no plan can beat the cost. */
        if (s->query->cost_to_beat > 0) {
            estimator_start(&s->estimator, s->chosen);
            GO_ON(search_best_first(s, THRONG_A_STAR, THRONG_LM_CUT, 0));
        }
        GO_ON(search_best_first(s, THRONG_A_STAR, THRONG_BLIND, MOST_BLIND_NODES));
        heuristic = THRONG_LM_CUT;
    } else if (heuristic == THRONG_DEFAULT_HEURISTIC) {
        heuristic = THRONG_FF;
    }
    estimator_start(&s->estimator, s->chosen);
    return strategy->method <= THRONG_GREEDY
               ? search_greedily(s, heuristic)
               : search_best_first(s, strategy->method, heuristic, SIZE_MAX);
}

static search_result write_plan(searcher *s) {
    size_t count = 0;
    for (uint32_t node = s->found; node != 0; node = s->nodes.items[node].parent)
        count++;
    if (!CAN_TAKE(s, &s->plan, count))
        return SEARCH_NEEDS_ROOM;
    s->plan.count = count;
    for (uint32_t node = s->found; node != 0; node = s->nodes.items[node].parent)
        s->plan.items[--count] = s->chosen[s->nodes.items[node].transition];
    return SEARCH_FOUND;
}

static search_result run(searcher *s, const search_query *query) {
    const strategy *strategy = query->strategy;
    if (!prepare(s, query))
        return SEARCH_NEEDS_ROOM;
    /* Preparing is charged every time, as whether it was needed depends on the last search. */
    s->estimator.work = s->relaxed.list_count + s->space.test_count + s->domain->goal_count / 8;
    s->depth_limit = strategy->depth_limit ? strategy->depth_limit : THRONG_NONE;
    GO_ON(check_limits(s));
    if (s->backward.exists && is_any_cheapest_wanted(strategy) && !strategy->unpruned)
        GO_ON(search_backwards(s));
    narrow(s, query);
    search_result result = run_strategy(s, strategy);
    return result == SEARCH_FOUND ? write_plan(s) : result;
}

search_result searcher_run(searcher *s, const search_query *query, search_answer *answer) {
    s->query = query;
    s->estimator.work = s->expanded = s->plan.count = 0;
    search_result result = run(s, query);
    *answer = (search_answer){s->plan.items, s->plan.count, s->estimator.work, s->expanded};
    return result;
}

searcher *searcher_create(const domain *domain, memory *memory) {
    searcher *s = memory_zeroed(memory, 1, sizeof *s);
    if (s)
        s->domain = domain;
    return s;
}

void searcher_destroy(searcher *s, memory *memory) {
    if (!s)
        return;
    decomposition_release(&s->decomposition, memory);
    RELEASE_ALL(memory, s->tables.items, s->nodes.items, s->states.items, s->buckets.items,
                s->open.items, s->helpful.items, s->successors.items, s->untried.items,
                s->seen.items, s->plan.items);
    memory_release(memory, s);
}
