/* What the loop that counts the walkers in a shape is given. */
#ifndef SIMD_OCCUPANCY_H
#define SIMD_OCCUPANCY_H

#include "throng/base.h"

/* Steps are summed as whole numbers of these, so that their order never shows. */
#define STEP_UNITS_PER_METRE 1048576.0F

/* An edge of a shape that is not level. It has its low end, and lacks its high one. */
typedef struct rising_edge {
    float low_y, high_y;
    float low_x, slope; /* The slope is metres east for each one north. */
} rising_edge;

/* A point is inside if `is_inside_to_east` changes an even number of times on the way to it, at
 * these edges. */
typedef struct shape_part {
    const rising_edge *edges;
    uint32_t edge_count;
    bool is_inside_to_east;
} shape_part;

typedef struct walker_steps {
    const float *x, *y, *next_x, *next_y; /* A negative `next_y` is nobody. */
    uint32_t count;
} walker_steps;

typedef struct occupancy {
    uint64_t people, step_units;
} occupancy;

/* Counts those whose steps end inside, and adds up the lengths of those steps. */
typedef occupancy occupancy_kernel(const shape_part *part, const walker_steps *steps);

#endif
