#include "base/parallel.h"

#include "base/memory.h"

#include <omp.h>

enum { LEAST_SHARED_NANOSECONDS = 20000, SHARES_PER_WORKER = 16 };

uint32_t core_count(void) {
    return (uint32_t)omp_get_max_threads();
}

void parallel_for(const team *team, size_t count, size_t nanoseconds, parallel_job *job,
                  void *context) {
    if (team->size == 1 || count < 2 || nanoseconds < LEAST_SHARED_NANOSECONDS) {
        job(context, 0, count, 0);
        return;
    }
    size_t shares = MIN(count, (size_t)team->size * SHARES_PER_WORKER);
#pragma omp parallel for num_threads(team->size) schedule(dynamic)
    for (size_t share = 0; share < shares; share++)
        job(context, count * share / shares, count * (share + 1) / shares,
            (uint32_t)omp_get_thread_num());
}
