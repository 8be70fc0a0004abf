/* Bitsets as arrays of 64-bit words. */
#ifndef BASE_BITS_H
#define BASE_BITS_H

#include "throng/base.h"

static inline size_t words_for(size_t bits) {
    return (bits + 63) / 64;
}

static inline uint64_t bit_mask(size_t bit) {
    return (uint64_t)1 << (bit % 64);
}

/* `count` is from 1 to 64. */
static inline uint64_t lowest_bits(size_t count) {
    return UINT64_MAX >> (64 - count);
}

static inline bool bit_get(const uint64_t *words, size_t bit) {
    return words[bit / 64] & bit_mask(bit);
}

static inline void bit_set(uint64_t *words, size_t bit) {
    words[bit / 64] |= bit_mask(bit);
}

static inline void bit_clear(uint64_t *words, size_t bit) {
    words[bit / 64] &= ~bit_mask(bit);
}

static inline bool has_any_bit(const uint64_t *words, size_t word_count) {
    uint64_t any = 0;
    for (size_t word = 0; word < word_count; word++)
        any |= words[word];
    return any != 0;
}

/* `word` must not be zero. */
static inline unsigned lowest_bit(uint64_t word) {
    return (unsigned)__builtin_ctzll(word);
}

static inline unsigned count_bits(uint64_t word) {
    return (unsigned)__builtin_popcountll(word);
}

/* Runs its body for each set bit of `word`, with `first` plus the bit's number in `index`. */
#define FOR_BITS(index, first, word)                                                               \
    for (uint64_t index##_left = (word), index;                                                    \
         index##_left != 0 && ((index) = (first) + lowest_bit(index##_left), true);                \
         index##_left &= index##_left - 1)

/* The same for a whole bitset. The body may clear its own bit, and must not `break`. */
#define FOR_MARKED(index, words, word_count)                                                       \
    for (size_t index##_word = 0; index##_word < (word_count); index##_word++)                     \
        FOR_BITS(index, index##_word * 64, (words)[index##_word])

typedef struct word_bits {
    uint64_t mask;
    uint32_t word;
} word_bits;

/* A bitset as a list of just those words that have any bits. */
typedef struct sparse_bits {
    const word_bits *items;
    uint32_t count;
} sparse_bits;

static inline uint64_t sparse_word(sparse_bits bits, uint32_t word) {
    for (uint32_t i = 0; i < bits.count; i++)
        if (bits.items[i].word == word)
            return bits.items[i].mask;
    return 0;
}

static inline bool sparse_meets(sparse_bits bits, const uint64_t *words) {
    for (uint32_t i = 0; i < bits.count; i++)
        if (bits.items[i].mask & words[bits.items[i].word])
            return true;
    return false;
}

#endif
