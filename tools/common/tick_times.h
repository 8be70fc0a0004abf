/* The wall time of a run's ticks, in nanoseconds, kept in constant memory. */
#ifndef COMMON_TICK_TIMES_H
#define COMMON_TICK_TIMES_H

#include "basics.h"

/* Each doubling of time has 128 buckets, so none is wider than 1%. */
enum { TICK_TIME_BITS = 7, TICK_TIME_BUCKETS = 64 << TICK_TIME_BITS };

/* Starts as zeros, but for `budget_hz`. */
typedef struct tick_times {
    double budget_hz;
    uint64_t count, total;
    uint64_t first; /* Tick 0 spawns and plans the starting crowd, so the rest leave it out. */
    uint64_t slowest, over_budget;
    uint64_t buckets[TICK_TIME_BUCKETS];
} tick_times;

static inline double milliseconds(uint64_t nanoseconds) {
    return (double)nanoseconds / 1e6;
}

void record_tick(tick_times *times, uint64_t nanoseconds);

uint64_t tick_budget(const tick_times *times);
uint64_t later_tick_count(const tick_times *times);

/* The percentile of the ticks after the first, to within 1%; 0 if there are none. */
uint64_t tick_percentile(const tick_times *times, unsigned percent);

#endif
