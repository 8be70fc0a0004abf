/* The rows that --series has in a scenario with measures. */
#ifndef COMMAND_SERIES_MEASURES_H
#define COMMAND_SERIES_MEASURES_H

#include "common/output_file.h"
#include "common/run.h"

#define MEASURE_TITLES                                                                             \
    ",measure,forward,backward,forward_flow,backward_flow,people,density,speed,seconds_above,"     \
    "journeys"
enum { MEASURE_CELLS = 10 };

/* A row has its time, so many empty cells, `mean_delay`, so many more, and then the cells above. */
typedef struct measure_rows {
    output_file *file;
    double seconds;
    int before_delay, after_delay;
} measure_rows;

/* False if memory ran out. */
bool put_measure_rows(const measure_rows *rows, const run *current);

#endif
