/* The steering kernels. Walkers are sorted into strips that run west to east, and by x within each,
 * so that the neighbours of a run of walkers are a run in each of three strips. */
#ifndef SIMD_STEERING_H
#define SIMD_STEERING_H

#include "base/geometry.h"
#include "simd/occupancy.h"
#include "simd/sorting.h"
#include "simd/steering_calibration.h"

/* A walker's delay is averaged over about this long. */
#define DELAY_SECONDS 2.0F

/* A strip is as deep as one walker can affect another. A row of wall cells covers two strips. */
#define STRIP_METRES 1.6F
#define STRIPS_PER_METRE 0.625F
#define WALL_CELLS_PER_METRE 0.3125F
/* A cell lists every wall that comes this close to it. */
#define WALL_REACH 0.75F
#define LONGEST_STEP 0.5F
#define WIDEST_PAIR 0.6F /* The most that two radii add up to. */
/* Broad people turn their shoulders, so that everyone fits wherever a route leads. */
#define RADIUS_AT_WALLS 0.2F
/* A walker's `leeway` is at most the first of these. The second is added to it while the walker
 * stands with nowhere to go, and so may fall asleep. One that sleeps has the third. */
#define LONGEST_LEEWAY 16.0F
#define MAY_SLEEP 64.0F
#define ASLEEP 1e4F

/* Cell `i` holds edges `starts[i]` to `starts[i + 1]` - 1. A tag of 1 says that the cell to
 * the west holds that edge too. A wall stops only those on its left. */
typedef struct wall_cells {
    const uint32_t *starts;
    const edge *edges;
    /* Those who are beyond the cells meet the walls of the nearest. */
    int first_column, first_row, columns, rows;
} wall_cells;

/* What moves with a walker when the strips are sorted. */
typedef struct gait_columns {
    float *aim_x, *aim_y;
    float *radius, *speed;
    float *delay;  /* The share of its speed that it has lately lost, from 0 to 1. */
    float *leeway; /* Metres until it should look at its route again. */
    uint32_t *rows;
} gait_columns;

typedef struct steering_job {
    const float *x, *y;
    gait_columns gait;
    float *want_x, *want_y; /* The velocity that each would have if alone. */
    float *next_x, *next_y;
    const uint32_t *strip_starts; /* The outermost strips are empty. */
    wall_cells walls[2];          /* The floor's walls, and the cars' sides. */
    uint32_t wall_row_count;
    float seconds;
    uint32_t salt, slow_salt;
    vec yielding; /* A unit vector. Of two who are stuck face to face, the one who goes this way
                     yields. */
    steering_calibration calibration;
} steering_job;

enum { DUE_MARGIN = 64 };

typedef struct steering_kernels {
    /* Lists the slots that have no leeway left, and counts them. It may write DUE_MARGIN more. */
    uint32_t (*list_due)(const float *leeway, uint32_t first, uint32_t end, uint32_t *due);
    /* These two do slots `first` to `end` - 1. The first fills in `want`, and counts those who
     * sleep. The second fills in `next`, and updates `delay` and `leeway`, and the aim of
     * those who fall asleep. */
    uint32_t (*aim)(const steering_job *job, uint32_t first, uint32_t end);
    void (*steer)(const steering_job *job, uint32_t first, uint32_t end);
    leaver_kernel *find_leavers;
    gather_kernel *gather;
    occupancy_kernel *find_occupancy;
} steering_kernels;

#endif
