/* What a sweep's first seeds came to: a sample of each result at each point, and its pairs with
 * the baseline. They come from the rows as written, in order, so they are the same however the runs
 * were shared out or resumed. */
#ifndef SWEEP_STATISTICS_H
#define SWEEP_STATISTICS_H

#include "pairs.h"
#include "results_file.h"

typedef struct statistics {
    const study *study;
    size_t seed_count;
    size_t comparisons; /* The points that are compared with a baseline. */
    t_table table;
    sample *samples;                  /* For each point, one for each column. */
    pairs *pairs;                     /* Likewise, or null if there is no baseline. */
    size_t stopped[RUN_ENDING_COUNT]; /* Runs, by why they stopped. */
} statistics;

/* `self` is zeros, or holds earlier statistics. On failure too, release it. */
exit_status gather_statistics(statistics *self, results_file *results, size_t seed_count);
void release_statistics(statistics *self);

static inline sample *sample_at(const statistics *self, size_t point, size_t column) {
    return &self->samples[point * self->study->column_count + column];
}

static inline pairs *pairs_at(const statistics *self, size_t point, size_t column) {
    return &self->pairs[point * self->study->column_count + column];
}

/* Whether the result is of a trip that nobody made in any run. */
bool is_unmade_trip(const statistics *self, size_t column);

/* Whether any run has the result, unless it is of such a trip. */
bool has_values(const statistics *self, size_t column);

/* Whether the result is shown, and is neither of such a trip nor a headline that no run has. */
bool is_printed(const statistics *self, size_t column);

/* A difference, with what it means for the design. */
typedef struct comparison {
    difference difference;
    bool is_partial;       /* Agents or runs were left out, which may be the very worst. */
    const char *verdict;   /* Such as "lower". */
    const char *judgement; /* "better", "worse" or null. */
} comparison;

comparison comparison_at(const statistics *self, size_t point, size_t column);

#endif
