/* The profile table: moves already worked out, shared by all agents that are alike in what matters.
 *
 * Under each cursor hangs a small decision tree. An inner node tests the bits of one word that the
 * solver read, or one of its draws; a leaf is a move. A node's key is its parent and the value of
 * the parent's test, so facts that were never read never split a profile, at any width of state.
 *
 * Each of a task's n methods may lead on to a draw among the same n. So that this does not take n²
 * profiles, the cursors' trees end in joins, which lead to one shared tree for the draw.
 *
 * The table is only a cache: emptying it changes no result. */
#ifndef PLAN_PROFILES_H
#define PLAN_PROFILES_H

#include "plan/moves.h"

#include <stdalign.h>

/* The owner in the key of a tree's root, whose bits are the cursor. */
#define PROFILE_ROOT THRONG_NONE
/* The owner in the key of a shared tree's root, whose bits are a join's `history`. */
#define SHARED_ROOT (THRONG_NONE - 1)

/* A node's label. */
typedef enum node_kind {
    NODE_MISSING,
    NODE_MOVE,
    NODE_JOIN,
    NODE_AGENT,
    NODE_GLOBALS,
    NODE_INTERVAL,
    NODE_DRAW
} node_kind;

/* Asks whether a counter is below, within or above an interval. */
typedef struct interval_test {
    uint32_t low, high, word;
    uint8_t shift, width;
} interval_test;

static inline uint64_t interval_side(const interval_test *test, uint64_t word) {
    uint64_t value = word >> test->shift & ((UINT64_C(1) << test->width) - 1);
    return (uint64_t)(value >= test->low) + (value > test->high);
}

/* A move that the shared tree lacks may be under the join's one child, whose bits are 0. */
typedef struct join {
    uint64_t history;      /* The solver's `draw_history`. */
    uint32_t ended, flags; /* These replace those of a shared move. */
} join;

typedef struct bits_test {
    uint64_t mask;
    uint32_t word;
    /* If not 0, the node's children are also listed from here on in `children`, by their bits. */
    uint32_t first_child;
} bits_test;

typedef struct node {
    table_key key;
    union {
        move move;
        interval_test interval;
        bits_test test;
        method_turn draw;
        join join;
    };
} node;

_Static_assert(sizeof(node) == TABLE_RECORD_BYTES, "a node is a table record");

enum { CHILD_BITS = 15, ENTRANCE_WORD_BITS = 3 };

/* Where a cursor's tree starts, under the globals as they are now. All zeros is not yet known. */
typedef struct entrance {
    alignas(uint64_t) uint32_t node;
    /* These copy that node's test if its children are listed, and are otherwise 0. */
    uint32_t mask : 8, shift : 6, word : ENTRANCE_WORD_BITS, first_child : CHILD_BITS;
} entrance;

enum { BYTES_PER_CURSOR = sizeof(entrance) + sizeof(uint32_t) };

typedef struct profiles {
    const domain *domain;
    _Atomic entrance *entrances; /* By cursor. */
    /* The first tests of a few neighbouring bits have arrays of children here. Those are denser
     * than the table's slots, and need no hash. Item 0 is 0. */
    _Atomic uint32_t *children;
    uint32_t child_capacity;
    /* By cursor: how many of its profiles depend on so many bits that they may never recur. */
    _Atomic uint32_t *wide_counts;
    uint32_t cursor_capacity;
    uint64_t epoch; /* It goes up whenever a copy of a move, kept elsewhere, may go out of date. */
    table table;
    _Atomic uint32_t child_count;
    char gap[CACHE_LINE];
} profiles;

static inline const node *profiles_node(const profiles *profiles, uint32_t number) {
    return (const node *)profiles->table.records + number;
}

static inline entrance entrance_of(const _Atomic entrance *entrances, uint32_t cursor) {
    return atomic_load_explicit(&entrances[cursor], memory_order_acquire);
}

/* The child of the first node if it is listed, and else that node. It has no branch to mispredict.
 */
static inline uint32_t node_past(const _Atomic uint32_t *children, entrance entrance,
                                 uint64_t word) {
    uint32_t child = atomic_load_explicit(
        &children[entrance.first_child + (word >> entrance.shift & entrance.mask)],
        memory_order_acquire);
    return MAX(child, entrance.node); /* A child is younger than its parent. */
}

/* The move for this situation, whose `next` is 0 if there is none. Safe on several threads at once,
 * as are the next four. */
move profiles_find(profiles *profiles, uint32_t cursor, const situation *situation);
/* The same from node `number` down. With no `state`, it reads the facts of the order's agent. */
move profiles_follow(const profiles *profiles, uint32_t number, const uint64_t *state,
                     const method_order *order);
/* The bits in the key of the child that a test or a draw leads to. */
uint64_t profiles_branch(const profiles *profiles, const node *node, const uint64_t *state,
                         const method_order *order);

/* learning.c: stores the move that `solver` has just worked out. It also depends on the words of
 * `situation.state` past the domain's own that have a mask in `extra_reads`. Returns false if the
 * table is full. */
bool profiles_learn(profiles *profiles, uint32_t cursor, solver *solver, sparse_bits extra_reads,
                    const move *move);

/* Whether sharing has failed here, because agents at this cursor all differ in what matters. */
bool profiles_are_futile(const profiles *profiles, uint32_t cursor);

/* On failure, too, the caller releases the profiles. `capacity` is that of the table. */
bool profiles_init(profiles *profiles, memory *memory, uint32_t capacity, size_t most_records);
size_t profiles_bytes(const profiles *profiles);
/* Makes room for cursors below `count`. */
bool profiles_cover(profiles *profiles, memory *memory, uint32_t count);
void profiles_note_new_globals(profiles *profiles, uint32_t cursor_count);
/* Empties a full table over a few calls, and returns true from the last. */
bool profiles_evict(profiles *profiles);
void profiles_clear(profiles *profiles);
void profiles_release(profiles *profiles, memory *memory);

#endif
