/* Stores a move in the profile table, under tests of all that it depended on.
 *
 * A path tests what was read before the first draw, then the draws, and then what was read after.
 * The agents that reach a node therefore mostly want the same test next. */
#include "plan/profiles.h"

enum { FEW_BITS = 8, LEAST_TESTED_BITS = 5, MOST_NARROW_BITS = 14, MOST_DRAWN_PATHS = 1 << 16 };

/* The part of some reads that the path has yet to test. */
typedef struct untested {
    uint64_t *bits; /* Null if there are no reads at all. */
    interval_test intervals[MOST_INTERVALS];
    uint32_t interval_count;
} untested;

typedef struct learner {
    solver *solver;       /* Its picks are cleared as they are tested. */
    sparse_bits readable; /* All that the goal could read. */
    untested before_draw, after_draw;
    sparse_bits extra;
    bool is_joining; /* The path has yet to pass a join, after which it starts afresh. */
} learner;

static uint64_t mask_of(const interval_test *test) {
    return ((UINT64_C(1) << test->width) - 1) << test->shift;
}

/* Lists the intervals that are worth a node, and reads the other counters' bits. One node tells
 * many single values apart, which would take a chain of intervals. */
static void list_tests(const learner *learner, const noted_reads *reads, untested *untested) {
    untested->bits = reads->bits;
    FOR_EACH(interval, reads->intervals) {
        uint64_t mask = interval->mask, *read = &untested->bits[interval->word];
        unsigned shift = lowest_bit(mask);
        uint64_t value = (learner->solver->situation.state[interval->word] & mask) >> shift;
        uint64_t most = mask >> shift, low = value - MIN(interval->below >> shift, value);
        uint64_t high = value + MIN(interval->above >> shift, most - value);
        if ((low == 0 && high == most) || !(mask & ~*read))
            continue;
        if ((low == high && low > 0) ||
            count_bits(sparse_word(learner->readable, interval->word) | mask) <= FEW_BITS)
            *read |= mask;
        else
            untested->intervals[untested->interval_count++] =
                (interval_test){(uint32_t)low, (uint32_t)high, interval->word, (uint8_t)shift,
                                (uint8_t)count_bits(mask)};
    }
}

/* Whether all that take this agent's branch of `node` lie within the interval. */
static bool settles(const node *node, const interval_test *interval, const uint64_t *state) {
    if (node->key.label == NODE_AGENT)
        return node->test.word == interval->word && !(mask_of(interval) & ~node->test.mask);
    const interval_test *test = &node->interval;
    if (node->key.label != NODE_INTERVAL || test->word != interval->word ||
        test->shift != interval->shift)
        return false;
    const uint64_t starts[] = {0, test->low, (uint64_t)test->high + 1, UINT64_C(1) << test->width};
    uint64_t side = interval_side(test, state[test->word]);
    return starts[side] >= interval->low && starts[side + 1] - 1 <= interval->high;
}

static void mark_reads_tested(untested *untested, const node *node, const uint64_t *state) {
    for (uint32_t i = untested->interval_count; i-- > 0;)
        if (settles(node, &untested->intervals[i], state))
            untested->intervals[i] = untested->intervals[--untested->interval_count];
    if (untested->bits && node->key.label != NODE_INTERVAL)
        untested->bits[node->test.word] &= ~node->test.mask;
}

static bool same_turn(method_turn a, method_turn b) {
    return a.task == b.task && a.turn == b.turn && a.previous == b.previous;
}

static void mark_tested(learner *learner, const node *node) {
    solver *solver = learner->solver;
    if (node->key.label == NODE_DRAW) {
        FOR_EACH(pick, solver->picks)
            if (!learner->is_joining && same_turn(pick->asked, node->draw))
                pick->asked.task = THRONG_NONE;
    } else if (node->key.label == NODE_INTERVAL || node->test.word < solver->domain->state_words) {
        mark_reads_tested(&learner->before_draw, node, solver->situation.state);
        if (!learner->is_joining)
            mark_reads_tested(&learner->after_draw, node, solver->situation.state);
    } else { /* Every path tests the extra words, and in the same order. */
        learner->extra.items++;
        learner->extra.count--;
    }
}

