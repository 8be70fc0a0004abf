/* Sums over journeys. They are all of integers, so they come to the same in any order. */
#ifndef SYSTEMS_JOURNEY_TOTALS_H
#define SYSTEMS_JOURNEY_TOTALS_H

#include "base/memory.h"

enum { FRACTION_BITS = 40 };

typedef struct exact_seconds {
    uint64_t whole;    /* In two's complement. */
    uint64_t fraction; /* Of a second, in FRACTION_BITS bits. */
} exact_seconds;

typedef struct journey_totals {
    uint32_t shortest, longest;
    uint64_t count, ticks;
    exact_seconds delay;
    uint64_t delay_count; /* Less than `count` after a snapshot that held no delays. */
} journey_totals;

exact_seconds exact_seconds_of(double seconds);
void add_journey_totals(journey_totals *sum, const journey_totals *added);
double mean_ticks(const journey_totals *sum);
double mean_delay(const journey_totals *sum);

#endif
