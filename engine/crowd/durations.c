#include "crowd/durations.h"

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

double draw_other_value(const throng_duration *duration, uint64_t random_bits) {
    switch (duration->distribution) {
    case THRONG_EXPONENTIAL:
        return duration->a * random_exponential(random_bits);
    case THRONG_LOGNORMAL:
        return random_lognormal(random_bits, duration->a, duration->b);
    case THRONG_NORMAL:
        return random_cut_normal(random_bits, duration->a, duration->b);
    case THRONG_TRIANGULAR:
        return random_triangular(random_bits, duration->a, duration->b, duration->c);
    case THRONG_EMPIRICAL:
        return duration
            ->values[random_below((uint32_t)(random_bits >> 32), (uint32_t)duration->value_count)];
    default:
        return duration->a;
    }
}

double mean_value(const throng_duration *duration) {
    if (duration->distribution == THRONG_UNIFORM)
        return (duration->a + duration->b) / 2;
    if (duration->distribution == THRONG_TRIANGULAR)
        return (duration->a + duration->b + duration->c) / 3;
    if (duration->distribution == THRONG_NORMAL)
        return cut_normal_mean(duration->a, duration->b);
    double mean = duration->a;
    for (size_t i = 0; i < duration->value_count; i++)
        mean += duration->values[i] / (double)duration->value_count;
    return mean;
}

double top_value(const throng_duration *duration) {
    if (duration->distribution == THRONG_NORMAL)
        return mean_value(duration);
    double top =
        duration->distribution == THRONG_UNIFORM ? duration->b : MAX(duration->a, duration->c);
    for (size_t i = 0; i < duration->value_count; i++)
        top = MAX(top, duration->values[i]);
    return top;
}
