/* A sweep's runs, in rounds. After each, the leader decides whether to add seeds. It looks only at
 * whole rounds, and at no row of a later one, so neither timing nor resuming can change the end. */
#ifndef SWEEP_ROUNDS_H
#define SWEEP_ROUNDS_H

#include "findings.h"
#include "workers.h"

/* Every rank calls it, and the leader's `found` is filled in. On failure too, release its
 * statistics. */
exit_status perform_rounds(rank_work *own, findings *found);

#endif
