/* OpenMP's threads as a job system, with worker N always on thread N, so that it can be pinned. */
#ifndef BENCH_CREW_H
#define BENCH_CREW_H

#include "throng/base.h"

#include <sched.h>
#include <stdatomic.h>

typedef struct crew {
    uint32_t size;
    bool pinned;
    cpu_set_t allowed;  /* Thread N takes the Nth of these, and then they are used again. */
    atomic_int failure; /* An errno from pinning, or 0. */
} crew;

/* Notes the processors that this process may use, and pins the calling thread to the first. */
void pin_crew(crew *self);

/* For throng_jobs.run. */
void run_crew(void *context, throng_work *work, void *argument, uint32_t count);

#endif
