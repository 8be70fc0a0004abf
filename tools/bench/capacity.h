/* The search for the largest crowd that fits a frame. It chooses sizes; the caller tries them. */
#ifndef BENCH_CAPACITY_H
#define BENCH_CAPACITY_H

#include "trial.h"

/* Starts as zeros, but for `frame` and `most_bytes`. */
typedef struct capacity {
    uint64_t frame; /* In nanoseconds. */
    size_t most_bytes;
    trial fitting;  /* The largest crowd that was seen to fit. */
    trial too_slow; /* The smallest crowd above `fitting` that was seen not to. */
    unsigned guesses;
} capacity;

void note_trial(capacity *self, const trial *tried);

/* Returns 0 once the search is over. At least one trial must have been noted. */
uint64_t next_crowd_to_try(capacity *self);

#endif
