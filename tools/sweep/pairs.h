/* Compares a result with the baseline's, in pairs of runs that have the same seed. */
#ifndef SWEEP_PAIRS_H
#define SWEEP_PAIRS_H

#include "intervals.h"

/* Starts as zeros. */
typedef struct pairs {
    sample differences, baseline; /* Both are over the pairs in which each run has the result. */
    double products;              /* The sum of the products of their distances from their means. */
    size_t only_here, only_in_baseline; /* The pairs in which just one run has the result. */
} pairs;

/* NaN stands for a result that a run lacks. */
void add_pair(pairs *self, double value, double baseline);

typedef enum verdict {
    VERDICT_UNKNOWN, /* There are fewer than two pairs. */
    VERDICT_SAME,
    VERDICT_UNCLEAR,
    VERDICT_PERHAPS_LOWER, /* The interval leaves out 0, but that may be chance. */
    VERDICT_PERHAPS_HIGHER,
    VERDICT_LOWER,
    VERDICT_HIGHER
} verdict;

/* A figure that the pairs cannot give is NaN. */
typedef struct difference {
    estimate absolute;
    double percent, percent_low, percent_high; /* Of the baseline's mean. */
    double p; /* The chance of so large a difference if the true one is 0. */
    verdict verdict;
} difference;

/* The verdict allows for there being this many `comparisons` of the result, by Bonferroni's rule.
 * The intervals and `p` do not. */
difference difference_of(const pairs *self, const t_table *table, size_t comparisons);

#endif
