#include "pairs.h"

#include <math.h>

/* Rows have 15 digits, so a smaller share than this of a value is rounding. */
static const double ROUNDING = 1e-12;

void add_pair(pairs *self, double value, double baseline) {
    self->only_here += !isnan(value) && isnan(baseline);
    self->only_in_baseline += isnan(value) && !isnan(baseline);
    if (isnan(value) || isnan(baseline))
        return;
    double gap = value - baseline;
    if (fabs(gap) <= ROUNDING * fabs(baseline))
        gap = 0;
    double from_old_mean = gap - self->differences.mean;
    add_to_sample(&self->differences, gap);
    add_to_sample(&self->baseline, baseline);
    self->products += from_old_mean * (baseline - self->baseline.mean);
}

/* Fieller's interval, which allows for the error in the baseline's mean. It holds each ratio r for
 * which the interval of (difference - r * baseline) holds 0, and so is the roots of a quadratic.
 * It has no ends if the baseline's own interval holds 0. */
static void bound_percent(const pairs *self, double t, difference *result) {
    double count = (double)self->baseline.count, scale = t * t / (count * (count - 1));
    double gap = self->differences.mean, base = self->baseline.mean;
    double a = base * base - scale * self->baseline.squares;
    double b = gap * base - scale * self->products;
    double c = gap * gap - scale * self->differences.squares;
    if (a <= 0)
        return;
    double root = sqrt(fmax(b * b - a * c, 0));
    result->percent_low = 100 * (b - root) / a;
    result->percent_high = 100 * (b + root) / a;
}

/* Student's test would take any two equal differences as proof, so those get the sign test. */
static double chance_of(const estimate *gap, size_t count) {
    if (gap->sd > 0)
        return share_beyond(fabs(gap->mean) / gap->sd * sqrt((double)count), count - 1);
    return gap->mean == 0 ? 1 : pow(0.5, (double)(count - 1));
}

static verdict verdict_on(const estimate *gap, bool is_beyond_chance) {
    if (gap->mean == 0 && gap->sd == 0)
        return VERDICT_SAME;
    if (fabs(gap->mean) <= gap->margin)
        return VERDICT_UNCLEAR;
    if (is_beyond_chance)
        return gap->mean < 0 ? VERDICT_LOWER : VERDICT_HIGHER;
    return gap->mean < 0 ? VERDICT_PERHAPS_LOWER : VERDICT_PERHAPS_HIGHER;
}

difference difference_of(const pairs *self, const t_table *table, size_t comparisons) {
    difference result = {
        estimate_of(&self->differences, table), NAN, NAN, NAN, NAN, VERDICT_UNKNOWN};
    estimate *gap = &result.absolute;
    size_t count = self->differences.count;
    double base = self->baseline.mean;
    if (base > 0)
        result.percent = 100 * gap->mean / base;
    if (count < 2)
        return result;
    if (gap->sd <= ROUNDING * (fabs(base) + fabs(gap->mean)))
        gap->sd = gap->margin = 0;
    if (base > 0)
        bound_percent(self, t_for(table, count), &result);
    result.p = chance_of(gap, count);
    result.verdict = verdict_on(gap, result.p * (double)comparisons < 1 - table->confidence);
    return result;
}
