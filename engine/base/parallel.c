#include "base/parallel.h"

#include "base/assert.h"
#include "base/cores.h"
#include "base/stopwatch.h"
#include "base/thread_pool.h"

#include <stdalign.h>
#include <stdatomic.h>
#include <stdlib.h>

enum {
    WORKER_NANOSECONDS = 10000, /* The least work that repays bringing in a worker. */
    SHARED_NANOSECONDS = 20000, /* The least work that repays sharing at all. */
    BRIEF_NANOSECONDS = 5000,   /* Timing every run of a briefer pass would slow a small world. */
    BRIEF_RUNS_PER_TIMING = 16,
    UNMEASURED_NANOSECONDS = 4, /* The cost of a unit until a job has run once. */
    JUMP = 4, /* A run this many times slower than expected may only have been preempted. */
    LEAST_OWNED_UNITS = 16384, /* Fewer rows than this stay in the caches wherever they lie. */
    TRIAL_SLICES = 8,
    BLOCKS_PER_WORKER = 16
};

/* On a busy machine, a shared pass can wait a whole time slice for a thread. Once a small pass has
 * stalled like that, small passes run alone until they have done this much work. */
enum { SMALL_NANOSECONDS = 200000, STALL_NANOSECONDS = 1000000, BACKOFF_NANOSECONDS = 100000000 };

/* A worker's own items, which are claimed a block at a time, and when that worker worked. */
typedef struct range {
    alignas(CACHE_LINE) atomic_size_t next;
    size_t end;
    uint64_t started_at, ended_at;
} range;

typedef struct pass {
    parallel_job *job;
    void *context;
    size_t first, end;
    bool owners_only;

    uint32_t workers;
    size_t block_items;
    range *ranges;
    /* A bit for each range that may have items left, so that no worker polls them all. */
    alignas(CACHE_LINE) _Atomic uint64_t open[THRONG_MAX_THREADS / 64];
} pass;

team team_from(uint32_t threads, const throng_jobs *jobs) {
    const char *sharing = getenv("THRONG_SHARE_EVERY_PASS");
    return (team){.size = threads ? threads : usable_cores(),
                  .shares_every_pass = sharing && strcmp(sharing, "1") == 0,
                  .jobs = jobs->run ? *jobs : (throng_jobs){.run = thread_pool_run}};
}

static void close_range(pass *pass, uint32_t index) {
    uint64_t bit = UINT64_C(1) << index % 64;
    if (atomic_load_explicit(&pass->open[index / 64], memory_order_relaxed) & bit)
        atomic_fetch_and_explicit(&pass->open[index / 64], ~bit, memory_order_relaxed);
}

/* A range closes as its last block is claimed, so that no helper comes to it in vain meanwhile. */
static void finish_range(pass *pass, uint32_t index, uint32_t worker) {
    range *range = &pass->ranges[index];
    for (size_t end = 0; end < range->end;) {
        size_t first =
            atomic_fetch_add_explicit(&range->next, pass->block_items, memory_order_relaxed);
        end = MIN(first + pass->block_items, range->end);
        if (end == range->end)
            close_range(pass, index);
        if (first < end)
            pass->job(pass->context, first, end, worker);
    }
}

/* Moves `index` to the next open range, going round after the last. False if none is open. */
static bool find_open_range(pass *pass, uint32_t *index) {
    uint32_t words = (pass->workers + 63) / 64;
    for (uint32_t step = 0; step <= words; step++) {
        uint32_t word = (*index / 64 + step) % words;
        uint64_t open = atomic_load_explicit(&pass->open[word], memory_order_relaxed) &
                        UINT64_MAX << (step == 0 ? *index % 64 : 0);
        if (open) {
            *index = word * 64 + (uint32_t)__builtin_ctzll(open);
            return true;
        }
    }
    return false;
}

/* No worker waits for another, so the host may run them in any order. */
static void run_worker(void *argument, uint32_t worker) {
    pass *pass = argument;
    ASSERT(worker < pass->workers, "a job system runs only the workers that it is asked for");
    pass->ranges[worker].started_at = monotonic_nanoseconds();
    uint32_t index = worker;
    do {
        finish_range(pass, index, worker);
        /* Helpers that met in one range part here. If they went on together, each would visit
         * every range. */
        index = index == worker ? index : (index + worker) % pass->workers;
    } while (!pass->owners_only && find_open_range(pass, &index));
    pass->ranges[worker].ended_at = monotonic_nanoseconds();
}

/* Null unless a phase is being timed. */
static stopwatch *running_stopwatch(const team *team) {
    return team->stopwatch && team->stopwatch->phase ? team->stopwatch : NULL;
}

