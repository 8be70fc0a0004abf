/* The records and cells of CSV text, read in place. */
#ifndef FORMATS_TABLES_CSV_H
#define FORMATS_TABLES_CSV_H

#include "base/text.h"

typedef struct csv_cursor {
    const char *at; /* A position in null-terminated text. */
    char separator;
    uint32_t line;
} csv_cursor;

typedef struct csv_cell {
    text content;       /* Trimmed, and without the quotes around it. */
    bool is_quoted;     /* Quotes inside it are doubled. */
    bool has_bad_quote; /* It opens with a quote that does not close at its end. */
    bool ends_record;
} csv_cell;

/* Takes the next cell, and the separator or line break after it. At the end it gives empty ones. */
csv_cell csv_take_cell(csv_cursor *cursor);

/* Copies a cell's text to `copy`, which has room for its content and a null. */
void csv_unquote(csv_cell cell, char *copy);

#endif
