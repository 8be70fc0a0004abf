/* Rows of text under named columns, for "for" to run over. */
#ifndef FORMATS_TABLES_TABLES_H
#define FORMATS_TABLES_TABLES_H

#include "formats/tables/column_uses.h"

typedef struct table_row {
    const char **cells; /* One for each column. */
    uint32_t line;
} table_row;

typedef VECTOR(table_row) row_list;

typedef struct table {
    const char *name;
    const char *source;       /* For messages: the table's file, or else its name. */
    source_location named_at; /* Where the scenario names that file. */
    const char *const *columns;
    size_t column_count;
    row_list rows;
} table;

bool read_tables(reader *r, const node *map);

/* Null, with the error described, if there is none of that name. */
const table *find_table(reader *r, source_location where, text name);

/* The arguments of REJECT or reader_warn, after the reader, for a line of the table's file. */
#define ON_LINE(table, line, format)                                                               \
    (table)->named_at, "%.*s, line %u: " format, QUOTE_STRING((table)->source), (unsigned)(line)

/* file.c: reads the CSV file that `value` names. */
bool read_table_file(reader *r, const node *value, const column_uses *uses, table *read);

typedef struct header_place {
    uint32_t line;
    char separator;
} header_place;

/* file.c: finds the columns' names among the first lines of a file. */
bool read_table_header(reader *r, text start, const column_uses *uses, table *read,
                       header_place *place);

/* file.c: each describes a fault of a CSV file, and returns false. */
bool refuse_bad_quote(reader *r, const table *read, uint32_t line);
bool refuse_wide_row(reader *r, const table *read, uint32_t line, size_t width, char separator);
bool refuse_encoding(reader *r, const table *read, uint32_t line);
bool refuse_no_rows(reader *r, const table *read);

/* numbers.c: rewrites the numbers in the columns in use as a scenario has them, or refuses
 * one that could be either of two numbers. */
bool rewrite_numbers(reader *r, const column_uses *uses, char separator, table *read);

/* totals.c: refuses a row of totals, or warns of a row that may be one. It follows
 * rewrite_numbers. */
bool check_for_totals(reader *r, const column_uses *uses, const table *read);

#endif
