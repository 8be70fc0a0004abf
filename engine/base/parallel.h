/* The one parallel-for. It runs on the host's job system if there is one, and else on OpenMP or,
 * while the host pauses between calls, on threads that sleep. */
#ifndef BASE_PARALLEL_H
#define BASE_PARALLEL_H

#include "throng/base.h"

/* Does items `begin` to `end` - 1. No two jobs that run at once have the same `worker`. */
typedef void parallel_job(void *context, size_t begin, size_t end, uint32_t worker);

typedef struct team {
    uint32_t size;
    throng_jobs jobs;
    struct stopwatch *stopwatch; /* May be null. */

    bool wanted; /* Some job since the last team_rest was long enough to share. */
    bool host_pauses;
    double rested_at, frame_ends_by;
} team;

/* With no `threads`, one for each core. */
team team_from(uint32_t threads, const throng_jobs *jobs);

/* Covers items 0 to `count` - 1. `nanoseconds` is a rough guess at the whole job on one thread: a
 * short one stays on the calling thread, since waking the others would take longer.
 *
 * Worker N owns the Nth of equal ranges of the items. It does those first, which keeps them near it
 * from pass to pass, and then helps with what the others have left. */
void parallel_for(team *team, size_t count, size_t nanoseconds, parallel_job *job, void *context);

/* The same, but nobody helps. For first touching memory, which the system then places near the
 * thread that touched it. */
void parallel_for_owners(team *team, size_t count, size_t nanoseconds, parallel_job *job,
                         void *context);

/* Ends a public call, so that a pause before the next one can be told. */
void team_rest(team *team);

#endif
