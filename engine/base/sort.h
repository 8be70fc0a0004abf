/* Sorting rows by a number, in linear time. */
#ifndef BASE_SORT_H
#define BASE_SORT_H

#include "throng/base.h"

typedef struct keyed {
    uint64_t key;
    uint32_t row, index; /* The caller's to use. */
} keyed;

/* Stable. `items` has room for 2 * `count`, and the result is in one half or the other. */
const keyed *sort_keyed(keyed *items, size_t count);

#endif
