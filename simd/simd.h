/* Kernels over plain arrays. Every instruction set gives the same bits. */
#ifndef SIMD_SIMD_H
#define SIMD_SIMD_H

#include "base/bits.h"

/* Due times count ticks in 31 bits, which leaves this value free. */
#define NEVER UINT32_MAX
#define CLOCK_MASK UINT32_C(0x7FFFFFFF)

/* A uniform duration, in 65,536ths of a tick. A `least` of NEVER has no end. */
typedef struct timing {
    uint32_t least, spread;
} timing;

enum { TIMING_FRACTION_BITS = 16, MOST_TIMING_TICKS = 32000 };

/* Some rows of a column: listed, and also as bits if they are all of those set in these words. */
typedef struct selection {
    const uint32_t *rows;
    size_t count;
    const uint64_t *bits; /* The whole bitmap, or null. */
    size_t first_word, end_word;
} selection;

/* Agents that have just moved, as parallel arrays. */
typedef struct moved_agents {
    size_t count;
    uint64_t salt;
    uint32_t now;
    uint16_t digested_flags;
    const uint32_t *rows, *numbers, *ended, *begun;
    const uint16_t *flags;
    const uint64_t *keys; /* Null to use the numbers. */
    const timing *timings;
    uint32_t *due;
    uint64_t *ids;
} moved_agents;

/* An id holds an agent's spawn number, as its generation, and one more than its row. */
static inline uint64_t agent_id(uint32_t row, uint32_t number) {
    return (uint64_t)number << 32 | (row + 1);
}

typedef struct kernels {
    const char *name;
    /* Sets a bit of `found` for each of 64 * `words` items that equals `value`; returns how many.
     */
    size_t (*find_equal)(const uint32_t *items, size_t words, uint32_t value, uint64_t *found);
    /* The same for the least of the items, which it returns. */
    uint32_t (*find_least)(const uint32_t *items, size_t words, uint64_t *found);
    /* Lists `wanted` of the bits of these words, or all if they are no more. They are evenly
     * spaced, from a start that `random_bits` picks, so that each is as likely. Returns how many.
     */
    size_t (*sample_bits)(const word_bits *words, size_t count, size_t wanted, uint32_t random_bits,
                          uint32_t *indexes);
    /* Gives `value` to those of 64 items that have a bit. */
    void (*set_marked)(uint32_t *items, uint64_t bits, uint32_t value);
    /* Lists the set bits of the words from `*word` to `end`, stopping once it has `enough`, and
     * advances `*word`. `indexes` has room for `enough` + LIST_BITS_SLACK. */
    size_t (*list_bits)(const uint64_t *bits, size_t *word, size_t end, size_t enough,
                        uint32_t *indexes);
    /* The same, but it only counts them. */
    size_t (*count_bits_up_to)(const uint64_t *bits, size_t *word, size_t end, size_t enough);
    /* Copy between a column and an array that has room for LIST_BITS_SLACK more items. */
    void (*gather)(const uint32_t *column, const selection *selection, uint32_t *items);
    void (*scatter)(uint32_t *column, const selection *selection, const uint32_t *items);
    void (*fill)(uint32_t *column, const selection *selection, uint32_t value);
    /* For each item that has the flag, `size` times one more than the item; otherwise 0. */
    void (*offset_if_flagged)(const uint32_t *items, const uint16_t *flags, size_t count,
                              uint16_t flag, uint32_t size, uint32_t *offsets);
    /* Splits records of four words into arrays, of which the last is narrower. Returns the union
     * of that last word, each taken after an exclusive or with `usual`. */
    unsigned (*split)(const void *records, size_t count, uint32_t *first, uint32_t *second,
                      uint32_t *third, uint16_t *fourth, unsigned usual);
    void (*draw_all)(uint64_t salt, const uint64_t *keys, size_t count, uint64_t *draws);
    /* For each draw, the option `stride` * k, where k is the last whose start is at or below the
     * draw's top half. The first start is 0. */
    void (*pick_by_draws)(const uint64_t *draws, size_t count, const uint32_t *starts,
                          const uint64_t *options, size_t stride, size_t option_count,
                          uint64_t *picked);
    /* The sum of each value times its draw, made odd. */
    uint64_t (*weigh)(const uint64_t *values, const uint64_t *draws, size_t count);
    /* Sets `mask` in each word with probability `odds` / 2^63. */
    void (*set_by_chance)(uint64_t salt, const uint64_t *keys, size_t count, uint64_t odds,
                          uint64_t mask, uint64_t *words);
    /* Copies 8-byte words, at any alignment, and returns a checksum of them and their indexes,
     * which count from `first_index`. Checksums of consecutive pieces add up. */
    uint64_t (*copy_and_sum)(void *to, const void *from, size_t words, uint64_t first_index);
    /* Fills in `due` and `ids`, and returns what these moves add to the digest. */
    uint64_t (*time_moves)(const moved_agents *moved);
    const struct calendar_kernels *calendar;
    const struct steering_kernels *steering;
    const struct belief_kernels *beliefs;
} kernels;

enum { LIST_BITS_SLACK = 80 };

/* The `index`th set that this machine runs, best first; null after the last. */
const kernels *kernels_available(size_t index);
/* The best for null or "auto". */
throng_status kernels_named(const char *name, const kernels **kernels, throng_error *error);

#endif
