#include "tick_times.h"

#include <math.h>

static const double bucket_growth = 0.01; /* A bucket's width, in natural logarithms. */

void record_tick(tick_times *times, uint64_t nanoseconds) {
    times->total += nanoseconds;
    if (times->count++ == 0) {
        times->first = nanoseconds;
        return;
    }
    if (nanoseconds > times->slowest)
        times->slowest = nanoseconds;
    times->over_budget += nanoseconds > tick_budget(times);
    times->buckets[(size_t)(log1p((double)nanoseconds) / bucket_growth)]++;
}

uint64_t tick_budget(const tick_times *times) {
    return (uint64_t)(1e9 / times->budget_hz);
}

uint64_t later_tick_count(const tick_times *times) {
    return times->count > 0 ? times->count - 1 : 0;
}

uint64_t tick_percentile(const tick_times *times, unsigned percent) {
    uint64_t rank = (later_tick_count(times) * percent + 99) / 100;
    size_t bucket = 0;
    for (uint64_t seen = 0; seen < rank; bucket++)
        seen += times->buckets[bucket];
    uint64_t upper_edge = (uint64_t)expm1((double)bucket * bucket_growth);
    return upper_edge < times->slowest ? upper_edge : times->slowest;
}
