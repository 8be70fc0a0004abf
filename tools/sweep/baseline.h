/* --baseline: which point each point is compared with. */
#ifndef SWEEP_BASELINE_H
#define SWEEP_BASELINE_H

#include "grid.h"

/* `choices` are NAME=VALUE, and null or end with a null. */
exit_status choose_baseline(grid *self, char *const *choices);

/* The point that has the baseline's values, and is otherwise like this one. */
size_t baseline_of(const grid *self, size_t point);

static inline bool is_compared(const grid *self, size_t point) {
    return baseline_of(self, point) != point;
}

/* How many points are compared with another. It is 0 if there is no baseline. */
size_t count_comparisons(const grid *self);

#endif
