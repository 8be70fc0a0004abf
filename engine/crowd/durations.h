/* From seconds to ticks. */
#ifndef CROWD_DURATIONS_H
#define CROWD_DURATIONS_H

#include "base/random.h"
#include "domain/domain.h"
#include "simd/simd.h"

/* Seconds as ticks, snapped to a whole number if rounding alone keeps them from one. */
double exact_ticks(double seconds, double tick_seconds);
/* The first tick that is not before this time. */
uint64_t tick_at(double seconds, double tick_seconds);

static inline uint32_t ticks_of_patience(double seconds, double tick_seconds) {
    uint64_t ticks = tick_at(seconds, tick_seconds);
    return (uint32_t)MIN(MAX(ticks, 1), THRONG_MAX_DURATION_TICKS);
}

/* Returns false if the duration is of a kind that must be drawn singly. */
bool timing_of(throng_duration takes, double tick_seconds, timing *timing);
double draw_other_value(const throng_duration *duration, uint64_t random_bits);
/* The commonest kind is drawn without a call. */
static inline double draw_value(const throng_duration *duration, uint64_t random_bits) {
    return duration->distribution == THRONG_UNIFORM
               ? duration->a + (duration->b - duration->a) * random_unit(random_bits)
               : draw_other_value(duration, random_bits);
}

double mean_value(const throng_duration *duration);
/* The largest value that a duration can have or, if it has none, its mean. */
double top_value(const throng_duration *duration);
/* Seconds as whole ticks, from `least` to THRONG_MAX_DURATION_TICKS, rounded without bias. */
static inline uint32_t round_ticks(double seconds, double tick_seconds, uint32_t least,
                                   uint64_t random_bits) {
    /* The fraction stays clear of 0 and 1, so a time just off a whole tick lands on it. */
    double ticks = seconds / tick_seconds + ((double)(uint16_t)random_bits + 0.5) * 0x1p-16;
    int64_t whole = (int64_t)MIN(ticks, THRONG_MAX_DURATION_TICKS);
    return (uint32_t)MAX(whole, least);
}

/* What an action takes for the agent at `row` of the fact columns `words`, apart from any formula;
 * see formulas.h. */
static inline double service_seconds(const domain *domain, const action *action,
                                     uint64_t *const *words, uint32_t row, uint64_t random_bits) {
    double seconds = action->takes_formula ? 0 : draw_value(&action->takes, random_bits);
    FOR_ARRAY(extra, action->extras, action->extra_count) {
        const variable *fact = &domain->variables[extra->literal / 2];
        uint32_t value = variable_value(fact, words[fact->word][row]);
        seconds += extra->seconds * (extra->literal % 2 ? value == 0 : value);
    }
    return seconds;
}

static inline bool takes_no_time(const action *action) {
    return top_value(&action->takes) == 0 && !action->takes_formula && action->extra_count == 0 &&
           action->crew <= 1;
}

#endif
