/* Look-ahead mostly asks only on which side of a number a counter lies. So an answer holds for an
 * interval of the counter's values, and agents with unlike counters can share it. */
#ifndef PLAN_INTERVALS_H
#define PLAN_INTERVALS_H

#include "domain/domain.h"

/* How much lower and higher a counter could have been, in the units of its word. */
typedef struct interval {
    uint64_t mask, below, above;
    uint32_t word;
} interval;

enum { MOST_INTERVALS = 12 };

typedef struct intervals {
    uint32_t count;
    interval items[MOST_INTERVALS];
} intervals;

/* Returns false if the counter is new, and there is no room for it. */
static inline bool narrow_interval(intervals *all, interval narrower) {
    FOR_EACH(known, *all)
        if (known->word == narrower.word && known->mask == narrower.mask) {
            known->below = MIN(known->below, narrower.below);
            known->above = MIN(known->above, narrower.above);
            return true;
        }
    if (all->count == MOST_INTERVALS)
        return false;
    all->items[all->count++] = narrower;
    return true;
}

/* The values around `bits` that lie on the same side of a counter's test, or within it. */
static inline interval interval_of_test(const test *test, uint64_t bits) {
    uint64_t top = test->low + test->span;
    if (bits < test->low)
        return (interval){test->mask, UINT64_MAX, test->low - 1 - bits, test->word};
    if (bits > top)
        return (interval){test->mask, bits - top - 1, UINT64_MAX, test->word};
    return (interval){test->mask, bits - test->low, top - bits, test->word};
}

/* The values around `bits` that an addition moves as far. That is only `bits` itself if the counter
 * stops at an end of its range. */
static inline interval interval_of_addition(const change *change, uint64_t bits) {
    uint64_t moved = changed_word(change, bits);
    if (moved - bits != (uint64_t)(int64_t)change->add << lowest_bit(change->mask))
        return (interval){change->mask, 0, 0, change->word};
    return (interval){change->mask, moved, change->value - moved, change->word};
}

#endif
