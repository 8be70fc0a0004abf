/* What a benchmark varies. */
#ifndef BENCH_MATRIX_H
#define BENCH_MATRIX_H

#include "common/value_list.h"
#include "throng/world.h"

/* Each member is an option's text, or null. */
typedef struct matrix_options {
    const char *agents, *threads, *planners, *simds;
} matrix_options;

typedef struct variant {
    throng_planner planner;
    const char *simd;
} variant;

typedef struct matrix {
    number_list agents;
    number_list threads; /* The first is 1, which speed-ups are measured from. */
    variant *variants;
    size_t variant_count;
} matrix;

/* On failure too, release the matrix. */
exit_status read_matrix(matrix *self, const matrix_options *given);
void release_matrix(matrix *self);

#endif
