#include "base/parallel.h"

#include "base/sleepers.h"
#include "base/stopwatch.h"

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

/* A worker's own run of items. The padding keeps its counter off its neighbours' cache lines. */
typedef struct range_of_items {
    atomic_size_t next;
    size_t end;
    char padding[CACHE_LINE - 2 * sizeof(size_t)];
} range_of_items;

typedef struct sharing {
    parallel_job *job;
    void *context;
    size_t share_items;
    uint32_t workers;
    uint32_t reach; /* How many ranges a worker takes from, starting with its own. */
    range_of_items *ranges;
    lap *laps; /* Null unless the pass is timed. */
} sharing;

team team_from(uint32_t threads, const throng_jobs *jobs) {
    uint32_t cores = (uint32_t)omp_get_max_threads();
    return (team){.size = threads ? threads : MIN(cores, THRONG_MAX_THREADS),
                  .jobs = *jobs,
                  .rested_at = omp_get_wtime()};
}

static void take_range(const sharing *s, range_of_items *range, uint32_t worker) {
    /* Looking first spares a finished range's line from being written by every worker. */
    while (atomic_load_explicit(&range->next, memory_order_relaxed) < range->end) {
        size_t first =
            atomic_fetch_add_explicit(&range->next, s->share_items, memory_order_relaxed);
        if (first < range->end)
            s->job(s->context, first, MIN(first + s->share_items, range->end), worker);
    }
}

/* No worker waits for another, so the host may run them in any order. */
static void take_shares(void *argument, uint32_t worker) {
    const sharing *s = argument;
    if (s->laps)
        s->laps[worker].start = monotonic_nanoseconds();
    for (uint32_t step = 0; step < s->reach; step++)
        take_range(s, &s->ranges[(worker + step) % s->workers], worker);
    if (s->laps)
        s->laps[worker].end = monotonic_nanoseconds();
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

static uint32_t workers_for(team *team, size_t count, size_t nanoseconds) {
    if (team->size < 2 || count < 2 || nanoseconds < LEAST_SHARED_NANOSECONDS)
        return 1;
    return team->jobs.run ? (uint32_t)MIN(count, team->size) : threads_for(team, nanoseconds);
}

static void run_workers(const team *team, sharing *s) {
    if (team->jobs.run) {
        team->jobs.run(team->jobs.context, take_shares, s, s->workers);
        return;
    }
    if (team->host_pauses) {
        run_on_sleepers(take_shares, s, s->workers);
        return;
    }
#pragma omp parallel for schedule(static, 1) num_threads(s->workers)
    for (uint32_t worker = 0; worker < s->workers; worker++)
        take_shares(s, worker);
}

static void share_out(const team *team, size_t count, uint32_t workers, uint32_t reach,
                      parallel_job *job, void *context) {
    if (workers < 2) {
        job(context, 0, count, 0);
        return;
    }
    range_of_items ranges[workers];
    for (size_t worker = 0; worker < workers; worker++) {
        atomic_init(&ranges[worker].next, count * worker / workers);
        ranges[worker].end = count * (worker + 1) / workers;
    }
    size_t shares = (size_t)workers * SHARES_PER_WORKER;
    stopwatch *watch = team->stopwatch && team->stopwatch->phase ? team->stopwatch : NULL;
    sharing s = {job,   context, (count + shares - 1) / shares, workers,
                 reach, ranges,  watch ? watch->laps : NULL};
    uint64_t start = watch ? monotonic_nanoseconds() : 0;
    run_workers(team, &s);
    if (watch)
        stopwatch_add_pass(watch, start, workers);
}

void parallel_for(team *team, size_t count, size_t nanoseconds, parallel_job *job, void *context) {
    uint32_t workers = workers_for(team, count, nanoseconds);
    share_out(team, count, workers, workers, job, context);
}

void parallel_for_owners(team *team, size_t count, size_t nanoseconds, parallel_job *job,
                         void *context) {
    share_out(team, count, workers_for(team, count, nanoseconds), 1, job, context);
}

void team_rest(team *team) {
    if (!team->wanted)
        return;
    team->wanted = false;
    team->rested_at = omp_get_wtime();
}
