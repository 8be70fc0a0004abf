/* Writes to numbers that other workers of a pass may be writing too. An atomic write waits for all
 * earlier ones, so a pass that runs on one thread makes plain ones. The order in which workers
 * come must never show in a result. */
#ifndef BASE_SHARED_WRITES_H
#define BASE_SHARED_WRITES_H

#include "base/bits.h"
#include "base/parallel.h"

/* Each of these returns what was there before. */

static inline uint32_t add_in_pass(const team *team, uint32_t *number, uint32_t added) {
    return team->is_sharing ? __atomic_fetch_add(number, added, __ATOMIC_RELAXED)
                            : (*number += added) - added;
}

static inline uint32_t swap_in_pass(const team *team, uint32_t *number, uint32_t value) {
    if (team->is_sharing)
        return __atomic_exchange_n(number, value, __ATOMIC_RELAXED);
    uint32_t old = *number;
    *number = value;
    return old;
}

static inline uint64_t set_bit_in_pass(const team *team, uint64_t *words, size_t bit) {
    uint64_t *word = &words[bit / 64], old = __atomic_load_n(word, __ATOMIC_RELAXED);
    if (!team->is_sharing)
        *word = old | bit_mask(bit);
    else if (!(old & bit_mask(bit)))
        old = __atomic_fetch_or(word, bit_mask(bit), __ATOMIC_RELAXED);
    return old;
}

#endif
