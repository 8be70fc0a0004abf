/* A population is a table with a row for each agent. An entry may have one (builder.h), and so may
 * a call that spawns agents (agents.h). Either call has done with the arrays when it returns. */
#ifndef THRONG_POPULATION_H
#define THRONG_POPULATION_H

#include "throng/base.h"

enum { THRONG_MAX_COLUMNS = 256 };

/* An empty cell is NaN, or else the largest number of its type. */
typedef enum throng_cell_type {
    THRONG_UINT8,
    THRONG_UINT16,
    THRONG_UINT32,
    THRONG_FLOAT,
    THRONG_DOUBLE
} throng_cell_type;

/* A column is named for a fact, a counter, an attribute or a target. Or it is "kind", "goal",
 * "speed", or "arrives", in seconds from tick 0. For an empty cell the agent draws as it would
 * without the column.
 *
 * Kinds, goals and targets' areas may go by name: each cell is then an index into `labels`. With no
 * labels the cells are the numbers of kinds or goals, or the ids of areas. */
typedef struct throng_population_column {
    const char *name;
    throng_cell_type type;
    const void *cells; /* One for each row. */
    const char *const *labels;
    size_t label_count;
} throng_population_column;

/* From this row on, the rows are on one line after another of their file. */
typedef struct throng_row_line {
    uint32_t row, line;
} throng_row_line;

/* All zeros is no population. */
typedef struct throng_population {
    size_t rows;
    const throng_population_column *columns;
    size_t column_count;
    /* For readers of files. With these, an error names the file and the line, and not the row's
     * index. `lines` is in order, and starts with row 0. */
    const char *file;
    const throng_row_line *lines;
    size_t line_count;
    uint64_t header_line;
    uint64_t reserved[2];
} throng_population;

#endif
