#include "plan/profiles.h"

#include <string.h>

enum { FEW_BITS = 8, LEAST_TESTED_BITS = 5, MOST_NARROW_BITS = 14, MOST_WIDE_PROFILES = 256 };

static uint64_t test_value(const profiles *profiles, const node *node, const situation *situation) {
    if (node->key.label == NODE_DRAW)
        return method_after(profiles->domain, node->test.word, (uint32_t)node->test.mask,
                            &situation->method_order);
    if (node->key.label == NODE_INTERVAL)
        return interval_side(&node->interval, situation->state[node->interval.word]);
    return situation->state[node->test.word] & node->test.mask;
}

static uint32_t child_of(const profiles *profiles, uint32_t number, const situation *situation) {
    return table_find(&profiles->table, number,
                      test_value(profiles, profiles_node(profiles, number), situation));
}

const move *profiles_find(profiles *profiles, uint32_t cursor, const situation *situation) {
    uint32_t number = atomic_load_explicit(&profiles->first_nodes[cursor], memory_order_acquire);
    if (number == 0) {
        number = table_find(&profiles->table, PROFILE_ROOT, cursor);
        while (profiles_node(profiles, number)->key.label == NODE_GLOBALS)
            number = child_of(profiles, number, situation);
        atomic_store_explicit(&profiles->first_nodes[cursor], number, memory_order_release);
    }
    while (profiles_node(profiles, number)->key.label > NODE_MOVE)
        number = child_of(profiles, number, situation);
    return number != 0 ? &profiles_node(profiles, number)->move : NULL;
}

/* What a move depends on that the path to it has yet to test. */
typedef struct untested {
    solver *solver; /* Its reads and picks are cleared as they are tested. */
    sparse_bits extra;
    sparse_bits readable; /* All that the goal could read. */
    interval_test intervals[MOST_INTERVALS];
    uint32_t interval_count;
} untested;

static uint64_t mask_of(const interval_test *test) {
    return ((UINT64_C(1) << test->width) - 1) << test->shift;
}

/* Lists the intervals that are worth a node, and reads the other counters' bits. One node tells
 * many single values apart, which would take a chain of intervals. */
