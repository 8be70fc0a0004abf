#include "threads.h"

#include <omp.h>

uint32_t start_openmp_team(uint32_t wanted) {
    uint32_t size = startable_threads(wanted);
    omp_set_dynamic(false); /* A team of varying size would start threads later. */
    omp_set_num_threads((int)size);
#pragma omp parallel
    {
#pragma omp barrier
    }
    return size;
}
