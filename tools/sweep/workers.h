/* Shares a study's runs among threads and ranks. Each worker takes another as it ends one. */
#ifndef SWEEP_WORKERS_H
#define SWEEP_WORKERS_H

#include "ranks.h"
#include "results_file.h"

typedef struct sweep_threads {
    uint64_t threads; /* The threads of this rank, or 0 for its share of the machine's cores. */
    uint64_t jobs;    /* The rank's runs at once, or 0 for as many as there are threads. */
} sweep_threads;

/* One rank's part in a sweep. */
typedef struct rank_work {
    const study *study;
    results_file *results; /* Only the leader has a file. */
    const ranks *all;
    sweep_threads threads;
    size_t runs_done; /* By this rank, in all rounds. */
} rank_work;

/* Does the runs of the first `seed_count` seeds that the file lacks, until one fails or Ctrl-C is
 * pressed. Every rank calls it. */
exit_status perform_runs(rank_work *own, size_t seed_count);

#endif
