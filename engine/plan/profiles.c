#include "plan/profiles.h"

#include <string.h>

enum { MOST_WIDE_PROFILES = 256 };

static inline uint64_t word_of(const profiles *profiles, uint32_t word, const uint64_t *state,
                               const method_order *order) {
    return state ? state[word] : word_of_agent(profiles->domain, order, word);
}

uint64_t profiles_branch(const profiles *profiles, const node *node, const uint64_t *state,
                         const method_order *order) {
    if (node->key.label == NODE_DRAW)
        return pick_method(profiles->domain, node->draw, order);
    if (node->key.label == NODE_INTERVAL)
        return interval_side(&node->interval, word_of(profiles, node->interval.word, state, order));
    return word_of(profiles, node->test.word, state, order) & node->test.mask;
}

/* Goes down to a move or a join, or to node 0. */
static inline uint32_t descend(const profiles *profiles, uint32_t number, const uint64_t *state,
                               const method_order *order) {
    for (const node *node; (node = profiles_node(profiles, number))->key.label > NODE_JOIN;)
        number =
            table_find(&profiles->table, number, profiles_branch(profiles, node, state, order));
    return number;
}

__attribute__((flatten)) move profiles_follow(const profiles *profiles, uint32_t number,
                                              const uint64_t *state, const method_order *order) {
    number = descend(profiles, number, state, order);
    const node *node = profiles_node(profiles, number);
    if (node->key.label != NODE_JOIN)
        return node->move;
    uint32_t root = table_find(&profiles->table, SHARED_ROOT, node->join.history);
    move shared = profiles_node(profiles, descend(profiles, root, state, order))->move;
    if (shared.next != 0)
        return (move){shared.next, node->join.ended, shared.begun, node->join.flags};
    root = table_find(&profiles->table, number, 0);
    return profiles_node(profiles, descend(profiles, root, state, order))->move;
}

move profiles_find(profiles *profiles, uint32_t cursor, const situation *situation) {
    const table *table = &profiles->table;
    uint32_t number = atomic_load_explicit(&profiles->first_nodes[cursor], memory_order_acquire);
    if (number == 0) {
        number = table_find(table, PROFILE_ROOT, cursor);
        for (const node *node; (node = profiles_node(profiles, number))->key.label == NODE_GLOBALS;)
            number = table_find(table, number, situation->state[node->test.word] & node->test.mask);
        if (number != 0) /* Storing a 0 would take the line from its readers for nothing. */
            atomic_store_explicit(&profiles->first_nodes[cursor], number, memory_order_release);
    }
    return profiles_follow(profiles, number, situation->state, &situation->method_order);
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
    profiles->epoch++;
    memset((void *)profiles->first_nodes, 0,
           MIN(cursor_count, profiles->cursor_capacity) * sizeof *profiles->first_nodes);
}

static void forget_nodes(profiles *profiles) {
    profiles->epoch++;
    memset((void *)profiles->first_nodes, 0,
           (size_t)profiles->cursor_capacity * 2 * sizeof *profiles->first_nodes);
}

bool profiles_evict(profiles *profiles) {
    if (!table_evict(&profiles->table))
        return false;
    forget_nodes(profiles);
    return true;
}

void profiles_clear(profiles *profiles) {
    table_clear(&profiles->table);
    forget_nodes(profiles);
}

void profiles_release(profiles *profiles, memory *memory) {
    table_release(&profiles->table, memory);
    memory_release(memory, (void *)profiles->first_nodes);
}
