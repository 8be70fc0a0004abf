/* Means, and Student's confidence intervals for them. */
#ifndef SWEEP_INTERVALS_H
#define SWEEP_INTERVALS_H

#include <stdbool.h>
#include <stddef.h>

/* Starts as zeros. */
typedef struct sample {
    size_t count;
    double mean, squares; /* The squares are of distances from the mean. */
    size_t cut_off;       /* The runs in which the result left out agents who had not finished. */
} sample;

void add_to_sample(sample *self, double value);

/* Working out a t takes time in proportion to the size of the sample, so each is kept. */
typedef struct t_table {
    double confidence; /* From 0 to 1. */
    double *by_count;  /* Has room for the largest sample's count, and starts as zeros. */
} t_table;

/* The multiple of its standard error that the mean of two or more values is taken to be within. */
double t_for(const t_table *table, size_t count);

/* The share of Student's distribution that lies further than `t` from 0. */
double share_beyond(double t, size_t freedom);

/* The interval is the mean ± the margin. A figure that the sample is too small for is NaN. */
typedef struct estimate {
    double mean, sd, margin;
} estimate;

estimate estimate_of(const sample *values, const t_table *table);

#endif
