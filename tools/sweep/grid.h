/* What a sweep varies. A point is one value of each parameter, and a run is a point and a seed.
 * Runs are numbered with the seed changing fastest, and the first parameter slowest. */
#ifndef SWEEP_GRID_H
#define SWEEP_GRID_H

#include "common/value_list.h"

enum { MOST_RUNS = 1000000, DEFAULT_MOST_SEEDS = 200 };

/* Several scenario files are the values of a first axis, which has this name. */
#define FILE_AXIS "scenario"

typedef struct axis {
    char *name;
    json_t *values;
    size_t stride; /* Points from one value to the next. */
    bool has_baseline;
    size_t baseline; /* An index into the values. */
} axis;

typedef struct grid {
    axis *axes;
    size_t axis_count;
    bool varies_file;
    const char *folder; /* The files' paths all start with this, which their values leave out. */
    size_t folder_length;
    number_list seeds;       /* All that the sweep may use. */
    size_t first_seed_count; /* How many it starts with, which is all unless it adds seeds. */
    size_t point_count, run_count;
} grid;

typedef struct grid_options {
    char **settings;   /* Each is NAME=LIST. Null, or ends with a null. */
    const char *seeds; /* Null for the default. */
    bool adds_seeds;
    uint64_t most_seeds; /* 0 for the default. */
} grid_options;

/* `paths` ends with a null. On failure too, release the grid. */
exit_status read_grid(grid *self, const char *const *paths, const grid_options *given);
void release_grid(grid *self);

static inline size_t point_of(const grid *self, size_t run) {
    return run / self->seeds.count;
}

static inline uint64_t seed_of(const grid *self, size_t run) {
    return self->seeds.items[run % self->seeds.count];
}

/* `seed` is an index into the seeds. */
static inline size_t run_at(const grid *self, size_t point, size_t seed) {
    return point * self->seeds.count + seed;
}

/* Null if there is none. `name` need not end after its `length`. */
axis *axis_named(const grid *self, const char *name, size_t length);

/* Which of the axis's values a point has. */
static inline size_t index_at(const axis *along, size_t point) {
    return point / along->stride % json_array_size(along->values);
}

const char *value_at(const axis *along, size_t point);

/* Each parameter's NAME=VALUE and then a null, in one block that the caller frees. Null if memory
 * ran out. */
char **settings_at(const grid *self, size_t point);

/* Prints " NAME=VALUE" for each parameter. */
void print_point(FILE *stream, const grid *self, size_t point);

#endif
