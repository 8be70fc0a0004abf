/* The one parallel-for. It runs on the host's job system if there is one, and else on OpenMP. */
#ifndef BASE_PARALLEL_H
#define BASE_PARALLEL_H

#include "throng/base.h"

/* Does items `begin` to `end` - 1. No two jobs that run at once have the same `worker`. */
typedef void parallel_job(void *context, size_t begin, size_t end, uint32_t worker);

typedef struct team {
    uint32_t size;
    throng_jobs jobs;

    /* The host's pace, which decides whether OpenMP's threads are kept between calls. */
    bool wanted;         /* Some job since the last team_rest was long enough to share. */
    uint32_t awake;      /* Threads in use since they were last dismissed. */
    uint32_t rests_left; /* Above 0 while the host is thought to pause between calls. */
    double rested_at;
} team;

/* With no `threads`, one for each core. */
team team_from(uint32_t threads, const throng_jobs *jobs);

/* Covers items 0 to `count` - 1. `nanoseconds` is a rough guess at the whole job on one thread: a
 * short one stays on the calling thread, since waking the others would take longer. */
void parallel_for(team *team, size_t count, size_t nanoseconds, parallel_job *job, void *context);

/* Ends a public call. OpenMP's idle threads spin for milliseconds, and a library cannot set their
 * wait policy, so they are dismissed here unless the host calls back to back. */
void team_rest(team *team);

#endif
