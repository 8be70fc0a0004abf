/* One column of a population file, from its cells' text to numbers. */
#ifndef FORMATS_TABLES_POPULATION_COLUMN_H
#define FORMATS_TABLES_POPULATION_COLUMN_H

#include "formats/tables/csv.h"
#include "formats/tables/numbers.h"
#include "formats/tables/packed_cells.h"

/* A column that is not known to hold names or times goes by its first cell. So a misspelt header is
 * refused as such, later, and not for its cells. */
typedef enum cell_content { NOT_YET_KNOWN, HOLDS_NAMES, HOLDS_NUMBERS, HOLDS_TIMES } cell_content;

/* A cell as a number. One that is ambiguous, such as 1.500, is read with a decimal mark for now. */
typedef struct cell_number {
    double value;
    uint8_t shown_mark, ambiguous_mark; /* POINT, COMMA or 0. */
} cell_number;

/* The first ambiguous cell that has a certain mark, and a bit for each row that has one. */
typedef struct ambiguous_cells {
    char first[CELL_BYTES];
    uint32_t line;
    VECTOR(uint64_t) rows;
} ambiguous_cells;

typedef struct population_column {
    const char *name;
    cell_content content;
    packed_cells cells;
    names texts;                /* The labels; or else the cells that took long to parse, */
    VECTOR(cell_number) parsed; /* and the number of each. */
    unsigned shown_marks;
    ambiguous_cells ambiguous[2]; /* By mark, less one. */
    double latest_bare_time;
    uint32_t latest_line; /* That of `latest_bare_time`. */
} population_column;

/* `file` says whose cells these are. */
bool add_population_cell(number_rewriter *file, population_column *column, csv_cell cell,
                         uint32_t line);
/* Once all rows are read: settles the ambiguous cells, and describes the column for the builder. */
bool finish_population_column(number_rewriter *file, population_column *column,
                              throng_population_column *finished);
void release_population_column(memory *memory, population_column *column);

#endif
