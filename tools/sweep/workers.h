/* Shares a study's runs among threads and ranks. Each worker takes another as it ends one. */
#ifndef SWEEP_WORKERS_H
#define SWEEP_WORKERS_H

#include "ranks.h"
#include "results_file.h"

typedef struct sweep_threads {
    uint64_t threads; /* The threads of this rank, or 0 for its share of the machine's cores. */
    uint64_t jobs;    /* The rank's runs at once, or 0 for as many as there are threads. */
} sweep_threads;

/* Does the runs that the file lacks, until one fails or Ctrl-C is pressed. Every rank calls it,
 * and only the leader has a file. */
exit_status perform_runs(const study *asked, results_file *results, const ranks *all,
                         sweep_threads threads);

#endif
