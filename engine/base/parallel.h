/* The one parallel-for. It runs on the host's job system if there is one, and else on the pool.
 *
 * It times each pass, and gives the pass as many workers as its time is worth. The number of
 * workers never shows in a result, so neither does the timing. */
#ifndef BASE_PARALLEL_H
#define BASE_PARALLEL_H

#include "throng/base.h"

/* Does items `begin` to `end` - 1. No two jobs that run at once have the same `worker`. */
typedef void parallel_job(void *context, size_t begin, size_t end, uint32_t worker);

/* What a team has measured of one job function. Each run counts twice as much as the one before. */
typedef struct pass_cost {
    parallel_job *job;
    float nanoseconds, units;
    uint32_t untimed_runs; /* How many more brief runs may go without reading the clock. */
    bool believes_jump;    /* The last run was far slower than expected, or there was none. */
} pass_cost;

enum { MOST_PASSES = 96 };

typedef struct team {
    uint32_t size;
    bool shares_every_pass;    /* THRONG_SHARE_EVERY_PASS is set in the environment, for tests. */
    bool is_sharing;           /* Several workers may be running the pass under way. */
    float backoff_nanoseconds; /* How much more work in small passes is to run alone. */
    throng_jobs jobs;
    struct stopwatch *stopwatch; /* May be null. */
    pass_cost costs[MOST_PASSES];
} team;

/* With no `threads`, the team has one for each usable core. */
team team_from(uint32_t threads, const throng_jobs *jobs);

/* The part of parallel_for that is not inline. */
void parallel_for_several(team *team, size_t count, size_t units, parallel_job *job, void *context);

/* Covers items 0 to `count` - 1. `units` is any count, such as of events, that the job's time is
 * roughly in proportion to.
 *
 * Worker N owns the Nth of equal ranges of the items. It does those first, which keeps them near it
 * from pass to pass, and then helps with what the others have left. */
static inline void parallel_for(team *team, size_t count, size_t units, parallel_job *job,
                                void *context) {
    if (count < 2)
        job(context, 0, count, 0);
    else
        parallel_for_several(team, count, units, job, context);
}

/* For first touching memory, which the system then places near the thread that touched it. If the
 * pass is shared at all, each worker of the whole team does its own range and no other. */
void parallel_for_owners(team *team, size_t count, size_t units, parallel_job *job, void *context);

#endif
