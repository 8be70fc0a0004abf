/* The one parallel-for. */
#ifndef BASE_PARALLEL_H
#define BASE_PARALLEL_H

#include "throng/base.h"

/* Does items `begin` to `end` - 1. No two jobs that run at once have the same `worker`. */
typedef void parallel_job(void *context, size_t begin, size_t end, uint32_t worker);

typedef struct team {
    uint32_t size;
} team;

uint32_t core_count(void);

/* Covers items 0 to `count` - 1. `nanoseconds` is a rough guess at the whole job on one thread: a
 * short one stays on the calling thread, since waking the others would take longer. */
void parallel_for(const team *team, size_t count, size_t nanoseconds, parallel_job *job,
                  void *context);

#endif
