/* The records of a CSV file of any size, through a small window. */
#ifndef FORMATS_TABLES_CSV_STREAM_H
#define FORMATS_TABLES_CSV_STREAM_H

#include "formats/tables/csv.h"
#include "formats/tables/tables.h"

#include <stdio.h>

/* docs/populations.md states this limit. The header must lie within it too. */
enum { MAX_RECORD_KIB = 64 };

typedef struct csv_stream {
    reader *r;
    table *read; /* Names the file in messages, and gets the header's columns. */
    FILE *file;
    char *window, *end; /* The text in the window is null-terminated. */
    csv_cursor cursor;
    uint32_t header_line;
} csv_stream;

/* Opens the file, and reads up to the end of its header. On failure, too, the caller closes it. */
bool csv_stream_open(csv_stream *stream, reader *r, const char *path, const column_uses *uses,
                     table *read);
void csv_stream_close(csv_stream *stream);

/* Takes the next row, with a cell for each column, which lasts until the next call. It passes over
 * blank rows and the header's repeats. `*line` is 0 at the end of the file. */
bool csv_stream_next(csv_stream *stream, csv_cell *cells, uint32_t *line);

#endif
