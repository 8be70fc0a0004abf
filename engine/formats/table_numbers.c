#include "formats/table_numbers.h"

#include "formats/times.h"

enum { CELL_BYTES = 100, GROUP_DIGITS = 3 };

/* A set of decimal marks. */
enum { POINT = 1, COMMA = 2, EITHER = POINT | COMMA };

/* A cell as it reads with each decimal mark. */
typedef struct readings {
    unsigned marks; /* Those with which it is a number. */
    char with_point[CELL_BYTES], with_comma[CELL_BYTES];
} readings;

typedef struct settler {
    reader *r;
    place named_at;
    table *read;
    char separator;
    unsigned marks_in_file;
} settler;

/* The length of the mark at `at`, if exactly three digits follow it. */
static size_t group_mark_length(const char *at, char decimal_mark) {
    size_t length = starts_with(at, "\xE2\x80\x99") ? 3 : *at && strchr(".,' ", *at);
    return length > 0 && *at != decimal_mark && strspn(at + length, "0123456789") == GROUP_DIGITS
               ? length
               : 0;
}

/* Copies the cell with no marks between thousands and with a decimal point. Returns whether that
 * makes it a number, a time or a rate. */
static bool respell(const char *cell, char decimal_mark, char copy[CELL_BYTES]) {
    size_t sign = *cell == '-' || *cell == '+', digits = strspn(cell + sign, "0123456789");
    size_t used = sign + digits;
    if (digits == 0 || strlen(cell) >= CELL_BYTES)
        return false;
    memcpy(copy, cell, used);
    const char *at = cell + used;
    for (size_t mark; digits <= GROUP_DIGITS && cell[sign] != '0' &&
                      (mark = group_mark_length(at, decimal_mark));
         at += mark + GROUP_DIGITS, used += GROUP_DIGITS)
        memcpy(copy + used, at + mark, GROUP_DIGITS);
    bool is_grouped = at > cell + sign + digits;
    if (strchr(at, decimal_mark == '.' ? ',' : '.') || (is_grouped && (*at == 'E' || *at == 'e')))
        return false;
    for (; *at; at++)
        copy[used++] = (char)(*at == ',' && is_digit(at[1]) ? '.' : *at);
    copy[used] = '\0';
    return is_amount(copy);
}

static readings readings_of(const char *cell) {
    readings read;
    read.marks = (respell(cell, '.', read.with_point) ? POINT : 0) |
                 (respell(cell, ',', read.with_comma) ? COMMA : 0);
    return read;
}

/* The decimal marks that some cell of the column must have. */
static unsigned marks_shown(const table *read, size_t column) {
    const table_row *rows = read->rows.items;
    unsigned shown = 0;
    for (size_t i = 0; i < read->rows.count; i++) {
        const char *cell = rows[i].cells[column];
        unsigned marks = strpbrk(cell, ".,") ? readings_of(cell).marks : 0;
        shown |= marks == EITHER ? 0 : marks;
    }
    return shown;
}

/* The decimal mark of a cell such as 1.500 or 1,500, or EITHER if nothing tells. */
static unsigned choose_mark(const settler *s, unsigned in_column, bool has_comma) {
    if (in_column)
        return in_column;
    if (s->separator == ',')
        return s->marks_in_file & COMMA ? EITHER : POINT;
    if (s->separator == ';' && has_comma)
        return s->marks_in_file & POINT ? EITHER : COMMA;
    if (s->marks_in_file)
        return s->marks_in_file;
    return has_comma || s->separator == ';' ? EITHER : POINT;
}

static bool settle_cell(const settler *s, table_row *row, size_t column, unsigned in_column,
                        bool is_name) {
    const char *cell = row->cells[column];
    bool has_comma = strchr(cell, ',');
    /* Between commas, a quoted "10,200" may also be a position or a list. */
    if ((has_comma && s->separator == ',') || (is_name && !has_comma && strchr(cell, ' ')))
        return true;
    readings read = readings_of(cell);
    if (read.marks == EITHER && strcmp(read.with_point, read.with_comma) != 0) {
        read.marks = choose_mark(s, in_column, has_comma);
        if (read.marks == EITHER)
            return refuse_table_line(s->r, s->named_at, s->read, row->line,
                                     "%s could be %s or %s; leave out any mark between "
                                     "thousands, and write a fraction with more or fewer decimals",
                                     cell, read.with_point, read.with_comma);
    }
    const char *settled = read.marks == COMMA ? read.with_comma : read.with_point;
    if (read.marks == 0 || (is_name && !has_comma) || strcmp(settled, cell) == 0)
        return true;
    return (row->cells[column] = reader_copy(s->r, text_of(settled))) != NULL;
}

static bool is_among(const names *all, const char *column) {
    return names_find(all, text_of(column)) != THRONG_NONE;
}

bool settle_numbers(reader *r, place named_at, const column_uses *uses, char separator,
                    table *read) {
    settler s = {r, named_at, read, separator, 0};
    unsigned in_column[MAX_NAMED];
    for (size_t i = 0; i < read->column_count; i++) {
        /* The point in door 1.1, or in a column that is never read as a number, shows nothing. */
        bool holds_numbers =
            is_among(&uses->all, read->columns[i]) && !is_among(&uses->in_names, read->columns[i]);
        in_column[i] = marks_shown(read, i);
        s.marks_in_file |= in_column[i] & (holds_numbers ? EITHER : COMMA);
    }
    for (size_t i = 0; i < read->column_count; i++) {
        bool is_name = is_among(&uses->in_names, read->columns[i]);
        if (!is_among(&uses->all, read->columns[i]))
            continue;
        for (size_t row = 0; row < read->rows.count; row++)
            if (!settle_cell(&s, (table_row *)read->rows.items + row, i, in_column[i], is_name))
                return false;
    }
    return true;
}
