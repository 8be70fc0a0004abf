/* What a sweep varies. A point is one value of each parameter, and a run is a point and a seed.
 * Runs are numbered with the seed changing fastest, and the first parameter slowest. */
#ifndef SWEEP_GRID_H
#define SWEEP_GRID_H

#include "common/value_list.h"

enum { MOST_RUNS = 1000000 };

typedef struct axis {
    char *name;
    json_t *values;
    size_t stride; /* Points from one value to the next. */
} axis;

typedef struct grid {
    axis *axes;
    size_t axis_count;
    number_list seeds;
    size_t point_count, run_count;
} grid;

/* `settings` are NAME=LIST, and null or end with a null. On failure too, release the grid. */
exit_status read_grid(grid *self, char *const *settings, const char *seeds);
void release_grid(grid *self);

static inline size_t point_of(const grid *self, size_t run) {
    return run / self->seeds.count;
}

static inline uint64_t seed_of(const grid *self, size_t run) {
    return self->seeds.items[run % self->seeds.count];
}

const char *value_at(const axis *along, size_t point);

/* Each NAME=VALUE and then a null, in one block that the caller frees. Null if memory ran out. */
char **settings_at(const grid *self, size_t point);

/* Prints " NAME=VALUE" for each parameter. */
void print_point(FILE *stream, const grid *self, size_t point);

#endif
