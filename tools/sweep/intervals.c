#include "intervals.h"

#include <math.h>

enum { HALVINGS = 60 };

/* Welford's update, which loses no digits when the spread is small beside the mean. */
void add_to_sample(sample *self, double value) {
    double from_old_mean = value - self->mean;
    self->mean += from_old_mean / (double)++self->count;
    self->squares += from_old_mean * (value - self->mean);
}

/* With t = sqrt(freedom) tan(angle), the density is a power of the cosine, and integrating by parts
 * lowers that power by two at a time. */
static double share_within(double angle, size_t freedom) {
    double cosine = cos(angle), sum = 0, term = freedom % 2 ? cosine : 1;
    for (size_t power = freedom % 2; power + 2 <= freedom; power += 2) {
        sum += term;
        term *= cosine * cosine * (double)(power + 1) / (double)(power + 2);
    }
    return freedom % 2 ? (angle + sin(angle) * sum) / M_PI_2 : sin(angle) * sum;
}

static double critical_t(double confidence, size_t freedom) {
    double low = 0, high = M_PI_2;
    for (int i = 0; i < HALVINGS; i++) {
        double middle = (low + high) / 2;
        *(share_within(middle, freedom) < confidence ? &low : &high) = middle;
    }
    return sqrt((double)freedom) * tan(high);
}

double t_for(const t_table *table, size_t count) {
    double *t = &table->by_count[count];
    if (*t == 0)
        *t = critical_t(table->confidence, count - 1);
    return *t;
}

double share_beyond(double t, size_t freedom) {
    return fmax(1 - share_within(atan(t / sqrt((double)freedom)), freedom), 0);
}

estimate estimate_of(const sample *values, const t_table *table) {
    if (values->count < 2)
        return (estimate){values->count ? values->mean : NAN, NAN, NAN};
    double count = (double)values->count, sd = sqrt(values->squares / (count - 1));
    return (estimate){values->mean, sd, t_for(table, values->count) * sd / sqrt(count)};
}
