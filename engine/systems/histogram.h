/* A histogram of times in ticks, which takes memory as it fills. Each doubling of time has 128
 * buckets, and times below 256 ticks have one each.
 *
 * It is a tree of cache lines, in which each octal digit of a bucket's number picks a branch. The
 * lines come from a supply that was filled beforehand, so counting never allocates or copies. */
#ifndef SYSTEMS_HISTOGRAM_H
#define SYSTEMS_HISTOGRAM_H

#include "base/assert.h"
#include "base/memory.h"

#include <string.h>

enum {
    BUCKETS_A_DOUBLING = 128,
    HISTOGRAM_BUCKETS = 26 * BUCKETS_A_DOUBLING,
    HISTOGRAM_DEPTH = 3 /* The lines below the root, and so the most that one count can take. */
};

/* All zeros is an empty one. */
typedef union histogram {
    union histogram *branches[8];
    uint64_t counts[8]; /* At the bottom. */
} histogram;

/* Lines that never move, and are released together. All zeros is an empty supply. */
typedef struct line_supply {
    histogram *page; /* Its first line only links to the page before. */
    size_t size, used;
} line_supply;

static inline size_t spare_lines(const line_supply *supply) {
    return supply->size - supply->used;
}

/* Starts a new page, of at least 16 lines. False if memory ran out. */
bool refill_lines(line_supply *supply, memory *memory);
void release_lines(line_supply *supply, memory *memory);

/* The lines are zeroed. */
static inline void *take_lines(line_supply *supply, size_t count) {
    ASSERT(count <= spare_lines(supply), "the supply was filled beforehand");
    supply->used += count;
    return memset(supply->page + supply->used - count, 0, count * sizeof *supply->page);
}

static inline uint32_t bucket_of(uint32_t ticks) {
    unsigned dropped = ticks < 2 * BUCKETS_A_DOUBLING ? 0 : 24 - (unsigned)__builtin_clz(ticks);
    return dropped * BUCKETS_A_DOUBLING + (ticks >> dropped);
}

static inline void histogram_add(histogram *line, line_supply *supply, uint32_t bucket,
                                 uint64_t count) {
    for (int depth = HISTOGRAM_DEPTH; depth > 0; depth--) {
        histogram **branch = &line->branches[bucket >> 3 * depth & 7];
        line = *branch ? *branch : (*branch = take_lines(supply, 1));
    }
    line->counts[bucket & 7] += count;
}

/* The sum of some histograms, laid out flat. Its counts are 0 outside `first` to `end` - 1. */
typedef struct flat_histogram {
    uint32_t first, end;
    uint64_t counts[HISTOGRAM_BUCKETS];
} flat_histogram;

/* Empties a flat histogram that is either zeroed or in use. */
void clear_flat_histogram(flat_histogram *flat);
void add_to_flat_histogram(flat_histogram *flat, const histogram *added);
/* The middle of the bucket that holds the `rank`th shortest time, counting from 1. */
double time_at_rank(const flat_histogram *flat, uint64_t rank);

#endif
