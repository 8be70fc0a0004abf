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

static entrance find_entrance(const profiles *profiles, uint32_t cursor, const uint64_t *state) {
    const table *table = &profiles->table;
    uint32_t number = table_find(table, PROFILE_ROOT, cursor);
    const node *node;
    while ((node = profiles_node(profiles, number))->key.label == NODE_GLOBALS)
        number = table_find(table, number, state[node->test.word] & node->test.mask);
    if (node->key.label != NODE_AGENT || node->test.first_child == 0)
        return (entrance){.node = number};
    unsigned shift = lowest_bit(node->test.mask);
    return (entrance){number, (uint32_t)(node->test.mask >> shift), shift, node->test.word,
                      node->test.first_child};
}

move profiles_find(profiles *profiles, uint32_t cursor, const situation *situation) {
    entrance entrance = entrance_of(profiles->entrances, cursor);
    if (entrance.node == 0) {
        entrance = find_entrance(profiles, cursor, situation->state);
        if (entrance.node == 0) /* Storing that would take the line from its readers for nothing. */
            return (move){0};
        atomic_store_explicit(&profiles->entrances[cursor], entrance, memory_order_release);
    }
    return profiles_follow(profiles, entrance.node, situation->state, &situation->method_order);
}

bool profiles_are_futile(const profiles *profiles, uint32_t cursor) {
    return atomic_load_explicit(&profiles->wide_counts[cursor], memory_order_relaxed) >
           MOST_WIDE_PROFILES;
}

bool profiles_init(profiles *profiles, memory *memory, uint32_t capacity, size_t most_records) {
    profiles->child_capacity = (uint32_t)MIN(most_records + 1, 1 << CHILD_BITS);
    profiles->children = memory_allocate(memory, profiles->child_capacity, sizeof(uint32_t));
    if (!profiles->children)
        return false;
    profiles->children[0] = 0;
    profiles->child_count = 1;
    return table_resize(&profiles->table, memory, capacity);
}

size_t profiles_bytes(const profiles *profiles) {
    return table_bytes(&profiles->table) + (size_t)profiles->cursor_capacity * BYTES_PER_CURSOR +
           profiles->child_capacity * sizeof(uint32_t);
}

bool profiles_cover(profiles *profiles, memory *memory, uint32_t count) {
    /* Compaction shrinks the frames, which mostly grow back. */
    if (count <= profiles->cursor_capacity && count >= profiles->cursor_capacity / 4)
        return true;
    _Atomic entrance *both = memory_zeroed(memory, count, BYTES_PER_CURSOR);
    if (!both)
        return false;
    memory_release(memory, (void *)profiles->entrances);
    profiles->entrances = both;
    profiles->wide_counts = (_Atomic uint32_t *)(both + count);
    profiles->cursor_capacity = count;
    return true;
}

void profiles_note_new_globals(profiles *profiles, uint32_t cursor_count) {
    memset((void *)profiles->entrances, 0,
           MIN(cursor_count, profiles->cursor_capacity) * sizeof *profiles->entrances);
    profiles->epoch++;
}

static void forget_nodes(profiles *profiles) {
    memset((void *)profiles->entrances, 0, (size_t)profiles->cursor_capacity * BYTES_PER_CURSOR);
    profiles->child_count = 1;
    profiles->epoch++;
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
    RELEASE_ALL(memory, (void *)profiles->entrances, (void *)profiles->children);
}
