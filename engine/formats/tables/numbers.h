/* The rules by which a cell's points and commas are read, for tables and populations alike. */
#ifndef FORMATS_TABLES_NUMBERS_H
#define FORMATS_TABLES_NUMBERS_H

#include "formats/tables/tables.h"

enum { CELL_BYTES = 100 };

/* A set of decimal marks. */
enum { POINT = 1, COMMA = 2, EITHER = POINT | COMMA };

/* A cell as it reads with each decimal mark. */
typedef struct readings {
    unsigned marks; /* The decimal marks with which the cell is a number. */
    char with_point[CELL_BYTES], with_comma[CELL_BYTES];
} readings;

typedef struct number_rewriter {
    reader *r;
    table *read;
    char separator;
    unsigned usual_mark;            /* The decimal mark that goes with the separator. */
    unsigned in_numbers, in_others; /* The marks seen in columns of numbers, and in others. */
    bool has_warned;
} number_rewriter;

static inline number_rewriter rewriter_for(reader *r, table *read, char separator) {
    return (number_rewriter){r, read, separator, .usual_mark = separator == ';' ? COMMA : POINT};
}

readings readings_of(const char *cell);

/* True for a cell such as 1.500, whose one reading is a thousand times the other. */
static inline bool is_ambiguous(const readings *read) {
    return read->marks == EITHER && strcmp(read->with_point, read->with_comma) != 0;
}

static inline const char *chosen_reading(const readings *read) {
    return read->marks == COMMA ? read->with_comma : read->with_point;
}

/* Leaves an ambiguous cell with one mark, or refuses it. `in_column` has the marks that the other
 * cells of its column show. It warns only if the rewriter has `in_others`. */
bool settle_mark(number_rewriter *w, const char *cell, uint32_t line, column_use use,
                 unsigned in_column, readings *read);

#endif
