/* The level of each claim, and a queue that gives them back lowest first.
 *
 * Small levels have a bucket each. Larger ones share, 32 buckets to each power of two. Buckets are
 * rings that run through the claims themselves, so lowering a level takes no room. */
#ifndef SEARCH_LEVELS_H
#define SEARCH_LEVELS_H

#include "search/space.h"

#include <string.h>

enum { EXACT_LEVELS = 64, LEVEL_BUCKETS = 27 * 32, HIGHEST_LEVEL = 1 << 30 };
#define UNREACHED UINT32_MAX

typedef struct ring_place {
    uint32_t next, previous;
} ring_place;

typedef struct levels {
    uint32_t *of;
    ring_place
        *rings; /* The claims, then the buckets. Outside the queue, a claim is its own ring. */
    uint32_t claim_count;
    uint32_t lowest, highest; /* The buckets that may hold anything. */
    uint32_t last_taken;      /* Its level. */
} levels;

static inline void ring_leave(ring_place *rings, uint32_t claim) {
    ring_place place = rings[claim];
    rings[place.previous].next = place.next;
    rings[place.next].previous = place.previous;
}

static inline void rings_empty(ring_place *rings, uint32_t first, uint32_t end) {
    for (uint32_t at = first; at < end; at++)
        rings[at] = (ring_place){at, at};
}

static inline void levels_carve(levels *levels, carver *block, uint32_t claim_count) {
    *levels = (struct levels){.claim_count = claim_count, .highest = LEVEL_BUCKETS - 1};
    CARVE(block, levels->of, claim_count);
    CARVE(block, levels->rings, claim_count + LEVEL_BUCKETS);
}

static inline void levels_reset(levels *levels) {
    memset(levels->of, 0xFF, levels->claim_count * sizeof *levels->of);
    rings_empty(levels->rings, 0, levels->claim_count + levels->highest + 1);
    levels->lowest = levels->highest = levels->last_taken = 0;
}

/* Queues the claim at a level below its present one. */
static inline void levels_lower(levels *levels, uint32_t claim, uint32_t level) {
    unsigned shift = 26 - (unsigned)__builtin_clz(level | 32);
    uint32_t bucket = shift * 32 + (level >> shift), head = levels->claim_count + bucket;
    ring_place *rings = levels->rings;
    levels->of[claim] = level;
    levels->lowest = MIN(levels->lowest, bucket);
    levels->highest = MAX(levels->highest, bucket);
    ring_leave(rings, claim);
    rings[claim] = (ring_place){rings[head].next, head};
    rings[rings[head].next].previous = claim;
    rings[head].next = claim;
}

/* THRONG_NONE once the queue is empty. */
static inline uint32_t levels_take(levels *levels) {
    ring_place *rings = levels->rings;
    uint32_t head = levels->claim_count + levels->lowest;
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
    rings[best] = (ring_place){best, best};
    return best;
}

#endif
