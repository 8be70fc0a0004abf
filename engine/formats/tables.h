/* Rows of text under named columns, for "for" to run over. */
#ifndef FORMATS_TABLES_H
#define FORMATS_TABLES_H

#include "formats/tree.h"

typedef struct table_row {
    const char *const *cells; /* One for each column. */
    uint32_t line;
} table_row;

typedef struct table {
    const char *name;
    const char *source; /* For messages: its file, or else its name. */
    const char *const *columns;
    size_t column_count;
    pile rows;
} table;

bool read_tables(reader *r, const node *map);

/* Null, with the error described, if there is none of that name. */
const table *find_table(reader *r, place where, text name);

#endif
