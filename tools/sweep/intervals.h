/* Means, and Student's confidence intervals for them. */
#ifndef SWEEP_INTERVALS_H
#define SWEEP_INTERVALS_H

#include <stddef.h>

/* Starts as zeros. */
typedef struct sample {
    size_t count;
    double mean, squares; /* The squares are of distances from the mean. */
    size_t cut_off;       /* The runs in which the column left out agents who had not finished. */
} sample;

void add_to_sample(sample *self, double value);

/* The sample must have two values or more. */
double standard_deviation(const sample *self);

/* The t that a share `confidence` of Student's distribution lies within, either side of 0. It takes
 * time in proportion to the degrees of freedom. */
double critical_t(double confidence, size_t freedom);

#endif
