/* What a benchmark times: runs from a fresh world, and copies of memory to compare them with. */
#ifndef BENCH_TRIAL_H
#define BENCH_TRIAL_H

#include "common/run.h"
#include "common/serial_share.h"

typedef struct trial {
    uint64_t agents; /* The size of the starting crowd. */
    throng_stats stats;
    uint64_t total, first, mean, p99; /* Nanoseconds; `mean` and `p99` leave out the first tick. */
    double bytes_moved;               /* An estimate, on the low side. */
    size_t peak_bytes;
    bool fits; /* The 99th percentile is within a frame. */
} trial;

exit_status time_trial(throng_scenario *scenario, const run_settings *settings, uint64_t agents,
                       trial *result);
/* Timing the phases slows small ticks, so this makes a run of its own. */
exit_status measure_serial_share(throng_scenario *scenario, const run_settings *settings,
                                 uint64_t agents, serial_share *share);

/* bandwidth.c: the bytes a second, read plus written, at which the OpenMP team copies memory that
 * is too large for the caches; 0 if there was no room to try. */
double measure_bandwidth(uint32_t threads);

#endif
