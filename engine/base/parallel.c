#include "base/parallel.h"

#include "base/memory.h"

#include <math.h>
#include <omp.h>
#include <stdatomic.h>

#ifndef _WIN32
#include <pthread.h>
#endif

enum { LEAST_SHARED_NANOSECONDS = 20000, THREAD_START_NANOSECONDS = 40000 };
enum { SHARES_PER_WORKER = 16 };

/* A frame may hold several calls with no pause between them. */
enum { RESTS_AFTER_A_PAUSE = 4 };
static const double PAUSE_SECONDS = 0.002;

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

/* The next parallel region starts them again. */
static void dismiss_threads(void) {
    (void)omp_pause_resource_all(omp_pause_soft);
}

#ifndef _WIN32
/* A forked child would wait for ever for libgomp's threads, which stay with the parent. */
__attribute__((constructor)) static void dismiss_threads_before_forks(void) {
    (void)pthread_atfork(dismiss_threads, NULL, NULL);
}
#endif

static uint32_t threads_for(team *team, size_t nanoseconds) {
    if (!team->wanted && omp_get_wtime() - team->rested_at > PAUSE_SECONDS)
        team->rests_left = RESTS_AFTER_A_PAUSE;
    team->wanted = true;
    if (team->rests_left == 0)
        return team->awake = team->size;
    /* Threads that must be started again for each call cost n starts, and leave 1/n of the job.
     * The number never falls within a call, as libgomp would end the rest. */
    double best = sqrt((double)nanoseconds / THREAD_START_NANOSECONDS);
    return team->awake = MAX(team->awake, (uint32_t)MIN(best, team->size));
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
#pragma omp parallel num_threads(workers)
    take_shares(&s, (uint32_t)omp_get_thread_num());
}

void team_rest(team *team) {
    if (!team->wanted)
        return;
    if (team->rests_left > 0) {
        team->rests_left--;
        if (team->awake > 1)
            dismiss_threads();
        team->awake = 0;
    }
    team->wanted = false;
    team->rested_at = omp_get_wtime();
}
