/* Lends Throng a host's OpenMP team. The library itself does not use OpenMP, so this header is
 * inline, and throng.h leaves it out.
 *
 *     def.threads = omp_get_max_threads();
 *     def.jobs = throng_openmp_jobs();
 */
#ifndef THRONG_OPENMP_H
#define THRONG_OPENMP_H

#include "throng/base.h"

/* Worker N runs on thread N, if the team has one. The whole team takes part even in a small job,
 * since some run-time libraries end the threads that a parallel region leaves out. */
static inline void throng_run_on_openmp(void *context, throng_work *work, void *argument,
                                        uint32_t count) {
    (void)context;
#ifdef _OPENMP
#pragma omp parallel for schedule(static, 1)
#endif
    for (int worker = 0; worker < (int)count; worker++)
        work(argument, (uint32_t)worker);
}

/* In a file that is compiled without OpenMP, the result is all zeros, which stands for Throng's own
 * threads. */
static inline throng_jobs throng_openmp_jobs(void) {
    throng_jobs jobs = {NULL, NULL};
#ifdef _OPENMP
    jobs.run = throng_run_on_openmp;
#endif
    return jobs;
}

#endif
