/* Greedy best-first search over states, guided by the additive heuristic. It sees only the actions
 * and the bits that can matter to its task, so its plan depends on nothing else. */
#include "plan/lookahead.h"

#include <string.h>

enum { UNREACHABLE = 1 << 30, FIRST_BUCKET_COUNT = 64 };

typedef struct searcher {
    solver *solver;
    const domain *domain;
    condition target;
    sparse_bits bits;
    uint64_t *parent, *child; /* Whole states, in which only `bits` are kept up. */
} searcher;

static const action *action_of(const searcher *searcher, uint32_t operation) {
    return &searcher->domain->actions[searcher->domain->operations.items[operation].action];
}

static bool is_barred(const searcher *searcher, uint32_t operation) {
    const uint64_t *barred = searcher->solver->situation.barred;
    return barred && bit_get(barred, searcher->domain->operations.items[operation].action);
}

/* Here `costs` marks the atoms already listed, and after them the operations. */
static void want(searcher *searcher, condition condition) {
    solver *solver = searcher->solver;
    solver->work += condition.atoms.count;
    FOR_RANGE(i, condition.atoms) {
        uint32_t atom = searcher->domain->lists.items[i];
        if (solver->costs.items[atom]++ == 0)
            PUSH(solver, wanted, atom);
    }
}

static outcome find_what_matters(searcher *searcher) {
    solver *solver = searcher->solver;
    const domain *domain = searcher->domain;
    size_t marks = domain->atom_count + domain->operations.count;
    solver->wanted.count = solver->useful.count = 0;
    if (!HAS_ROOM(solver, costs, marks) || !HAS_ROOM(solver, wanted, domain->atom_count) ||
        !HAS_ROOM(solver, useful, domain->operations.count))
        return NEEDS_ROOM;
    memset(solver->costs.items, 0, marks * sizeof *solver->costs.items);
    solver->work += marks / 64;

    want(searcher, searcher->target);
    for (size_t next = 0; next < solver->wanted.count; next++) {
        FOR_RANGE(i, domain->atoms[solver->wanted.items[next]].providers) {
            uint32_t operation = domain->lists.items[i];
            if (solver->costs.items[domain->atom_count + operation]++ != 0 ||
                is_barred(searcher, operation))
                continue;
            PUSH(solver, useful, operation);
            want(searcher, action_of(searcher, operation)->needs);
        }
    }
    return UNDER_WAY;
}

static bool holds(const searcher *searcher, condition condition, const uint64_t *state) {
    FOR_RANGE(i, condition.tests) {
        const test *test = &searcher->domain->tests.items[i];
        if (!test_passes(test, state[test->word]))
            return false;
    }
    return true;
}

static bool atom_holds(const searcher *searcher, uint32_t atom, const uint64_t *state) {
    const test *test = &searcher->domain->atoms[atom].test;
    return test_passes(test, state[test->word]);
}

static uint32_t cost_of(const searcher *searcher, condition condition) {
    uint64_t sum = 0;
    FOR_RANGE(i, condition.atoms) {
        uint32_t cost = searcher->solver->costs.items[searcher->domain->lists.items[i]];
        if (cost == UNREACHABLE)
            return UNREACHABLE;
        sum += cost;
    }
    return (uint32_t)MIN(sum, UNREACHABLE - 2);
}

/* Needs are listed after what needs them, so going backwards settles most in one sweep. */
static bool lower_costs(const searcher *searcher) {
    solver *solver = searcher->solver;
    bool lowered = false;
    for (size_t at = solver->wanted.count; at-- > 0;) {
        uint32_t atom = solver->wanted.items[at], *cost = &solver->costs.items[atom];
        FOR_RANGE(i, searcher->domain->atoms[atom].providers) {
            uint32_t operation = searcher->domain->lists.items[i];
            if (*cost <= 1)
                break;
            condition needs = action_of(searcher, operation)->needs;
            uint32_t through = cost_of(searcher, needs) + 1;
            solver->work += 1 + needs.atoms.count / 2;
            if (through < *cost && !is_barred(searcher, operation)) {
                *cost = through;
                lowered = true;
            }
        }
    }
    return lowered;
}

/* What the target would cost if no action undid anything. */
static uint32_t estimate(const searcher *searcher, const uint64_t *state) {
    solver *solver = searcher->solver;
    for (size_t at = 0; at < solver->wanted.count; at++) {
        uint32_t atom = solver->wanted.items[at];
        solver->costs.items[atom] = atom_holds(searcher, atom, state) ? 0 : UNREACHABLE;
    }
    do
        solver->work += solver->wanted.count / 2;
    while (solver->work <= solver->work_limit && lower_costs(searcher));
    return cost_of(searcher, searcher->target);
}

