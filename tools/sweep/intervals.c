#include "intervals.h"

#include <math.h>

enum { HALVINGS = 60 };

/* Welford's update, which loses no digits when the spread is small beside the mean. */
void add_to_sample(sample *self, double value) {
    double from_old_mean = value - self->mean;
    self->mean += from_old_mean / (double)++self->count;
    self->squares += from_old_mean * (value - self->mean);
}

double standard_deviation(const sample *self) {
    return sqrt(self->squares / (double)(self->count - 1));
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

double critical_t(double confidence, size_t freedom) {
    double low = 0, high = M_PI_2;
    for (int i = 0; i < HALVINGS; i++) {
        double middle = (low + high) / 2;
        *(share_within(middle, freedom) < confidence ? &low : &high) = middle;
    }
    return sqrt((double)freedom) * tan(high);
}
