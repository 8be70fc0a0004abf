#include "tick_times.h"

#include <string.h>

/* A float's exponent and top bits number the buckets, which takes far less time than a logarithm.
 */
enum { DROPPED_BITS = 23 - TICK_TIME_BITS, BUCKET_OF_ONE = 127 << TICK_TIME_BITS };

static size_t bucket_of(uint64_t nanoseconds) {
    uint32_t bits;
    memcpy(&bits, &(float){(float)(int64_t)(nanoseconds + 1)}, sizeof bits);
    return (bits >> DROPPED_BITS) - BUCKET_OF_ONE;
}

static uint64_t start_of_bucket(size_t bucket) {
    float start;
    memcpy(&start, &(uint32_t){(uint32_t)(bucket + BUCKET_OF_ONE) << DROPPED_BITS}, sizeof start);
    return (uint64_t)start - 1;
}

void record_tick(tick_times *times, uint64_t nanoseconds) {
    times->total += nanoseconds;
    if (times->count++ == 0) {
        times->first = nanoseconds;
        return;
    }
    if (nanoseconds > times->slowest)
        times->slowest = nanoseconds;
    times->over_budget += (double)nanoseconds * times->budget_hz > 1e9;
    times->buckets[bucket_of(nanoseconds)]++;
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
    uint64_t upper_edge = start_of_bucket(bucket);
    return upper_edge < times->slowest ? upper_edge : times->slowest;
}
