/* Counting lines and shapes on a floor, and the time that each level takes to clear. They only
 * watch, and never change a run. Totals start at the end of the world's warm-up. Times are in
 * seconds, flows in people a second, and densities in people a square metre. */
#ifndef THRONG_MEASURES_H
#define THRONG_MEASURES_H

#include "throng/floor.h"

enum { THRONG_MAX_MEASURES = 10000 };

/* It has either a line or a shape. */
typedef struct throng_measure_def {
    size_t size; /* Of this struct, so that it can grow. */
    const char *name;
    /* Forward is from the left to the right of someone who goes along these points. */
    const throng_point *line;
    size_t line_count;
    throng_polygons shape;
    double window; /* For a line: the time over which its present and peak flows are taken. */
    double above;  /* For a shape: the density that `seconds_above` is about. */
    uint32_t level;
    uint32_t reserved;
} throng_measure_def;

static inline throng_measure_def throng_default_measure(void) {
    THRONG_ZEROED(throng_measure_def, def);
    def.window = 10;
    def.above = 2;
    return def;
}

/* The scenario must have a floor by the time that it is compiled. */
THRONG_API throng_status throng_add_measure(throng_builder *builder, const throng_measure_def *def,
                                            throng_error *error);
/* They go in order of definition, and are null after the last. Each lasts as long as the scenario.
 */
THRONG_API const throng_measure_def *throng_measure_of(const throng_scenario *scenario,
                                                       uint32_t measure);

/* One who is pushed to and fro across a line counts once. One who turns back, and gets a metre
 * from it, counts in both directions. */
typedef struct throng_line_stats {
    uint64_t forward, backward;
    double forward_flow, backward_flow; /* Over the last whole window. */
    double peak_flow;                   /* Both ways together, over the busiest window. */
    double mean_flow;   /* Both ways together, from the first crossing to the last; else 0. */
    double first, last; /* The times of those two, or negative. */
    uint64_t reserved[4];
} throng_line_stats;

/* A shape is sampled at the end of each tick. */
typedef struct throng_shape_stats {
    double square_metres; /* Of the floor within it that can be walked on. */
    uint64_t people;      /* This and the next two are for the last tick. */
    double density;
    double speed; /* The mean of those people, in metres a second; negative if there are none. */
    double mean_density, peak_density;
    double peak_at;    /* When the peak was first reached; negative if nobody has been there. */
    double mean_speed; /* Over everyone's time there; negative likewise. */
    double seconds_above;
    uint64_t reserved[4];
} throng_shape_stats;

/* These two need a world whose agents walk, and a measure of the right sort. */
THRONG_API throng_status throng_get_line_stats(const throng_world *world, uint32_t measure,
                                               throng_line_stats *stats, throng_error *error);
THRONG_API throng_status throng_get_shape_stats(const throng_world *world, uint32_t measure,
                                                throng_shape_stats *stats, throng_error *error);

/* Those on stairs and in lifts are on no level. The warm-up does not affect these. */
typedef struct throng_level_stats {
    uint64_t people, most_people;
    /* From the first alarm, or else from the start, until it was last left empty. Negative while
     * anyone is there, and if nobody has been. */
    double clearance_seconds;
    uint64_t reserved[3];
} throng_level_stats;

/* Lists up to `room` of the floor's levels, and returns how many there are: 0 unless agents walk.
 */
THRONG_API size_t throng_list_levels(const throng_world *world, throng_level_stats *stats,
                                     size_t room);

#endif