/* Adds the bits that could be read, or the next few of many, so one test serves most agents. */
static uint64_t widened(sparse_bits readable, uint32_t word, uint64_t mask) {
    uint64_t spare = sparse_word(readable, word) & ~mask, below = (mask & -mask) - 1;
    if (count_bits(mask | spare) <= FEW_BITS)
        return mask | spare;
    while (spare != 0 && count_bits(mask) < LEAST_TESTED_BITS) {
        uint64_t nearest = spare & ~below ? spare & ~below : spare;
        mask |= nearest & -nearest;
        spare &= ~mask;
    }
    return mask;
}

/* Globals go first, so that they are tested once for each cursor and not for each agent. Returns
 * false if all is tested. */
static bool find_test(const learner *learner, const untested *untested, node *next) {
    const domain *domain = learner->solver->domain;
    for (uint32_t i = 0; untested->bits && i < domain->state_words; i++) {
        uint32_t word = i + domain->fact_words;
        word -= word >= domain->state_words ? domain->state_words : 0;
        if (untested->bits[word] == 0)
            continue;
        *next = (node){.key.label = is_global_word(domain, word) ? NODE_GLOBALS : NODE_AGENT,
                       .test = {widened(learner->readable, word, untested->bits[word]), word, 0}};
        return true;
    }
    if (untested->interval_count > 0)
        *next = (node){.key.label = NODE_INTERVAL, .interval = untested->intervals[0]};
    return untested->interval_count > 0;
}

static node next_node(const learner *learner, const move *move) {
    node next = {.key.label = NODE_MOVE, .move = *move};
    if (find_test(learner, &learner->before_draw, &next))
        return next;
    if (learner->extra.count > 0)
        return (node){.key.label = NODE_AGENT,
                      .test = {learner->extra.items->mask, learner->extra.items->word, 0}};
    if (learner->is_joining)
        return (node){.key.label = NODE_JOIN,
                      .join = {learner->solver->draw_history, move->ended, move->flags}};
    FOR_EACH(pick, learner->solver->picks)
        if (pick->asked.task != THRONG_NONE)
            return (node){.key.label = NODE_DRAW, .draw = pick->asked};
    find_test(learner, &learner->after_draw, &next);
    return next;
}

/* Returns the key of the node that follows a join, which is a shared tree's root if it can be. */
static table_key pass_join(learner *learner, uint32_t number, const node *join, sparse_bits extra) {
    bool shares = learner->is_joining && join->join.history == learner->solver->draw_history;
    learner->is_joining = false;
    if (!shares)
        return (table_key){.owner = number};
    learner->before_draw = (untested){0};
    learner->extra = extra;
    return (table_key){.bits = join->join.history, .owner = SHARED_ROOT};
}

/* Roughly the logarithm of how many such profiles there could be. */
static unsigned count_telling_bits(const domain *domain, const untested *untested) {
    unsigned bits = 0;
    for (uint32_t word = 0; untested->bits && word < domain->fact_words; word++)
        bits += untested->bits[word] ? count_bits(untested->bits[word]) : 0;
    FOR_ARRAY(test, untested->intervals, untested->interval_count)
        bits += test->width + (unsigned)__builtin_clzll((uint64_t)test->high - test->low + 1) - 63;
    return bits;
}

/* Whether the picks are one combination of so many that it may never recur. A solve that starts
 * again repeats its picks. */
static bool has_rare_picks(const solver *solver) {
    uint64_t paths = 1;
    FOR_EACH(pick, solver->picks) {
        uint32_t count = solver->domain->goals[pick->asked.task].methods.count;
        const struct pick *first = solver->picks.items;
        while (count > FEW_METHODS && !same_turn(first->asked, pick->asked))
            first++;
        if (count <= FEW_METHODS || first < pick)
            continue;
        if (paths > 1 && paths * count > MOST_DRAWN_PATHS)
            return true;
        paths *= count;
    }
    return false;
}

