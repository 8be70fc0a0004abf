/* A table from a CSV file, as people and spreadsheets save one. */
#include "formats/tables/csv.h"
#include "formats/tables/tables.h"
#include "formats/text/unicode.h"
#include "formats/values/values.h"
#include "formats/yaml/source.h"

typedef struct csv_reader {
    reader *r;
    const column_uses *uses;
    table *read;
    csv_cursor cursor;
} csv_reader;

/* How well a record would serve as the header. */
typedef struct candidate {
    csv_cursor start;
    size_t used_columns, width;
} candidate;

/* `last_seen` has an item for each name in use, so that one record counts each name once. */
static candidate take_candidate(const names *used, csv_cursor *cursor, uint32_t *last_seen) {
    candidate record = {.start = *cursor};
    csv_cell cell = {0};
    for (size_t column = 1; !cell.ends_record; column++) {
        cell = csv_take_cell(cursor);
        if (cell.content.length == 0)
            continue;
        record.width = column;
        uint32_t name = names_find(used, cell.content);
        if (name != THRONG_NONE && last_seen[name] != record.start.line) {
            last_seen[name] = record.start.line;
            record.used_columns++;
        }
    }
    return record;
}

/* A title may be a column's name, but is then narrower than the header. */
static bool is_better(candidate a, candidate b) {
    return a.used_columns != b.used_columns ? a.used_columns > b.used_columns : a.width > b.width;
}

static bool are_all_ascii(const names *all) {
    for (size_t i = 0; i < all->spellings.count; i++)
        if (!is_ascii(all->spellings.items[i]))
            return false;
    return true;
}

/* Rows under an earlier, narrower header would be lost as titles. */
static bool check_titles(csv_reader *c, const char *contents, candidate header,
                         uint32_t *last_seen) {
    uint32_t earlier = 0;
    for (csv_cursor cursor = {contents, header.start.separator, 1}; cursor.at < header.start.at;) {
        candidate record = take_candidate(&c->uses->all, &cursor, last_seen);
        if (earlier && record.width > 0)
            return REJECT(
                c->r,
                ON_LINE(
                    c->read, header.start.line,
                    "this header differs from the one on line %u; give all the rows one header"),
                (unsigned)earlier);
        if (record.used_columns > 0 && record.used_columns >= MIN(header.used_columns, 2))
            earlier = record.start.line;
    }
    return true;
}

/* The header is the first record, under any separator, that names the most of the columns in use.
 * Names are compared in a composed copy, since a cell may name a file and must keep its bytes. */
static bool find_header(csv_reader *c, const char *contents) {
    text composed = text_of(contents);
    candidate best = {.start = {contents, ',', 1}};
    if (!are_all_ascii(&c->uses->all) && !compose(c->r, c->read->named_at, &composed))
        return false;
    size_t name_count = c->uses->all.spellings.count;
    uint32_t *last_seen = reader_allocate(c->r, name_count, sizeof *last_seen);
    if (!last_seen)
        return false;
    for (const char *separator = ",;\t|"; *separator; separator++) {
        for (csv_cursor cursor = {composed.start, *separator, 1}; *cursor.at;) {
            candidate record = take_candidate(&c->uses->all, &cursor, last_seen);
            best = is_better(record, best) ? record : best;
        }
        memset(last_seen, 0, name_count * sizeof *last_seen);
    }
    c->cursor = (csv_cursor){contents, best.start.separator, 1};
    while (*c->cursor.at && c->cursor.line < best.start.line)
        csv_take_cell(&c->cursor);
    return best.used_columns == 0 || check_titles(c, composed.start, best, last_seen);
}

bool refuse_bad_quote(reader *r, const table *read, uint32_t line) {
    return REJECT(r, ON_LINE(read, line,
                             "a quote is stray or not closed; put quotes around a whole cell, "
                             "and double those inside it"));
}

bool refuse_wide_row(reader *r, const table *read, uint32_t line, size_t width, char separator) {
    return REJECT(r,
                  ON_LINE(read, line,
                          "the row has %zu cells, and the header %zu; put quotes around a cell "
                          "that holds a '%c'"),
                  width, read->column_count, separator);
}

bool refuse_encoding(reader *r, const table *read, uint32_t line) {
    return REJECT(r, ON_LINE(read, line, "this is not UTF-8 text; save the table as 'CSV UTF-8'"));
}

bool refuse_no_rows(reader *r, const table *read) {
    return REJECT(r, read->named_at, "%.*s needs a header that names its columns, and rows below",
                  QUOTE_STRING(read->source));
}

