/* What one walk has read from its measures. */
#ifndef WALK_MEASURES_READINGS_H
#define WALK_MEASURES_READINGS_H

#include "walk/measures/measure_set.h"
#include "walk/walkers/walkers.h"

#include <stdalign.h>

enum { FORWARD, BACKWARD, WAYS };
/* A window moves on by one of its parts at a time. One more part is under way. */
enum { WINDOW_PARTS = 10, KEPT_PARTS = WINDOW_PARTS + 1 };

/* Snapshots hold the next three structs as they are. A line's times are paces. */
typedef struct line_record {
    uint64_t crossings[WAYS];
    uint64_t first, last;
    uint64_t most_in_window;
    uint32_t parts[KEPT_PARTS][WAYS]; /* A ring, which ends with the part that holds `last`. */
} line_record;

/* A shape's times are steps. */
typedef struct shape_record {
    uint64_t since, peak_step, steps_above;
    double density_sum, peak_density;
    double metres, timed_people; /* The sums of steps' lengths, and of how many took them. */
} shape_record;

/* Someone who has crossed a line and is still close to it, and so is not counted again. */
typedef struct crosser {
    uint32_t row;
    uint32_t segment; /* Among its line's: the one that it crossed last. */
    uint8_t way, is_back, unused[2];
} crosser;

typedef struct reading {
    alignas(CACHE_LINE) line_record line;
    crosser *crossers; /* In order of rows, with room for the line's `most_nearby`. */
    uint32_t crosser_count;

    shape_record shape;
    uint64_t parked; /* How many parked walkers are in the shape. */
    /* These three are for the last step. Newcomers and riders have no speed. */
    uint64_t people, timed_people, step_units;
} reading;

typedef struct rider_start {
    uint32_t row;
    throng_position at;
} rider_start;

/* All zeros unless the walk has measures. */
typedef struct readings {
    const measure_set *set;
    reading *all;
    crosser *crossers;
    occupancy *by_span; /* For each span. */
    VECTOR(rider_start) riders;
} readings;

/* readings.c. The set must outlive the walk. False if memory ran out. */
bool walk_start_readings(throng_walk *walk, const measure_set *set);
void walk_release_readings(throng_walk *walk);
void walk_restart_readings(throng_walk *walk);

/* crossings.c. Each pace calls the first before it sorts, which gives false if memory ran out; the
 * second after steering; and the third once the riders have moved. */
bool note_riders(throng_walk *walk);
void count_steered_crossings(throng_walk *walk);
void count_riders_crossings(throng_walk *walk);
/* For a walker that moves other than by steering. */
void count_crossings_of_move(const throng_walk *walk, uint32_t row, vec from, vec to);
/* How many went one way in the last whole window. */
uint64_t crossings_in_window(const throng_walk *walk, uint32_t line, int way);

/* sampling.c. The first ends each step. The second is for the walkers' parking hook. */
void sample_shapes(throng_walk *walk);
void count_parked(void *context, vec at, parking_change change);

#endif
