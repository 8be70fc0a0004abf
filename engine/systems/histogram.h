/* A histogram of times in ticks, which takes memory as it fills. Each doubling of time has 128
 * buckets, and times below 256 ticks have one each.
 *
 * It is a tree of cache lines, in which each octal digit of a bucket's number picks a branch. The
 * tree is only as deep as its highest bucket needs. Its lines come from a supply that was filled
 * beforehand, so counting never allocates or copies. */
#ifndef SYSTEMS_HISTOGRAM_H
#define SYSTEMS_HISTOGRAM_H

#include "base/assert.h"
#include "base/memory.h"

#include <string.h>

enum {
    BUCKETS_A_DOUBLING = 128,
    HISTOGRAM_BUCKETS = 26 * BUCKETS_A_DOUBLING,
    MOST_LINES_A_COUNT = 6 /* Three to deepen the tree, and three on the way down. */
};

typedef union tree_line {
    union tree_line *branches[8];
    uint64_t counts[8]; /* At the bottom. */
} tree_line;

/* All zeros is an empty one. */
typedef struct histogram {
    tree_line *root;
    uint32_t depth; /* The levels below the root. */
} histogram;

/* Lines that never move, and are released together. All zeros is an empty supply. */
typedef struct line_supply {
    tree_line *page; /* Its first line only links to the page before. */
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

static inline tree_line *line_at(tree_line **link, line_supply *supply) {
    return *link ? *link : (*link = take_lines(supply, 1));
}

static inline void histogram_add(histogram *tree, line_supply *supply, uint32_t bucket,
                                 uint64_t count) {
    for (; bucket >> 3 * tree->depth > 7; tree->depth++) {
        tree_line *below = tree->root;
        if (below)
            (tree->root = take_lines(supply, 1))->branches[0] = below;
    }
    tree_line *line = line_at(&tree->root, supply);
    for (uint32_t depth = tree->depth; depth > 0; depth--)
        line = line_at(&line->branches[bucket >> 3 * depth & 7], supply);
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
