#include "formats/table_numbers.h"

#include "formats/times.h"

enum { CELL_BYTES = 100, GROUP_DIGITS = 3 };

#define ADVICE                                                                                     \
    "leave out any mark between thousands, and write a fraction with more or fewer decimals"

/* A set of decimal marks. */
enum { POINT = 1, COMMA = 2, EITHER = POINT | COMMA };

/* A cell as it reads with each decimal mark. */
typedef struct readings {
    unsigned marks; /* Those with which it is a number. */
    char with_point[CELL_BYTES], with_comma[CELL_BYTES];
} readings;

typedef struct settler {
    reader *r;
    source_location named_at;
    table *read;
    char separator;
    unsigned usual_mark;            /* The decimal mark that goes with the separator. */
    unsigned in_numbers, in_others; /* Those that columns of numbers show, and the rest. */
    bool has_warned;
} settler;

/* The length of the mark at `at`, if exactly three digits follow it. */
static size_t group_mark_length(const char *at, char decimal_mark) {
    size_t length = starts_with(at, "\xE2\x80\x99") ? 3 : *at && strchr(".,' ", *at);
    return length > 0 && *at != decimal_mark && strspn(at + length, DIGITS) == GROUP_DIGITS ? length
                                                                                            : 0;
}

/* Copies the cell with no marks between thousands and with a decimal point. Returns whether that
 * makes it a number, a time or a rate. */
static bool respell(const char *cell, char decimal_mark, char copy[CELL_BYTES]) {
    size_t sign = *cell == '-' || *cell == '+', digits = strspn(cell + sign, DIGITS);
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
    unsigned shown = 0;
    const table_row *rows = read->rows.items;
    for (size_t i = 0; i < read->rows.count; i++) {
        const char *cell = rows[i].cells[column];
        unsigned marks = strpbrk(cell, ".,") ? readings_of(cell).marks : 0;
        shown |= marks == EITHER ? 0 : marks;
    }
    return shown;
}

/* The decimal mark of a cell such as 1.500 whose own column shows none, or EITHER if nothing tells.
 * A column that is not read as numbers may hold dates or lists, so its word leaves a doubt. */
static unsigned choose_mark(const settler *s, unsigned written, column_use use, bool *is_doubtful) {
    if (written == s->usual_mark) {
        *is_doubtful = !s->in_numbers && s->in_others & ~written;
        return written | s->in_numbers;
    }
    if (use == AS_COUNT)
        return s->usual_mark;
    *is_doubtful = !s->in_numbers && s->in_others == written;
    unsigned shown = s->in_numbers ? s->in_numbers : s->in_others;
    return shown ? shown : EITHER;
}

/* Outside a column of numbers a space or a comma may part a list, so only a plain decimal comma is
 * rewritten, and only where the separator allows for one. */
static bool stays_as_written(const settler *s, const char *cell, column_use use) {
    const char *comma = strchr(cell, ',');
    if (use >= AS_NUMBER)
        return false;
    for (const char *at = cell; (at = strchr(at, ' ')); at++)
        if (is_digit(at[1]) && at > cell && is_digit(at[-1]))
            return true;
    if (!comma)
        return use == IN_NAME;
    return use == AS_LIST || s->separator == ',' || strchr(cell, '.') || strchr(comma + 1, ',') ||
           (s->separator != ';' && group_mark_length(comma, '.') &&
            readings_of(cell).marks & POINT);
}

static bool settle_cell(settler *s, table_row *row, size_t column, column_use use,
                        unsigned in_column) {
    const char *cell = row->cells[column];
    if (stays_as_written(s, cell, use))
        return true;
    readings read = readings_of(cell);
    bool is_doubtful = false;
    if (read.marks == EITHER && strcmp(read.with_point, read.with_comma) != 0) {
        unsigned written = strchr(cell, ',') ? COMMA : POINT;
        read.marks = in_column ? in_column : choose_mark(s, written, use, &is_doubtful);
        /* A comma that is no decimal mark may part a list here. */
        read.marks = use < AS_NUMBER && written == COMMA ? COMMA : read.marks;
        if (read.marks == EITHER)
            return refuse_table_line(s->r, s->named_at, s->read, row->line,
                                     "%s could be %s or %s; " ADVICE, cell, read.with_point,
                                     read.with_comma);
    }
    const char *settled = read.marks == COMMA ? read.with_comma : read.with_point;
    if (is_doubtful && !s->has_warned) {
        s->has_warned = true;
        if (!doubt_table_line(s->r, s->named_at, s->read, row->line,
                              "%s is read as %s, but could be %s; " ADVICE, cell, settled,
                              read.marks == COMMA ? read.with_point : read.with_comma))
            return false;
    }
    if (read.marks == 0 || strcmp(settled, cell) == 0)
        return true;
    return (row->cells[column] = reader_copy(s->r, text_of(settled))) != NULL;
}

bool settle_numbers(reader *r, source_location named_at, const column_uses *uses, char separator,
                    table *read) {
    settler s = {r, named_at, read, separator, .usual_mark = separator == ';' ? COMMA : POINT};
    unsigned shown[MAX_NAMED];
    for (size_t i = 0; i < read->column_count; i++) {
        column_use use = use_of_column(uses, read->columns[i]);
        /* The marks in door 1.1 and in the position 3,4 show nothing. */
        shown[i] = use == IN_NAME || use == AS_LIST ? 0 : marks_shown(read, i);
        *(use >= AS_NUMBER ? &s.in_numbers : &s.in_others) |= shown[i];
    }
    for (size_t i = 0; i < read->column_count; i++) {
        column_use use = use_of_column(uses, read->columns[i]);
        for (size_t row = 0; use != UNUSED && row < read->rows.count; row++)
            if (!settle_cell(&s, (table_row *)read->rows.items + row, i, use, shown[i]))
                return false;
    }
    return true;
}