/* Takes a record's cells, up to `room` of them. Its `width` leaves out empty ones at its end. */
static bool take_record(csv_reader *c, const char **cells, size_t room, size_t *width) {
    uint32_t line = c->cursor.line;
    csv_cell cell = {0};
    *width = 0;
    for (size_t column = 0; !cell.ends_record; column++) {
        cell = csv_take_cell(&c->cursor);
        if (cell.has_bad_quote)
            return refuse_bad_quote(c->r, c->read, line);
        *width = cell.content.length > 0 ? column + 1 : *width;
        if (column >= room)
            continue;
        cells[column] = "";
        if (cell.content.length == 0)
            continue;
        char *copy = reader_spend_value(c->r, c->read->named_at)
                         ? reader_allocate(c->r, cell.content.length + 1, 1)
                         : NULL;
        if (!copy)
            return false;
        csv_unquote(cell, copy);
        cells[column] = copy;
    }
    return true;
}

static bool read_header(csv_reader *c) {
    table *read = c->read;
    uint32_t line = c->cursor.line;
    const char **columns = reader_allocate(c->r, MAX_NAMED, sizeof *columns);
    if (!columns || !take_record(c, columns, MAX_NAMED, &read->column_count))
        return false;
    read->columns = columns;
    if (read->column_count > MAX_NAMED)
        return REJECT(c->r, ON_LINE(c->read, line, "this passes the limit of %d columns"),
                      MAX_NAMED);
    for (size_t i = 0; i < read->column_count; i++) {
        text name = text_of(columns[i]);
        if (!compose(c->r, c->read->named_at, &name))
            return false;
        columns[i] = name.start;
        for (size_t j = 0; j < i; j++)
            if (is_word(name, columns[j]) && names_find(&c->uses->all, name) != THRONG_NONE)
                return REJECT(
                    c->r,
                    ON_LINE(c->read, line,
                            "two columns are named '%.*s'; the header must name each once"),
                    QUOTE(name));
    }
    return true;
}

/* Joined files and printed pages have the header again further down. */
static bool repeats_header(const table *read, const char *const *cells, size_t width) {
    bool same = width > 1;
    for (size_t i = 0; same && i < width; i++)
        same = same_word(cells[i], read->columns[i]);
    return same;
}

static bool read_row(csv_reader *c) {
    table *read = c->read;
    uint32_t line = c->cursor.line;
    const char *taken[MAX_NAMED];
    size_t width = 0, bytes = read->column_count * sizeof *taken;
    if (!take_record(c, taken, read->column_count, &width))
        return false;
    if (width > read->column_count)
        return refuse_wide_row(c->r, read, line, width, c->cursor.separator);
    if (width == 0 || repeats_header(read, taken, width))
        return true;
    const char **cells =
        reader_spend_bytes(c->r, c->read->named_at, bytes) ? reader_allocate(c->r, 1, bytes) : NULL;
    if (!cells)
        return false;
    for (size_t i = 0; i < read->column_count; i++)
        cells[i] = i < width ? taken[i] : "";
    return READER_PUSH(c->r, &read->rows, {cells, line});
}

bool read_table_header(reader *r, text start, const column_uses *uses, table *read,
                       header_place *place) {
    source decoded;
    if (!source_open(r, start, YAML_UTF8_ENCODING, &decoded))
        return false;
    if (!decoded.is_whole)
        return refuse_encoding(r, read, source_end(&decoded).line);
    make_spaces_plain(decoded.text);
    csv_reader c = {.r = r, .uses = uses, .read = read};
    if (!find_header(&c, decoded.text))
        return false;
    *place = (header_place){c.cursor.line, c.cursor.separator};
    return read_header(&c);
}

bool read_table_file(reader *r, const node *value, const column_uses *uses, table *read) {
    named_file file;
    source decoded;
    if (!read_named_file(r, value, &file) ||
        !source_open(r, file.contents, YAML_UTF8_ENCODING, &decoded))
        return false;
    csv_reader c = {.r = r, .uses = uses, .read = read};
    read->source = file.name;
    read->named_at = value->location;
    if (!decoded.is_whole)
        return refuse_encoding(r, read, source_end(&decoded).line);
    if (!uses->is_repeated_over)
        return true;
    make_spaces_plain(decoded.text);
    bool ok = find_header(&c, decoded.text) && read_header(&c);
    while (ok && *c.cursor.at)
        ok = read_row(&c);
    if (ok && read->rows.count == 0)
        return refuse_no_rows(r, read);
    return ok && rewrite_numbers(r, uses, c.cursor.separator, read) &&
           check_for_totals(r, uses, read);
}
