#include "systems/journey_totals.h"

#include <math.h>

#define ONE_SECOND (UINT64_C(1) << FRACTION_BITS)

/* Only a forged snapshot can hold a time that is too large to convert, or is no number. */
exact_seconds exact_seconds_of(double seconds) {
    if (!(fabs(seconds) < 0x1p52))
        return (exact_seconds){0};
    int64_t whole = (int64_t)seconds;
    int64_t fraction = (int64_t)((seconds - (double)whole) * ONE_SECOND);
    return (exact_seconds){(uint64_t)(whole - (fraction < 0)), (uint64_t)fraction % ONE_SECOND};
}

static double seconds_of(exact_seconds time) {
    return (double)(int64_t)time.whole + (double)time.fraction / ONE_SECOND;
}

void add_journey_totals(journey_totals *sum, const journey_totals *added) {
    uint64_t fraction = sum->delay.fraction + added->delay.fraction;
    sum->shortest = MIN(sum->shortest, added->shortest);
    sum->longest = MAX(sum->longest, added->longest);
    sum->count += added->count;
    sum->ticks += added->ticks;
    sum->delay.whole += added->delay.whole + fraction / ONE_SECOND;
    sum->delay.fraction = fraction % ONE_SECOND;
    sum->delay_count += added->delay_count;
}

double mean_ticks(const journey_totals *sum) {
    return (double)sum->ticks / (double)MAX(sum->count, 1);
}

double mean_delay(const journey_totals *sum) {
    return MAX(seconds_of(sum->delay), 0) / (double)MAX(sum->delay_count, 1);
}
