/* Consecutive items of some array. */
#ifndef BASE_RANGE_H
#define BASE_RANGE_H

#include <stdbool.h>
#include <stdint.h>

typedef struct range {
    uint32_t first, count;
} range;

#define FOR_RANGE(index, range)                                                                    \
    for (uint32_t index = (range).first; (index) < (range).first + (range).count; (index)++)

static inline bool range_holds(range items, uint32_t index) {
    return index - items.first < items.count;
}

#endif
