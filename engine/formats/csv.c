#include "formats/csv.h"

#include "formats/file.h"
#include "formats/numbers.h"
#include "formats/quantity.h"
#include "formats/source.h"

#include <csv.h>

/* A row that is not blank, without the empty cells at its end. */
typedef struct record {
    size_t first_cell, width;
    uint32_t line;
} record;

typedef struct sheet {
    reader *r;
    place named_at;
    const char *name;
    char separator;
    pile cells, records;
    record open;          /* The one being read. */
    const char *doubtful; /* A cell whose point may come before thousands, */
    uint32_t doubtful_line;
    bool has_decimal_point; /* and whether another shows that it does not. */
    bool failed;            /* libcsv's callbacks have no way to stop it. */
} sheet;

#define REJECT_LINE(s, line, format, ...)                                                          \
    REJECT((s)->r, (s)->named_at, "%.*s, line %u: " format, QUOTE_STRING((s)->name),               \
           (unsigned)(line), __VA_ARGS__)

static text take_line(const char **at) {
    text line = {*at, strcspn(*at, "\r\n")};
    line.length += starts_with(*at + line.length, "\r\n") ? 2 : (*at)[line.length] != '\0';
    *at += line.length;
    return line;
}

static bool is_in_most_lines(const char *at, char separator) {
    ptrdiff_t balance = 0;
    while (*at) {
        text line = text_trim(take_line(&at));
        if (line.length > 0)
            balance += memchr(line.start, separator, line.length) ? 1 : -1;
    }
    return balance >= 0;
}

/* Commas come last, since the other kinds of file have them inside numbers. */
static char find_separator(const char *contents) {
    if (is_in_most_lines(contents, '\t'))
        return '\t';
    return is_in_most_lines(contents, ';') ? ';' : ',';
}

/* Semicolons go with decimal commas. Elsewhere "1,200" may be thousands, so it is left as it is,
 * to be refused if it is read as a number. */
static void mend_decimal_comma(const sheet *s, char *cell) {
    char *comma = strchr(cell, ',');
    if (!comma || (s->separator != ';' && may_group_thousands(cell, ',')))
        return;
    quantity amount;
    *comma = '.';
    if (!is_digit(comma[1]) || !parse_quantity(text_of(cell), &amount))
        *comma = ',';
}

static void note_point(sheet *s, const char *cell) {
    double number;
    if (!may_group_thousands(cell, '.')) {
        s->has_decimal_point |= strchr(cell, '.') && parse_number(text_of(cell), &number);
    } else if (!s->doubtful) {
        s->doubtful = cell;
        s->doubtful_line = s->open.line;
    }
}

static bool check_points(const sheet *s) {
    return !s->doubtful || s->has_decimal_point ||
           REJECT_LINE(s, s->doubtful_line,
                       "in a file with semicolons, the point in %s may come before thousands; "
                       "leave it out, or write a decimal comma",
                       s->doubtful);
}

static void add_cell(void *bytes, size_t length, void *context) {
    sheet *s = context;
    char *cell = NULL;
    if (!s->failed && reader_spend_value(s->r, s->named_at))
        cell = (char *)reader_copy(s->r, text_trim((text){length ? bytes : "", length}));
    s->failed = !cell || !pile_add(s->r, &s->cells, &cell, 1, sizeof cell);
    if (s->failed || !*cell)
        return;
    s->open.width = s->cells.count - s->open.first_cell;
    if (s->separator == ';')
        note_point(s, cell);
    if (s->separator != ',')
        mend_decimal_comma(s, cell);
}

static void end_record(int terminator, void *context) {
    (void)terminator;
    sheet *s = context;
    if (!s->failed && s->open.width > 0)
        s->failed = !pile_add(s->r, &s->records, &s->open, 1, sizeof s->open);
    s->open = (record){.first_cell = s->cells.count};
}

/* libcsv counts no lines, so it is fed one at a time. */
static bool feed_lines(sheet *s, struct csv_parser *parser, const char *at) {
    for (uint32_t number = 1; *at && !s->failed; number++) {
        text line = take_line(&at);
        if (s->open.line == 0 && text_trim(line).length > 0)
            s->open.line = number;
        if (csv_parse(parser, line.start, line.length, add_cell, end_record, s) != line.length)
            return false;
    }
    return csv_fini(parser, add_cell, end_record, s) == 0;
}