static learner learner_for(solver *solver, uint32_t cursor, sparse_bits extra, const move *move) {
    uint32_t goal = frame_goal(solver_frame(solver, cursor));
    learner learner = {.solver = solver,
                       .readable = goal == THRONG_NONE ? (sparse_bits){0}
                                                       : solver->domain->goals[goal].reads,
                       .extra = extra,
                       .is_joining = solver->draw_history != 0 && !solver->searches_first &&
                                     move->flags & THRONG_BEGAN};
    bool is_split = solver->first_draw_depth > 0;
    solver_collect_reads(solver, is_split ? &solver->after_draw : &solver->before_draw);
    list_tests(&learner, &solver->before_draw, &learner.before_draw);
    if (is_split)
        list_tests(&learner, &solver->after_draw, &learner.after_draw);
    return learner;
}

/* Returns 0 if the test's bits are too far apart, or there is no room. */
static uint32_t reserve_children(profiles *profiles, const bits_test *test) {
    uint64_t highest = test->mask >> lowest_bit(test->mask);
    if (highest > UINT8_MAX || test->word >> ENTRANCE_WORD_BITS != 0 ||
        atomic_load_explicit(&profiles->child_count, memory_order_relaxed) + highest >=
            profiles->child_capacity)
        return 0;
    uint32_t first = atomic_fetch_add_explicit(&profiles->child_count, (uint32_t)highest + 1,
                                               memory_order_relaxed);
    if (first + highest >= profiles->child_capacity)
        return 0;
    for (uint32_t i = 0; i <= highest; i++)
        atomic_store_explicit(&profiles->children[first + i], 0, memory_order_relaxed);
    return first;
}

/* The number of the node at `key`, which is the path's next if there was none; or 0. */
static uint32_t find_or_add(profiles *profiles, const learner *learner, table_key key,
                            const move *move, bool is_first) {
    uint32_t number = table_find(&profiles->table, key.owner, key.bits);
    if (number != 0)
        return number;
    node offered = next_node(learner, move);
    offered.key.bits = key.bits;
    offered.key.owner = key.owner;
    if (is_first && offered.key.label == NODE_AGENT)
        offered.test.first_child = reserve_children(profiles, &offered.test);
    return table_insert(&profiles->table, &offered);
}

static void list_child(profiles *profiles, const node *parent, uint64_t bits, uint32_t child) {
    if (parent->key.label != NODE_AGENT || parent->test.first_child == 0)
        return;
    _Atomic uint32_t *item =
        &profiles->children[parent->test.first_child + (bits >> lowest_bit(parent->test.mask))];
    if (atomic_load_explicit(item, memory_order_relaxed) == 0 && child != 0)
        atomic_store_explicit(item, child, memory_order_release);
}

bool profiles_learn(profiles *profiles, uint32_t cursor, solver *solver, sparse_bits extra_reads,
                    const move *move) {
    if (has_rare_picks(solver))
        return true;
    learner learner = learner_for(solver, cursor, extra_reads, move);
    unsigned bits = count_telling_bits(solver->domain, &learner.before_draw) +
                    count_telling_bits(solver->domain, &learner.after_draw);
    if (bits > MOST_NARROW_BITS && !profiles_are_futile(profiles, cursor))
        atomic_fetch_add_explicit(&profiles->wide_counts[cursor], 1, memory_order_relaxed);

    const situation *situation = &solver->situation;
    const node *node = profiles_node(profiles, 0);
    bool is_first = true; /* Only tests of the globals have come before. */
    for (table_key key = {.bits = cursor, .owner = PROFILE_ROOT};;) {
        uint32_t number = find_or_add(profiles, &learner, key, move, is_first);
        list_child(profiles, node, key.bits, number);
        node = profiles_node(profiles, number);
        is_first &= node->key.label == NODE_GLOBALS;
        if (node->key.label <= NODE_MOVE)
            return number != 0;
        if (node->key.label == NODE_JOIN) {
            key = pass_join(&learner, number, node, extra_reads);
            continue;
        }
        mark_tested(&learner, node);
        key.bits = profiles_branch(profiles, node, situation->state, &situation->method_order);
        key.owner = number;
    }
}