/* Returns the sum of the workers' times. */
static uint64_t share(team *team, pass *pass, float expected) {
    uint32_t workers = pass->workers;
    size_t count = pass->end - pass->first, blocks = (size_t)workers * BLOCKS_PER_WORKER;
    range ranges[workers];
    for (size_t worker = 0; worker < workers; worker++) {
        ranges[worker] = (range){.next = pass->first + count * worker / workers,
                                 .end = pass->first + count * (worker + 1) / workers};
    }
    for (uint32_t first = 0; first < workers; first += 64)
        atomic_init(&pass->open[first / 64], UINT64_MAX >> (64 - MIN(workers - first, 64)));
    pass->ranges = ranges;
    pass->block_items = (count + blocks - 1) / blocks;

    stopwatch *watch = running_stopwatch(team);
    uint64_t start = monotonic_nanoseconds(), worked = 0;
    team->is_sharing = true;
    team->jobs.run(team->jobs.context, run_worker, pass, workers);
    team->is_sharing = false;
    uint64_t length = monotonic_nanoseconds() - start;
    if (expected < SMALL_NANOSECONDS && length > STALL_NANOSECONDS)
        team->backoff_nanoseconds = (float)BACKOFF_NANOSECONDS;
    for (uint32_t worker = 0; worker < workers; worker++) {
        const range *own = &ranges[worker];
        worked += own->ended_at - own->started_at;
        if (watch)
            stopwatch_add_worker(watch, worker, own->started_at, own->ended_at, length);
    }
    if (watch)
        stopwatch_add_pass(watch, monotonic_nanoseconds() - start, worked);
    return worked;
}

/* Does items of a pass on the calling thread. That counts as shareable if a team that expected
 * its cost would have shared it. */
static void run_alone(const team *team, parallel_job *job, void *context, size_t first,
                      size_t end) {
    stopwatch *watch = end - first > 1 ? running_stopwatch(team) : NULL;
    uint64_t start = watch ? monotonic_nanoseconds() : 0;
    job(context, first, end, 0);
    uint64_t took = watch ? monotonic_nanoseconds() - start : 0;
    if (took >= SHARED_NANOSECONDS)
        stopwatch_add_pass(watch, took, took);
}

static bool is_backing_off(const team *team) {
    return team->backoff_nanoseconds > 0;
}

static uint32_t workers_for(const team *team, const pass *pass, float nanoseconds) {
    uint32_t most = (uint32_t)MIN(team->size, pass->end - pass->first);
    if (team->shares_every_pass)
        return most;
    if (nanoseconds < SHARED_NANOSECONDS ||
        (nanoseconds < SMALL_NANOSECONDS && is_backing_off(team)))
        return 1;
    return (uint32_t)MIN(nanoseconds / WORKER_NANOSECONDS, (float)most);
}

/* A pass that is expected to be short starts alone, with a slice of its items. If the slice shows
 * that the cost has jumped, the rest is shared. Returns the time that the work took. */
static uint64_t run_timed(team *team, pass *pass, float expected) {
    pass->workers = workers_for(team, pass, expected);
    if (pass->workers > 1)
        return share(team, pass, expected);
    uint64_t start = monotonic_nanoseconds();
    pass->first = (pass->end + TRIAL_SLICES - 1) / TRIAL_SLICES;
    pass->job(pass->context, 0, pass->first, 0);
    uint64_t trial = monotonic_nanoseconds() - start;
    float rest = (float)trial * (float)(pass->end - pass->first) / (float)pass->first;
    /* A small excess may be only cold caches, and on a busy machine any may be preemption. */
    if (rest >= SMALL_NANOSECONDS && !is_backing_off(team))
        pass->workers = workers_for(team, pass, rest);
    if (pass->workers > 1)
        return trial + share(team, pass, rest);
    run_alone(team, pass->job, pass->context, pass->first, pass->end);
    return monotonic_nanoseconds() - start;
}

static pass_cost *cost_of(team *team, parallel_job *job) {
    pass_cost *cost = team->costs;
    for (; cost->job && cost < &team->costs[MOST_PASSES - 1]; cost++)
        if (cost->job == job)
            return cost;
    ASSERT(!cost->job, "MOST_PASSES is more than the number of job functions");
    *cost = (pass_cost){
        .job = job, .nanoseconds = UNMEASURED_NANOSECONDS, .units = 1, .believes_jump = true};
    return cost;
}

void parallel_for_several(team *team, size_t count, size_t units, parallel_job *job,
                          void *context) {
    if (team->size < 2) {
        run_alone(team, job, context, 0, count);
        return;
    }
    pass_cost *cost = cost_of(team, job);
    float size = (float)(units + count); /* An item takes some time even if it has no units. */
    float expected = size * cost->nanoseconds / cost->units;
    if (cost->untimed_runs > 0 && expected < BRIEF_NANOSECONDS && !team->shares_every_pass) {
        cost->untimed_runs--;
        run_alone(team, job, context, 0, count);
        return;
    }
    pass pass = {.job = job, .context = context, .end = count};
    uint64_t took = run_timed(team, &pass, expected);
    if (pass.workers < 2)
        team->backoff_nanoseconds = MAX(team->backoff_nanoseconds - (float)took, 0);
    bool has_jumped = (float)took > JUMP * expected;
    cost->nanoseconds = cost->nanoseconds / 2 +
                        (has_jumped && !cost->believes_jump ? JUMP * expected : (float)took);
    cost->believes_jump = has_jumped;
    cost->units = cost->units / 2 + size;
    cost->untimed_runs = took < BRIEF_NANOSECONDS ? BRIEF_RUNS_PER_TIMING - 1 : 0;
}

/* Where memory lies matters for the whole run, so this goes by size and not by the time that it
 * takes, which also depends on whether the pages are new. */
void parallel_for_owners(team *team, size_t count, size_t units, parallel_job *job, void *context) {
    pass pass = {.job = job, .context = context, .end = count, .owners_only = true};
    pass.workers = (uint32_t)MIN(team->size, count);
    if (pass.workers > 1 && (units >= LEAST_OWNED_UNITS || team->shares_every_pass))
        share(team, &pass, SMALL_NANOSECONDS);
    else
        run_alone(team, job, context, 0, count);
}
