/* --margin: whether the intervals are as narrow as was asked, and how many seeds to go on to. With
 * a baseline, the intervals are those of the differences. */
#ifndef SWEEP_MARGINS_H
#define SWEEP_MARGINS_H

#include "statistics.h"

/* Fills in the columns' targets. `texts` are PATTERN=WIDTH, and null or end with a null. */
exit_status read_margins(study *asked, char *const *texts);

typedef struct margins_check {
    size_t intervals; /* How many have a target. It is 0 without --margin. */
    size_t wide;      /* How many of those are too wide, or over too few values to be believed. */
    size_t missing;   /* How many are over no values at all, which more seeds are not tried for. */
    size_t next_seed_count; /* 0 if no seeds are to be added. */

    /* The interval that is furthest from its target, or else one that is missing. */
    const char *name;
    size_t point, count;
    double margin, allowed, growth;
} margins_check;

margins_check check_margins(const statistics *found);

static inline bool are_margins_met(const margins_check *check) {
    return check->wide + check->missing == 0;
}

/* Says how the check's furthest interval stands, such as "finished at tills=2 has ± 3, where ± 2
 * is asked". */
void print_shortfall(FILE *stream, const statistics *found, const margins_check *check);

#endif
