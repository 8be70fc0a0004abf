/* From seconds to ticks. */
#ifndef CROWD_DURATIONS_H
#define CROWD_DURATIONS_H

#include "simd/simd.h"
#include "throng/builder.h"

/* 0.3 / 0.1 is just short of 3, but this is 3. */
double exact_ticks(double seconds, double tick_seconds);
/* The first tick that is not before this time. */
uint64_t tick_at(double seconds, double tick_seconds);

/* Returns false if the duration is of a kind that only draw_ticks can handle. */
bool timing_of(throng_duration takes, double tick_seconds, timing *timing);
/* From 1 to THRONG_MAX_DURATION_TICKS, rounded without bias. */
uint32_t draw_ticks(throng_duration takes, double tick_seconds, uint64_t luck);

#endif
