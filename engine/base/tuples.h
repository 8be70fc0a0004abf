/* Numbers distinct tuples of 32-bit values from 0, in the order added. */
#ifndef BASE_TUPLES_H
#define BASE_TUPLES_H

#include "base/index_set.h"

/* All zeros is an empty set. */
typedef struct tuples {
    VECTOR(uint32_t) values;
    VECTOR(uint32_t) ends; /* Where each tuple ends in `values`. */
    index_set numbers;
} tuples;

static inline uint32_t tuples_count(const tuples *set) {
    return (uint32_t)set->ends.count;
}

/* The result lasts until the next tuple is added. */
static inline const uint32_t *tuples_get(const tuples *set, uint32_t number) {
    return set->values.items + (number == 0 ? 0 : set->ends.items[number - 1]);
}

static inline uint32_t tuples_length(const tuples *set, uint32_t number) {
    return set->ends.items[number] - (number == 0 ? 0 : set->ends.items[number - 1]);
}

/* The tuple's number, or THRONG_NONE if it is absent. */
uint32_t tuples_find(const tuples *set, const uint32_t *tuple, size_t length);
/* Finds the tuple or adds it. It must not be empty, nor lie in `set`. THRONG_NONE means that memory
 * ran out. */
uint32_t tuples_add(tuples *set, memory *memory, const uint32_t *tuple, size_t length);
/* Leaves the set empty. */
void tuples_release(tuples *set, memory *memory);

#endif