static bool read_records(sheet *s, const char *contents) {
    struct csv_parser parser;
    (void)csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI);
    csv_set_delim(&parser, (unsigned char)s->separator);
    csv_set_blk_size(&parser, strlen(contents) + 1); /* Its buffer grows only by this much. */
    bool parsed = feed_lines(s, &parser, contents);
    int cause = csv_error(&parser);
    csv_free(&parser);
    if (s->failed || parsed)
        return !s->failed;
    if (cause != CSV_EPARSE)
        return reader_out_of_memory(s->r);
    return REJECT_LINE(s, s->open.line, "%s",
                       "a quote is stray or not closed; put quotes around a whole cell, and "
                       "double those inside it");
}

/* The header is the first row as wide as the median one, so that titles above it are passed over.
 */
static const record *find_header(const sheet *s) {
    const record *records = s->records.items;
    size_t rows_of_width[MAX_NAMED + 1] = {0}, median = MAX_NAMED;
    for (size_t i = 0; i < s->records.count; i++)
        rows_of_width[MIN(records[i].width, MAX_NAMED)]++;
    for (size_t wider = 0; 2 * (wider += rows_of_width[median]) < s->records.count;)
        median--;
    while (records->width < median)
        records++;
    return records;
}

static const char *const *cells_of(const sheet *s, const record *row) {
    return (const char *const *)s->cells.items + row->first_cell;
}

static bool check_header(const sheet *s, const record *header) {
    const char *const *columns = cells_of(s, header);
    if (header->width > MAX_NAMED)
        return REJECT_LINE(s, header->line, "this passes the limit of %d columns", MAX_NAMED);
    for (size_t i = 0; i < header->width; i++)
        for (size_t j = 0; j < i; j++)
            if (*columns[i] && same_word(columns[i], columns[j]))
                return REJECT_LINE(s, header->line,
                                   "two columns are named '%.*s'; the header must name each once",
                                   QUOTE_STRING(columns[i]));
    return true;
}

static bool add_record(const sheet *s, const record *row, table *read) {
    if (row->width > read->column_count)
        return REJECT_LINE(s, row->line,
                           "the row has %zu cells, and the header %zu; put quotes around a cell "
                           "that holds a '%c'",
                           row->width, read->column_count, s->separator);
    size_t bytes = read->column_count * sizeof(const char *);
    const char **cells =
        reader_spend_bytes(s->r, s->named_at, bytes) ? reader_allocate(s->r, 1, bytes) : NULL;
    if (!cells)
        return false;
    for (size_t i = 0; i < read->column_count; i++)
        cells[i] = i < row->width ? cells_of(s, row)[i] : "";
    return pile_add(s->r, &read->rows, &(table_row){cells, row->line}, 1, sizeof(table_row));
}

static bool fill_table(const sheet *s, table *read) {
    const record *header = s->records.count > 0 ? find_header(s) : NULL;
    if (!header || header == (const record *)s->records.items + s->records.count - 1)
        return REJECT(s->r, s->named_at,
                      "%.*s needs a header that names its columns, and rows below",
                      QUOTE_STRING(s->name));
    read->source = s->name;
    read->columns = cells_of(s, header);
    read->column_count = header->width;
    bool ok = check_header(s, header);
    const record *end = (const record *)s->records.items + s->records.count;
    for (const record *row = header + 1; ok && row < end; row++)
        ok = add_record(s, row, read);
    return ok;
}

bool read_csv(reader *r, const node *value, table *read) {
    named_file file;
    source decoded;
    if (!read_named_file(r, value, &file) ||
        !source_open(r, file.contents.start, file.contents.length, YAML_UTF8_ENCODING, &decoded))
        return false;
    sheet s = {r, value->place, file.name, .separator = find_separator(decoded.text)};
    if (!decoded.is_whole)
        return REJECT_LINE(&s, source_end(&decoded).line, "%s",
                           "this is not UTF-8 text; save the table as 'CSV UTF-8'");
    return read_records(&s, decoded.text) && check_points(&s) && fill_table(&s, read);
}
