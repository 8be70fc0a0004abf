#include "formats/tables/csv_stream.h"

#include "formats/file.h"
#include "formats/values/values.h"

enum { RECORD_BYTES = MAX_RECORD_KIB << 10, WINDOW_BYTES = 4 * RECORD_BYTES };

static bool refuse_stream(csv_stream *stream) {
    refuse_unreadable(stream->r);
    return blame_file(stream->r, stream->read->named_at, stream->read->source);
}

/* Afterwards the window has the longest record's worth of text, or else all that is left. */
static bool fill_window(csv_stream *stream) {
    size_t kept = (size_t)(stream->end - stream->cursor.at);
    if (kept > RECORD_BYTES || feof(stream->file))
        return true;
    stream->cursor.at = memmove(stream->window, stream->cursor.at, kept);
    stream->end = stream->window + kept;
    stream->end += fread(stream->end, 1, WINDOW_BYTES - kept, stream->file);
    *stream->end = '\0';
    return !ferror(stream->file) || refuse_stream(stream);
}

/* Whole lines, so that no character is cut in two. */
static text first_lines(const csv_stream *stream) {
    text start = {stream->window, (size_t)(stream->end - stream->window)};
    if (start.length <= RECORD_BYTES)
        return start;
    for (start.length = RECORD_BYTES; start.length > 0; start.length--)
        if (is_line_break(start.start[start.length - 1]))
            break;
    return start;
}

bool csv_stream_open(csv_stream *stream, reader *r, const char *path, const column_uses *uses,
                     table *read) {
    char *window = reader_allocate(r, WINDOW_BYTES + 1, 1);
    *stream = (csv_stream){r, read, .window = window, .end = window, .cursor.at = window};
    if (!window)
        return false;
    stream->file = fopen(path, "rb");
    if (!stream->file) {
        refuse_unreadable(r);
        return blame_file(r, read->named_at, path);
    }
    header_place header;
    if (!fill_window(stream) || !read_table_header(r, first_lines(stream), uses, read, &header))
        return false;
    stream->header_line = header.line;
    stream->cursor =
        (csv_cursor){without_byte_order_mark(text_of(window)).start, header.separator, 1};
    while (*stream->cursor.at && stream->cursor.line < header.line)
        csv_take_cell(&stream->cursor);
    while (!csv_take_cell(&stream->cursor).ends_record)
        continue;
    return read->column_count > 0 || refuse_no_rows(r, read);
}

void csv_stream_close(csv_stream *stream) {
    if (stream->file)
        fclose(stream->file);
}

/* `width` leaves out the empty cells at the record's end. */
static bool take_cells(csv_stream *stream, csv_cell *cells, size_t *width) {
    const table *read = stream->read;
    const csv_cursor start = stream->cursor;
    size_t column = 0;
    *width = 0;
    for (csv_cell cell = {0}; !cell.ends_record; column++) {
        cell = csv_take_cell(&stream->cursor);
        if (cell.has_bad_quote)
            return refuse_bad_quote(stream->r, read, start.line);
        *width = cell.content.length > 0 ? column + 1 : *width;
        if (column < read->column_count)
            cells[column] = cell;
    }
    for (; column < read->column_count; column++)
        cells[column] = (csv_cell){.content.start = ""};
    if (stream->cursor.at - start.at > RECORD_BYTES)
        return REJECT(stream->r, ON_LINE(read, start.line, "a row may take at most %d KiB"),
                      MAX_RECORD_KIB);
    if (!*stream->cursor.at && stream->cursor.at < stream->end)
        return refuse_encoding(stream->r, read, stream->cursor.line);
    return *width <= read->column_count ||
           refuse_wide_row(stream->r, read, start.line, *width, start.separator);
}

static bool is_header_again(const table *read, const csv_cell *cells, size_t width) {
    for (size_t i = 0; i < width; i++)
        if (!is_word(i == 0 ? without_byte_order_mark(cells[i].content) : cells[i].content,
                     read->columns[i]))
            return false;
    return width > 1;
}

bool csv_stream_next(csv_stream *stream, csv_cell *cells, uint32_t *line) {
    for (size_t width = 0;;) {
        if (!fill_window(stream))
            return false;
        *line = stream->cursor.at < stream->end ? stream->cursor.line : 0;
        if (*line == 0)
            return true;
        if (!take_cells(stream, cells, &width))
            return false;
        /* With one column, "" is how a writer tells an empty cell from a blank line. */
        if (width > 0 ? !is_header_again(stream->read, cells, width)
                      : stream->read->column_count == 1 && cells[0].is_quoted)
            return true;
    }
}