static void push_open(solver *solver, uint64_t entry) {
    uint64_t *heap = solver->open.items;
    size_t at = solver->open.count++;
    for (; at > 0 && heap[(at - 1) / 2] > entry; at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = entry;
}

static uint32_t pop_open(solver *solver) {
    uint64_t *heap = solver->open.items, best = heap[0], last = heap[--solver->open.count];
    size_t at = 0;
    for (size_t child; (child = 2 * at + 1) < solver->open.count; at = child) {
        child += child + 1 < solver->open.count && heap[child + 1] < heap[child];
        if (heap[child] >= last)
            break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    return (uint32_t)best;
}

/* Node states come after the two whole ones. */
static uint64_t *state_of(const searcher *searcher, size_t node) {
    return searcher->child + searcher->domain->state_words + node * searcher->bits.count;
}

static uint32_t *bucket_of(const searcher *searcher, size_t node) {
    uint64_t hash = 0;
    for (uint32_t i = 0; i < searcher->bits.count; i++)
        hash = mix(hash + state_of(searcher, node)[i]);
    return &searcher->solver->node_buckets.items[hash & (searcher->solver->node_buckets.count - 1)];
}

static void link_node(const searcher *searcher, uint32_t node) {
    uint32_t *bucket = bucket_of(searcher, node);
    searcher->solver->nodes.items[node].older = *bucket;
    *bucket = node;
}

static bool set_bucket_count(const searcher *searcher, size_t count) {
    solver *solver = searcher->solver;
    solver->node_buckets.count = 0;
    if (!HAS_ROOM(solver, node_buckets, count))
        return false;
    solver->node_buckets.count = count;
    memset(solver->node_buckets.items, 0xFF, count * sizeof *solver->node_buckets.items);
    for (uint32_t node = 0; node < solver->nodes.count; node++)
        link_node(searcher, node);
    return true;
}

/* Makes a node of the child state, unless it has been seen. SOLVED if it meets the target. */
static outcome reach(searcher *searcher, uint32_t parent, uint32_t operation) {
    solver *solver = searcher->solver;
    uint32_t node = (uint32_t)solver->nodes.count, width = searcher->bits.count;
    if (!HAS_ROOM(solver, nodes, 1) || !HAS_ROOM(solver, open, 1) ||
        !HAS_ROOM(solver, node_states, width) ||
        (node == solver->node_buckets.count && !set_bucket_count(searcher, (size_t)node * 4)))
        return NEEDS_ROOM;
    uint64_t *state = state_of(searcher, node);
    for (uint32_t i = 0; i < width; i++)
        state[i] = searcher->child[searcher->bits.items[i].word] & searcher->bits.items[i].mask;
    solver->work += 6 + width;

    for (uint32_t seen = *bucket_of(searcher, node); seen != THRONG_NONE;
         seen = solver->nodes.items[seen].older)
        if (memcmp(state_of(searcher, seen), state, width * sizeof *state) == 0)
            return UNDER_WAY;
    PUSH(solver, nodes, (search_node){parent, operation, THRONG_NONE});
    solver->node_states.count += width;
    link_node(searcher, node);
    if (holds(searcher, searcher->target, searcher->child))
        return SOLVED;

    uint32_t cost = estimate(searcher, searcher->child);
    if (cost != UNREACHABLE)
        push_open(solver, (uint64_t)cost << 32 | node);
    return solver->work > solver->work_limit ? TOO_COSTLY : UNDER_WAY;
}

static void apply_to_child(searcher *searcher, const action *action, uint32_t until) {
    uint64_t *child = searcher->child;
    for (uint32_t i = 0; i < searcher->bits.count; i++)
        child[searcher->bits.items[i].word] = searcher->parent[searcher->bits.items[i].word];
    FOR_RANGE(i, action->changes) {
        const change *change = &searcher->domain->changes.items[i];
        child[change->word] = changed_word(change, child[change->word]);
    }
    if (until != THRONG_NONE) {
        change change = change_to(&searcher->domain->atoms[until]);
        child[change.word] = changed_word(&change, child[change.word]);
    }
}

static outcome expand_node(searcher *searcher, uint32_t node) {
    solver *solver = searcher->solver;
    for (uint32_t i = 0; i < searcher->bits.count; i++)
        searcher->parent[searcher->bits.items[i].word] = state_of(searcher, node)[i];
    solver->work += solver->useful.count;
    for (size_t i = 0; i < solver->useful.count; i++) {
        uint32_t operation = solver->useful.items[i];
        uint32_t until = searcher->domain->operations.items[operation].until;
        const action *action = action_of(searcher, operation);
        if (!holds(searcher, action->needs, searcher->parent) ||
            (until != THRONG_NONE && atom_holds(searcher, until, searcher->parent)))
            continue;
        apply_to_child(searcher, action, until);
        PROCEED(reach(searcher, node, operation));
    }
    return solver->work > solver->work_limit ? TOO_COSTLY : UNDER_WAY;
}

static outcome start(searcher *searcher) {
    solver *solver = searcher->solver;
    uint32_t words = searcher->domain->state_words;
    PROCEED(read_all(solver, searcher->bits));
    PROCEED(find_what_matters(searcher));
    solver->nodes.count = solver->node_states.count = solver->open.count = 0;
    if (!HAS_ROOM(solver, node_states, (size_t)2 * words) ||
        !set_bucket_count(searcher, FIRST_BUCKET_COUNT))
        return NEEDS_ROOM;
    solver->node_states.count = (size_t)2 * words;
    searcher->parent = solver->node_states.items;
    searcher->child = searcher->parent + words;
    for (uint32_t word = 0; word < words; word++)
        searcher->child[word] = solver->cells[word].value;
    return reach(searcher, THRONG_NONE, THRONG_NONE);
}

outcome search(solver *solver, uint32_t task, uint32_t *parent) {
    const domain *domain = solver->domain;
    searcher searcher = {solver, domain, domain->goals[task].facts,
                         .bits = domain->goals[task].reads};
    outcome result = start(&searcher);
    while (result == UNDER_WAY && solver->open.count > 0)
        result = expand_node(&searcher, pop_open(solver));
    if (result != SOLVED)
        return result == UNDER_WAY ? dead_end(solver, THRONG_NONE, 0) : result;

    for (const search_node *node = &solver->nodes.items[solver->nodes.count - 1];
         node->parent != THRONG_NONE; node = &solver->nodes.items[node->parent])
        PROCEED(push_frame(solver, domain->operations.items[node->operation].step, parent));
    return UNDER_WAY;
}
