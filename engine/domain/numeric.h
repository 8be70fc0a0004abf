/* Globals that are numbers. The planner reads only bits, so each comparison of a number with a
 * constant, such as "Price < 4", is a global of its own that follows the number. */
#ifndef DOMAIN_NUMERIC_H
#define DOMAIN_NUMERIC_H

#include "domain/tags.h"

typedef enum global_sort { GLOBAL_FLAG, GLOBAL_NUMBER, GLOBAL_COMPARISON } global_sort;

/* All zeros is that of a plain global. A number's own bit says that it is not 0. */
typedef struct numeric_global {
    uint8_t sort;
    uint8_t relation; /* Of a comparison. */
    float value;      /* What a number starts as, or what a comparison compares with. */
    uint32_t next;    /* The next comparison of the same number, or 0 after the last. */
} numeric_global;

/* The bit of a number, or of one of its comparisons, while the number has this value. */
static inline bool bit_for_number(const numeric_global *global, float number) {
    switch (global->relation) {
    case IS_EQUAL:
        return number == global->value;
    case IS_LESS:
        return number < global->value;
    case IS_AT_MOST:
        return number <= global->value;
    case IS_MORE:
        return number > global->value;
    case IS_AT_LEAST:
        return number >= global->value;
    default:
        return number != 0;
    }
}

#endif
