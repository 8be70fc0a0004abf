#include "crowd/durations.h"

#include "base/memory.h"
#include "base/random.h"

double exact_ticks(double seconds, double tick_seconds) {
    double ticks = MIN(seconds / tick_seconds, 0x1p62);
    double whole = (double)(uint64_t)(ticks + 0.5), slack = 1e-9 + whole * 1e-14;
    return ticks > whole - slack && ticks < whole + slack ? whole : ticks;
}

uint64_t tick_at(double seconds, double tick_seconds) {
    double ticks = exact_ticks(seconds, tick_seconds);
    return (uint64_t)ticks + ((double)(uint64_t)ticks < ticks);
}

bool timing_of(throng_duration takes, double tick_seconds, timing *timing) {
    *timing = (struct timing){.least = NEVER};
    double least = exact_ticks(takes.a, tick_seconds);
    double most = takes.distribution == THRONG_UNIFORM ? exact_ticks(takes.b, tick_seconds) : least;
    if (takes.distribution > THRONG_UNIFORM || most > MOST_TIMING_TICKS)
        return takes.distribution == THRONG_HOST;
    const double scale = 1 << TIMING_FRACTION_BITS;
    *timing =
        (struct timing){(uint32_t)(least * scale + 0.5), (uint32_t)((most - least) * scale + 0.5)};
    return true;
}

uint32_t draw_ticks(throng_duration takes, double tick_seconds, uint64_t luck) {
    double seconds = takes.a;
    if (takes.distribution == THRONG_UNIFORM)
        seconds += (takes.b - takes.a) * random_unit(luck);
    else if (takes.distribution == THRONG_EXPONENTIAL)
        seconds *= random_exponential(luck);
    double ticks = exact_ticks(seconds, tick_seconds) + (double)(mix(luck) >> 48) * 0x1p-16;
    return (uint32_t)MIN(MAX(ticks, 1), THRONG_MAX_DURATION_TICKS);
}
