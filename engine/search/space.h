/* The part of a domain that can matter to one goal, renumbered and packed for searching.
 *
 * Its states hold only the words that the goal reads. Operations that differ only in bits which the
 * search cannot change, such as which of several armories they need, are one transition. */
#ifndef SEARCH_SPACE_H
#define SEARCH_SPACE_H

#include "domain/domain.h"

/* Hands out pieces of one block. `used` runs on past `size`, to tell how much was wanted. */
typedef struct bump_allocator {
    char *start;
    size_t used, size;
} bump_allocator;

static inline void *bump_allocate(bump_allocator *block, size_t count, size_t item_size) {
    size_t at = block->used;
    block->used += (count * item_size + 15) / 16 * 16;
    return block->used <= block->size ? block->start + at : NULL;
}

static inline bool bump_fits(const bump_allocator *block) {
    return block->used <= block->size;
}

#define BUMP_ALLOCATE(block, pointer, count)                                                       \
    ((pointer) = bump_allocate(block, count, sizeof *(pointer)))

/* What some effect does if its tests pass in the state before. */
typedef struct rule {
    range tests, changes;
    range atoms; /* In the domain's `lists`: what the tests stand for. */
} rule;

typedef struct transition {
    range tests, rules;
    double cost;
    uint32_t first_candidate;
    bool counts; /* It counts towards the depth limit. */
} transition;

/* One of the operations that a transition stands for. */
typedef struct candidate {
    uint32_t operation, action;
    range fixed_tests; /* Tests of bits that do not change, by the domain's word numbers. */
    uint32_t next;
} candidate;

typedef struct space {
    sparse_bits bits;   /* Word `i` of a state is `bits.items[i]` of the domain's. */
    uint64_t *changing; /* The bits that actions change, by the domain's word numbers. */
    uint32_t *word_of;  /* From the domain's word numbers to a state's. */
    rule target;

    uint32_t *wanted;        /* The atoms that can matter. */
    uint32_t *index_of_atom; /* For each atom, one more than its index in `wanted`, or 0. */
    uint32_t wanted_count;

    transition *transitions; /* In the order in which they are tried. */
    candidate *candidates;
    rule *rules;
    test *tests;
    change *changes;
    uint32_t transition_count, candidate_count, rule_count, test_count, change_count;
} space;

/* Returns false if the block is too small. */
bool space_build(space *space, bump_allocator *block, const domain *domain, uint32_t goal,
                 const strategy *strategy);

static inline void space_apply(const space *space, const transition *transition,
                               const uint64_t *before, uint64_t *after) {
    after[0] = before[0];
    for (uint32_t word = 1; word < space->bits.count; word++)
        after[word] = before[word];
    FOR_RANGE(i, transition->rules) {
        if (!tests_pass(space->tests, space->rules[i].tests, before))
            continue;
        FOR_RANGE(j, space->rules[i].changes) {
            const change *change = &space->changes[j];
            after[change->word] = changed_word(change, after[change->word]);
        }
    }
}

#endif
