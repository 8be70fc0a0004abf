/* The level of each proposition, and a queue that gives them back lowest first.
 *
 * Small levels have a bucket each. Larger ones share, 32 buckets to each power of two. Buckets are
 * rings that run through the propositions themselves, so lowering a level takes no room. */
#ifndef SEARCH_LEVELS_H
#define SEARCH_LEVELS_H

#include "base/assert.h"
#include "search/space.h"

#include <string.h>

enum { EXACT_LEVELS = 64, LEVEL_BUCKETS = 27 * 32, HIGHEST_LEVEL = 1 << 30 };
#define UNREACHED UINT32_MAX

typedef struct ring_node {
    uint32_t next, previous;
} ring_node;

typedef struct levels {
    uint32_t *of;
    /* The propositions, then the buckets. Outside the queue, a proposition is its own ring. */
    ring_node *rings;
    uint32_t proposition_count;
    uint32_t lowest, highest; /* The buckets that may hold anything. */
    uint32_t last_taken;      /* The level of the proposition last taken. */
} levels;

static inline void ring_leave(ring_node *rings, uint32_t proposition) {
    ring_node node = rings[proposition];
    rings[node.previous].next = node.next;
    rings[node.next].previous = node.previous;
}

static inline void rings_empty(ring_node *rings, uint32_t first, uint32_t end) {
    for (uint32_t at = first; at < end; at++)
        rings[at] = (ring_node){at, at};
}

static inline void levels_allocate(levels *levels, bump_allocator *block,
                                   uint32_t proposition_count) {
    *levels = (struct levels){.proposition_count = proposition_count, .highest = LEVEL_BUCKETS - 1};
    BUMP_ALLOCATE(block, levels->of, proposition_count);
    BUMP_ALLOCATE(block, levels->rings, proposition_count + LEVEL_BUCKETS);
}

static inline void levels_reset(levels *levels) {
    memset(levels->of, 0xFF, levels->proposition_count * sizeof *levels->of);
    rings_empty(levels->rings, 0, levels->proposition_count + levels->highest + 1);
    levels->lowest = levels->highest = levels->last_taken = 0;
}

/* Queues the proposition at a level below its present one. */
static inline void levels_lower(levels *levels, uint32_t proposition, uint32_t level) {
    ASSERT(level < levels->of[proposition], "a level only falls");
    unsigned shift = 26 - (unsigned)__builtin_clz(level | 32);
    uint32_t bucket = shift * 32 + (level >> shift), head = levels->proposition_count + bucket;
    ring_node *rings = levels->rings;
    levels->of[proposition] = level;
    levels->lowest = MIN(levels->lowest, bucket);
    levels->highest = MAX(levels->highest, bucket);
    ring_leave(rings, proposition);
    rings[proposition] = (ring_node){rings[head].next, head};
    rings[rings[head].next].previous = proposition;
    rings[head].next = proposition;
}

/* Takes a proposition of the lowest level, or THRONG_NONE once the queue is empty. */
static inline uint32_t levels_take(levels *levels) {
    ring_node *rings = levels->rings;
    uint32_t head = levels->proposition_count + levels->lowest;
    for (; rings[head].next == head; head++, levels->lowest++)
        if (levels->lowest >= levels->highest) {
            levels->last_taken = 0;
            return THRONG_NONE;
        }
    uint32_t best = rings[head].next;
    if (levels->lowest >= EXACT_LEVELS) {
        for (uint32_t at = rings[best].next; at != head && levels->of[best] > levels->last_taken;
             at = rings[at].next)
            best = levels->of[at] < levels->of[best] ? at : best;
        levels->last_taken = levels->of[best];
    }
    ring_leave(rings, best);
    rings[best] = (ring_node){best, best};
    return best;
}

#endif
