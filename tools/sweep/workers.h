/* Shares a study's runs among threads and ranks. Each worker takes another as it ends one. */
#ifndef SWEEP_WORKERS_H
#define SWEEP_WORKERS_H

#include "ledger.h"
#include "ranks.h"

typedef struct sweep_threads {
    uint64_t threads; /* For this rank, or 0 for its share of the machine's cores. */
    uint64_t jobs;    /* Its runs at once, or 0 for as many as there are threads. */
} sweep_threads;

/* Does the runs that the ledger lacks, until one fails or Ctrl-C is pressed. Every rank calls it,
 * and only the leader has a ledger. */
exit_status work_through(const study *asked, ledger *book, const ranks *all, sweep_threads threads);

#endif
