/* How many threads the command uses, and on which processors. Runs that go flat out use OpenMP, and
 * paced runs use the library's own pool, whose threads sleep between ticks. */
#ifndef COMMON_THREADS_H
#define COMMON_THREADS_H

#include "throng/base.h"

/* OMP_NUM_THREADS if that is set, and otherwise one for each core that the process may use. */
uint32_t default_threads(void);

/* Returns `wanted`, which counts the calling thread and is 0 for the default, or fewer if the
 * system's limits are too tight for that many. */
uint32_t startable_threads(uint32_t wanted);

/* openmp_team.c: starts a team for throng_openmp_jobs, and returns startable_threads(wanted). */
uint32_t start_openmp_team(uint32_t wanted);

/* OMP_PROC_BIND ties a thread to one core, and so every thread that it starts. This gives the
 * calling thread back all the processors that the process began with. */
void unpin_thread(void);

/* Keeps the calling thread on the `index`th of those processors, going round after the last.
 * Returns an errno, or 0. */
int pin_thread(uint32_t index);

#endif
