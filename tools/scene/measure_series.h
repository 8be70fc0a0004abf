/* Counting lines, shapes and levels through time, for a timeline's moments. */
#ifndef SCENE_MEASURE_SERIES_H
#define SCENE_MEASURE_SERIES_H

#include "common/json.h"

enum { MOST_CHARTED_MEASURES = 100, MOST_CHARTED_LEVELS = 16 };

/* Of the ticks since the moment before. A shape is summed over them all, so no peak is missed. */
typedef struct measure_reading {
    uint64_t ticks;             /* 0 if the scenario did not have the measure then. */
    uint64_t forward, backward; /* A line's totals so far. */
    double density, peak_density;
    double people, speed; /* Each tick's speed is weighted by its people. */
} measure_reading;

typedef struct measure_readings {
    measure_reading of[MOST_CHARTED_MEASURES];
    uint64_t on_level[MOST_CHARTED_LEVELS];
} measure_readings;

/* Starts as zeros. A measure keeps its place in the readings, by name, through edits. */
typedef struct measure_series {
    struct charted_measure {
        char *name;
        double window; /* 0 for a shape. */
        double above;
    } measures[MOST_CHARTED_MEASURES];
    size_t count, level_count;
    measure_readings latest; /* Since the last moment. */
} measure_series;

/* Call it after each tick. Returns false if memory ran out. */
bool note_measures(measure_series *self, const throng_world *world);
/* Hands over the readings since the last call. */
void take_readings(measure_series *self, const throng_world *world, measure_readings *taken);
/* Makes `later` cover the ticks of `earlier` too. */
void join_readings(const measure_series *self, measure_readings *later,
                   const measure_readings *earlier);
/* Leaves it as zeros. */
void clear_measure_series(measure_series *self);

/* `measures` and `levelHeads`, as web/summary.d.ts has them, from each moment's readings. */
json_t *measure_series_json(const measure_series *self, const measure_readings *const *moments,
                            size_t count);

#endif
