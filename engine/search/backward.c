#include "search/backward.h"

#include "search/nodes.h"

enum { MOST_SUBGOALS = 64 };

static inline bool clash(pattern a, pattern b) {
    return (a.value ^ b.value) & a.mask & b.mask;
}

static inline pattern both(pattern a, pattern b) {
    return (pattern){a.mask | b.mask, a.value | b.value};
}

static inline pattern without(pattern a, uint64_t mask) {
    return (pattern){a.mask & ~mask, a.value & ~mask};
}

static bool read_tests(const space *space, range tests, uint32_t word, pattern *all) {
    FOR_RANGE(i, tests) {
        const test *test = &space->tests[i];
        pattern one = {test->mask, test->low};
        if (test->word != word || test->counts || clash(*all, one))
            return false;
        *all = both(*all, one);
    }
    return true;
}

static bool read_rules(const space *space, range rules, uint32_t word, pattern *all) {
    FOR_RANGE(i, rules) {
        if (space->rules[i].tests.count > 0)
            return false;
        FOR_RANGE(j, space->rules[i].changes) {
            const change *change = &space->changes[j];
            if (change->word != word || change->add != 0)
                return false;
            *all = both(without(*all, change->mask), (pattern){change->mask, change->value});
        }
    }
    return true;
}

void backward_build(backward_space *b, const space *space) {
    b->exists = space->transition_count <= MOST_REGRESSION_OPS && space->target.tests.count == 1;
    if (!b->exists)
        return;
    *b = (backward_space){.word = space->tests[space->target.tests.first].word};
    b->exists = read_tests(space, space->target.tests, b->word, &b->target);
    for (uint32_t i = 0; b->exists && i < space->transition_count; i++) {
        regression_op *op = &b->ops[i];
        b->exists = read_tests(space, space->transitions[i].tests, b->word, &op->needs) &&
                    read_rules(space, space->transitions[i].rules, b->word, &op->gives);
        FOR_BITS(bit, 0, op->gives.mask)
            b->setters[bit] |= (uint64_t)1 << i;
    }
}

typedef struct subgoal {
    pattern wants;
    double cost;
    uint32_t operation; /* It leads from here to the subgoal `then`. */
    uint16_t then, depth;
} subgoal;

typedef struct regression {
    searcher *searcher;
    uint64_t start;
    subgoal *subgoals; /* Those from `next` on are open, in order of cost. */
    uint32_t next, count;
    subgoal best; /* The cheapest subgoal that holds at the start, if `found`. */
    bool found;
    bool left_some; /* The depth limit kept a subgoal out. */
} regression;

static inline bool holds_at_start(const regression *r, pattern wants) {
    return (r->start & wants.mask) == wants.value;
}

/* Whether an older subgoal asks for no more, and has no worse a way to the target. */
static inline bool is_dominated(const regression *r, const subgoal *fresh) {
    for (const subgoal *old = r->subgoals; old < r->subgoals + r->count; old++)
        if ((old->wants.mask & ~fresh->wants.mask) == 0 && !clash(old->wants, fresh->wants) &&
            old->cost <= fresh->cost &&
            (old->depth <= fresh->depth || r->searcher->depth_limit == THRONG_NONE))
            return true;
    return false;
}

/* Returns false if there is no room. */
static inline bool offer(regression *r, subgoal fresh) {
    if (fresh.depth > r->searcher->depth_limit) {
        r->left_some = true;
    } else if (holds_at_start(r, fresh.wants)) {
        if (!r->found || fresh.cost < r->best.cost)
            r->best = fresh;
        r->found = true;
    } else if (!is_dominated(r, &fresh)) {
        if (r->count == MOST_SUBGOALS)
            return false;
        uint32_t at = r->count++;
        for (; at > r->next && r->subgoals[at - 1].cost > fresh.cost; at--)
            r->subgoals[at] = r->subgoals[at - 1];
        r->subgoals[at] = fresh;
    }
    return true;
}

static inline bool regress_next(regression *r) {
    const searcher *s = r->searcher;
    uint16_t number = (uint16_t)r->next++;
    const subgoal *later = &r->subgoals[number];
    uint64_t serving = 0;
    FOR_BITS(bit, 0, later->wants.mask)
        serving |= s->backward.setters[bit];
    FOR_BITS(index, 0, serving) {
        const regression_op *op = &s->backward.ops[index];
        const transition *transition = &s->space.transitions[index];
        pattern left = without(later->wants, op->gives.mask);
        if (clash(later->wants, op->gives) || clash(left, op->needs))
            continue;
        uint32_t operation = allowed_operation(s, transition);
        if (operation != THRONG_NONE &&
            !offer(r, (subgoal){both(left, op->needs), later->cost + transition->cost, operation,
                                number, later->depth + transition->counts}))
            return false;
    }
    return true;
}

static search_result write_plan(const regression *r) {
    searcher *s = r->searcher;
    if (!CAN_TAKE(s, &s->plan, MOST_SUBGOALS))
        return SEARCH_NEEDS_ROOM;
    size_t count = 0;
    for (const subgoal *at = &r->best; at->operation != THRONG_NONE; at = &r->subgoals[at->then])
        s->plan.items[count++] = at->operation;
    s->plan.count = count;
    return SEARCH_FOUND;
}

search_result search_backwards(searcher *s) {
    subgoal subgoals[MOST_SUBGOALS];
    regression r = {s, s->query->state[s->space.bits.items[s->backward.word].word],
                    .subgoals = subgoals};
    bool fits = offer(&r, (subgoal){s->backward.target, .operation = THRONG_NONE});
    while (fits && r.next < r.count &&
           !(r.found && r.best.cost <= subgoals[r.next].cost + s->relaxed.least_cost))
        fits = regress_next(&r);
    s->expanded += r.next;
    s->estimator.work += (uint64_t)r.count * (4 + r.count / 4);
    if (fits && r.found)
        return write_plan(&r);
    return fits && !r.left_some ? SEARCH_EXHAUSTED : SEARCH_GOES_ON;
}
