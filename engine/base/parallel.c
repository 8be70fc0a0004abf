#include "base/parallel.h"

#include "base/memory.h"
#include "base/sleepers.h"

#include <math.h>
#include <omp.h>
#include <stdatomic.h>

#ifndef _WIN32
#include <pthread.h>
#endif

enum { LEAST_SHARED_NANOSECONDS = 20000, WAKING_NANOSECONDS = 25000 };
enum { SHARES_PER_WORKER = 16 };

/* A frame may hold several calls with no pause between them. */
static const double PAUSE_SECONDS = 0.002, LONGEST_FRAME_SECONDS = 0.05;

typedef struct sharing {
    parallel_job *job;
    void *context;
    size_t count, shares;
    atomic_size_t next_share;
} sharing;

team team_from(uint32_t threads, const throng_jobs *jobs) {
    uint32_t cores = (uint32_t)omp_get_max_threads();
    return (team){.size = threads ? threads : MIN(cores, THRONG_MAX_THREADS),
                  .jobs = *jobs,
                  .rested_at = omp_get_wtime()};
}

/* Any one worker can finish the job alone, so the host may run them in any order. */
static void take_shares(void *argument, uint32_t worker) {
    sharing *s = argument;
    size_t share;
    while ((share = atomic_fetch_add_explicit(&s->next_share, 1, memory_order_relaxed)) < s->shares)
        s->job(s->context, s->count * share / s->shares, s->count * (share + 1) / s->shares,
               worker);
}

#ifndef _WIN32
/* The next parallel region starts them again. */
static void dismiss_threads(void) {
    (void)omp_pause_resource_all(omp_pause_soft);
}

/* A forked child would wait for ever for libgomp's threads, which stay with the parent. */
__attribute__((constructor)) static void dismiss_threads_before_forks(void) {
    (void)pthread_atfork(dismiss_threads, NULL, NULL);
}
#endif

static uint32_t threads_for(team *team, size_t nanoseconds) {
    if (!team->wanted) {
        double now = omp_get_wtime();
        if (now - team->rested_at > PAUSE_SECONDS)
            team->frame_ends_by = now + LONGEST_FRAME_SECONDS;
        team->host_pauses = now < team->frame_ends_by;
        team->wanted = true;
    }
    if (!team->host_pauses)
        return team->size;
    /* Waking n threads costs n wakings, and leaves each 1/n of the job. */
    return (uint32_t)MIN(sqrt((double)nanoseconds / WAKING_NANOSECONDS), team->size);
}

void parallel_for(team *team, size_t count, size_t nanoseconds, parallel_job *job, void *context) {
    uint32_t workers = 1;
    if (team->size > 1 && count > 1 && nanoseconds >= LEAST_SHARED_NANOSECONDS)
        workers =
            team->jobs.run ? (uint32_t)MIN(count, team->size) : threads_for(team, nanoseconds);
    if (workers < 2) {
        job(context, 0, count, 0);
        return;
    }
    sharing s = {job, context, count, MIN(count, (size_t)workers * SHARES_PER_WORKER), 0};
    if (team->jobs.run) {
        team->jobs.run(team->jobs.context, take_shares, &s, workers);
        return;
    }
    if (team->host_pauses) {
        run_on_sleepers(take_shares, &s, workers);
        return;
    }
#pragma omp parallel num_threads(workers)
    take_shares(&s, (uint32_t)omp_get_thread_num());
}

void team_rest(team *team) {
    if (!team->wanted)
        return;
    team->wanted = false;
    team->rested_at = omp_get_wtime();
}