static void list_intervals(untested *untested) {
    solver *solver = untested->solver;
    FOR_EACH(interval, solver->intervals) {
        uint64_t mask = interval->mask, bits = solver->situation.state[interval->word] & mask;
        unsigned shift = lowest_bit(mask);
        uint64_t value = bits >> shift, most = mask >> shift;
        uint64_t low = value - MIN(interval->below >> shift, value);
        uint64_t high = value + MIN(interval->above >> shift, most - value);
        uint64_t *read = &solver->cells[interval->word].read;
        if ((low == 0 && high == most) || !(mask & ~*read))
            continue;
        if ((low == high && low > 0) ||
            count_bits(sparse_word(untested->readable, interval->word) | mask) <= FEW_BITS)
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

static void mark_tested(untested *untested, const node *node) {
    solver *solver = untested->solver;
    for (uint32_t i = untested->interval_count; i-- > 0;)
        if (settles(node, &untested->intervals[i], solver->situation.state))
            untested->intervals[i] = untested->intervals[--untested->interval_count];
    if (node->key.label == NODE_INTERVAL)
        return;
    if (node->key.label == NODE_DRAW) {
        for (size_t i = solver->picks.count; i-- > 0;)
            if (solver->picks.items[i].task == node->test.word &&
                solver->picks.items[i].previous == node->test.mask)
                solver->picks.items[i].task = THRONG_NONE;
    } else if (node->test.word < solver->domain->state_words) {
        solver->cells[node->test.word].read &= ~node->test.mask;
    } else { /* Every path tests the extra words, and in the same order. */
        untested->extra.items++;
        untested->extra.count--;
    }
}

/* Adds the bits that could be read, or the next few of many, so one test serves most agents. */
static uint64_t widened(const untested *untested, uint32_t word, uint64_t mask) {
    uint64_t spare = sparse_word(untested->readable, word) & ~mask, below = (mask & -mask) - 1;
    if (count_bits(mask | spare) <= FEW_BITS)
        return mask | spare;
    while (spare != 0 && count_bits(mask) < LEAST_TESTED_BITS) {
        uint64_t nearest = spare & ~below ? spare & ~below : spare;
        mask |= nearest & -nearest;
        spare &= ~mask;
    }
    return mask;
}

/* Globals go first, so that they are tested once for each cursor and not for each agent. */
static node next_node(const untested *untested, const move *move) {
    const solver *solver = untested->solver;
    const domain *domain = solver->domain;
    for (uint32_t i = 0; i < domain->state_words; i++) {
        uint32_t word = (i + domain->fact_words) % domain->state_words;
        if (solver->cells[word].read != 0)
            return (node){.key.label = is_global_word(domain, word) ? NODE_GLOBALS : NODE_AGENT,
                          .test = {widened(untested, word, solver->cells[word].read), word}};
    }
    if (untested->interval_count > 0)
        return (node){.key.label = NODE_INTERVAL, .interval = untested->intervals[0]};
    if (untested->extra.count > 0)
        return (node){.key.label = NODE_AGENT, .test = untested->extra.items[0]};
    for (const pick *pick = solver->picks.items; pick < solver->picks.items + solver->picks.count;
         pick++)
        if (pick->task != THRONG_NONE)
            return (node){.key.label = NODE_DRAW, .test = {pick->previous, pick->task}};
    return (node){.key.label = NODE_MOVE, .move = *move};
}

static bool is_wide(const untested *untested) {
    const solver *solver = untested->solver;
    unsigned bits = 0;
    for (uint32_t word = 0; word < solver->domain->fact_words; word++)
        bits += count_bits(solver->cells[word].read);
    FOR_ARRAY(test, untested->intervals, untested->interval_count)
        bits +=
            test->width - (63 - (unsigned)__builtin_clzll((uint64_t)test->high - test->low + 1));
    return bits > MOST_NARROW_BITS;
}

bool profiles_learn(profiles *profiles, uint32_t cursor, solver *solver, sparse_bits extra_reads,
                    const move *move) {
    uint32_t goal = frame_goal(solver_frame(solver, cursor));
    untested untested = {.solver = solver,
                         .extra = extra_reads,
                         .readable = goal == THRONG_NONE ? (sparse_bits){0}
                                                         : solver->domain->goals[goal].reads};
    list_intervals(&untested);
    if (is_wide(&untested))
        atomic_fetch_add_explicit(&profiles->wide_counts[cursor], 1, memory_order_relaxed);
    for (table_key key = {.bits = cursor, .owner = PROFILE_ROOT};;) {
        node offered = next_node(&untested, move);
        offered.key.bits = key.bits;
        offered.key.owner = key.owner;
        uint32_t number = table_insert(&profiles->table, &offered);
        const node *node = profiles_node(profiles, number);
        if (node->key.label <= NODE_MOVE)
            return number != 0;
        mark_tested(&untested, node);
        key = (table_key){.bits = test_value(profiles, node, &solver->situation), .owner = number};
    }
}

bool profiles_are_futile(const profiles *profiles, uint32_t cursor) {
    return atomic_load_explicit(&profiles->wide_counts[cursor], memory_order_relaxed) >
           MOST_WIDE_PROFILES;
}

bool profiles_cover(profiles *profiles, memory *memory, uint32_t count) {
    if (count == profiles->cursor_capacity)
        return true;
    _Atomic uint32_t *both = memory_zeroed(memory, (size_t)count * 2, sizeof *both);
    if (!both)
        return false;
    memory_release(memory, (void *)profiles->first_nodes);
    profiles->first_nodes = both;
    profiles->wide_counts = both + count;
    profiles->cursor_capacity = count;
    return true;
}

void profiles_note_new_globals(profiles *profiles, uint32_t cursor_count) {
    memset((void *)profiles->first_nodes, 0,
           MIN(cursor_count, profiles->cursor_capacity) * sizeof *profiles->first_nodes);
}

void profiles_clear(profiles *profiles) {
    table_clear(&profiles->table);
    memset((void *)profiles->first_nodes, 0,
           (size_t)profiles->cursor_capacity * 2 * sizeof *profiles->first_nodes);
}

void profiles_release(profiles *profiles, memory *memory) {
    table_release(&profiles->table, memory);
    memory_release(memory, (void *)profiles->first_nodes);
}
