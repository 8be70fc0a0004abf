/* What a benchmark finds, printed as a table while it goes, or as JSON at the end. */
#ifndef BENCH_FINDINGS_H
#define BENCH_FINDINGS_H

#include "capacity.h"

typedef struct findings {
    const run_settings *settings;
    bool pinned;
    json_t *bandwidths, *rows, *crowds;
} findings;

/* What was varied, but for the size of the crowd. */
typedef struct setup {
    const char *planner, *simd;
    uint32_t threads;
    double bandwidth; /* The bytes a second that this many threads can copy. */
} setup;

findings start_findings(const run_settings *settings, bool pinned);
void add_bandwidth(findings *self, uint32_t threads, double bandwidth);
/* `alone` is the time that the same run took on one thread. */
void add_row(findings *self, const setup *used, const trial *timed, const serial_share *serial,
             uint64_t alone);
void add_largest_crowd(findings *self, const setup *used, const capacity *found);

/* Prints the rest, unless `status` is a failure, and releases the findings. */
exit_status end_findings(findings *self, exit_status status);

#endif
