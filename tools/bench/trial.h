/* One timed run, from a fresh world. */
#ifndef BENCH_TRIAL_H
#define BENCH_TRIAL_H

#include "common/run.h"

typedef struct trial {
    uint64_t agents; /* At the start. */
    throng_stats stats;
    uint64_t total, first, mean, p99; /* In nanoseconds. The last two leave out the first tick. */
    double bytes_moved;               /* An estimate, on the low side. */
    size_t peak_bytes;
    bool fits; /* The 99th percentile is within a frame. */
} trial;

exit_status time_trial(throng_scenario *scenario, const run_settings *settings, uint64_t agents,
                       trial *result);

#endif
