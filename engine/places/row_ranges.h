/* The ranges of rows in which an area's visitors, or its holders, may be found. A list of them
 * would cost each agent more memory, and each step a few cache misses. */
#ifndef PLACES_ROW_RANGES_H
#define PLACES_ROW_RANGES_H

#include "throng/base.h"

/* Ranges whose numbers differ by RANGE_BITS share a bit. */
enum { RANGE_WORDS = 16, RANGE_ROWS = RANGE_WORDS * 64, RANGE_BITS = 512 };

typedef struct row_ranges {
    uint64_t bits[RANGE_BITS / 64];
} row_ranges;

static inline size_t range_bit(uint32_t row) {
    return row / RANGE_ROWS % RANGE_BITS;
}

/* Loops with `first` at the first row of each range of this bit. */
#define FOR_RANGES_OF_BIT(first, bit, rows)                                                        \
    for (size_t first = (size_t)(bit)*RANGE_ROWS; (first) < (rows);                                \
         (first) += (size_t)RANGE_BITS * RANGE_ROWS)

#endif
