#include "throng/openmp.h"
#include "trial.h"

#include <math.h>
#include <sys/mman.h>
#include <unistd.h>

enum { LEAST_BYTES = 128 << 20, BYTES_A_THREAD = 16 << 20, CACHES_TO_FILL = 4, ROUNDS = 3 };

typedef struct copying {
    char *memory;
    size_t half_share; /* A worker copies one half of its share to the other. */
} copying;

static void fill_share(void *argument, uint32_t worker) {
    const copying *job = argument;
    memset(job->memory + 2 * job->half_share * worker, 1, 2 * job->half_share);
}

static void copy_share(void *argument, uint32_t worker) {
    const copying *job = argument;
    char *share = job->memory + 2 * job->half_share * worker;
    memcpy(share + job->half_share, share, job->half_share);
}

/* A large machine has several last-level caches, so the size also grows with the threads. */
static size_t bytes_to_copy(uint32_t threads) {
    double cache = (double)sysconf(_SC_LEVEL3_CACHE_SIZE);
    double installed = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    double wanted =
        fmax(fmax(LEAST_BYTES, cache * CACHES_TO_FILL), (double)threads * BYTES_A_THREAD);
    return (size_t)fmin(wanted, installed / 8);
}

double measure_bandwidth(uint32_t threads) {
    size_t half_share = bytes_to_copy(threads) / threads / 2;
    size_t bytes = 2 * half_share * threads;
    copying job = {mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0),
                   half_share};
    if (job.memory == MAP_FAILED)
        return 0;
    madvise(job.memory, bytes, MADV_HUGEPAGE); /* A hint, as for a world's columns. */
    throng_run_on_openmp(NULL, fill_share, &job, threads);
    double best = 0;
    for (int round = 0; round < ROUNDS; round++) {
        uint64_t started = nanoseconds_now();
        throng_run_on_openmp(NULL, copy_share, &job, threads);
        best = fmax(best, (double)bytes * 1e9 / (double)(nanoseconds_now() - started));
    }
    munmap(job.memory, bytes);
    return best;
}
