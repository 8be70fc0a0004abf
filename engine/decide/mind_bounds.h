/* Runs a mind's program on intervals in place of numbers, to find all that one agent might come to
 * believe and choose. The results may be too wide, and are never too narrow. */
#ifndef DECIDE_MIND_BOUNDS_H
#define DECIDE_MIND_BOUNDS_H

#include "decide/minds.h"

#include <math.h>

typedef struct bounds {
    double least, most;
} bounds;

#define ANY_VALUE ((bounds){-INFINITY, INFINITY})

static inline bounds exactly(double value) {
    return (bounds){value, value};
}

static inline bool is_exact(bounds value) {
    return value.least == value.most;
}

static inline bounds either_of(bounds a, bounds b) {
    return (bounds){MIN(a.least, b.least), MAX(a.most, b.most)};
}

static inline bool may_equal(bounds value, double number) {
    return value.least <= number && number <= value.most;
}

bounds calculate_bounds(arithmetic operation, bounds a, bounds b, bounds c);

enum { GAP_COUNT = 64 };

typedef struct mind_bounds {
    const minds *minds;
    bounds *variables; /* Facts, then globals. */
    bounds *columns;
    bounds *numbers;   /* By global, if any is a number. */
    bounds *registers; /* The caller fills those before the verdict. */
    bounds time;
    bool *may_choose; /* By choice. A cycle only ever sets these. */
    /* Unless this is 0, desires for any other goal are ruled out, as if they had no plan. */
    uint32_t only_goal_plus_one;
    /* Null, or GAP_COUNT sums: a comparison of known values adds their distance to one of them. */
    double *gaps;
} mind_bounds;

/* Changes the variables and columns as one cycle might. */
void run_cycle_on_bounds(const mind_bounds *state);
/* Changes the columns as completing the action might. */
void run_changes_on_bounds(const mind_bounds *state, uint32_t action);
/* For a method of a task that chooses by score. */
bounds run_score_on_bounds(const mind_bounds *state, uint32_t method);

/* The largest constant, in seconds, with which a formula compares `time`; or 0. */
double last_time_compared(const mind *mind);

#endif
