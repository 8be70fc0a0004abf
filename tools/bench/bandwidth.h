#ifndef BENCH_BANDWIDTH_H
#define BENCH_BANDWIDTH_H

#include "crew.h"

/* The bytes a second, read plus written, at which the crew copies memory that is too large for the
 * caches; 0 if there was no room to try. */
double measure_bandwidth(crew *copiers);

#endif
