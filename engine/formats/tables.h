/* Rows of text under named columns, for "for" to run over. */
#ifndef FORMATS_TABLES_H
#define FORMATS_TABLES_H

#include "formats/tree.h"

typedef struct table_row {
    const char **cells; /* One for each column. */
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

/* Describes a mistake on a line of the table's file, and is false. */
__attribute__((format(printf, 5, 6))) bool refuse_table_line(reader *r, source_location named_at,
                                                             const table *read, uint32_t line,
                                                             const char *format, ...);

/* Likewise for a warning, and is false only for lack of memory. */
__attribute__((format(printf, 5, 6))) bool doubt_table_line(reader *r, source_location named_at,
                                                            const table *read, uint32_t line,
                                                            const char *format, ...);

/* Null, with the error described, if there is none of that name. */
const table *find_table(reader *r, source_location where, text name);

#endif
