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

typedef struct column_facts {
    unsigned marks; /* The decimal marks that some cell must have. */
    bool is_used, is_name;
    bool has_lone_number;
} column_facts;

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

static column_facts survey_column(const table *read, size_t column, const column_uses *uses) {
    text name = text_of(read->columns[column]);
    column_facts facts = {.is_used = names_find(&uses->all, name) != THRONG_NONE,
                          .is_name = names_find(&uses->in_names, name) != THRONG_NONE};
    const table_row *rows = read->rows.items;
    for (size_t i = 0; i < read->rows.count; i++) {
        const char *cell = rows[i].cells[column];
        unsigned marks = strpbrk(cell, ".,") ? readings_of(cell).marks : 0;
        facts.marks |= marks == EITHER ? 0 : marks;
        facts.has_lone_number |= is_digit(*cell) && !strchr(cell, ',');
    }
    return facts;
}

/* The decimal mark of a cell such as 1.500 or 1,500, or EITHER if nothing tells. */
static unsigned choose_mark(const settler *s, unsigned in_column, bool has_comma) {
    if (in_column)
        return in_column;
    if (s->separator == ',' && !has_comma)
        return s->marks_in_file & COMMA ? EITHER : POINT;
    if (s->separator == ';' && has_comma)
        return s->marks_in_file & POINT ? EITHER : COMMA;
    if (s->marks_in_file)
        return s->marks_in_file;
    return has_comma || s->separator == ';' ? EITHER : POINT;
}

/* Between commas, a quoted "10,200" may also be a position or a list. It is a number only among
 * other numbers, in a file that shows decimal points. */
static bool may_be_list(const settler *s, column_facts facts) {
    return s->separator == ',' && !(facts.has_lone_number && s->marks_in_file == POINT);
}

static bool settle_cell(const settler *s, table_row *row, size_t column, column_facts facts) {
    const char *cell = row->cells[column];
    bool has_comma = strchr(cell, ',');
    if (has_comma && may_be_list(s, facts))
        return true;
    readings read = readings_of(cell);
    if (read.marks == EITHER && strcmp(read.with_point, read.with_comma) != 0) {
        read.marks = choose_mark(s, facts.marks, has_comma);
        if (read.marks == EITHER)
            return refuse_table_line(s->r, s->named_at, s->read, row->line,
                                     "%s could be %s or %s; leave out any mark between "
                                     "thousands, and write a fraction with more or fewer decimals",
                                     cell, read.with_point, read.with_comma);
    }
    const char *settled = read.marks == COMMA ? read.with_comma : read.with_point;
    if (read.marks == 0 || (facts.is_name && !has_comma) || strcmp(settled, cell) == 0)
        return true;
    return (row->cells[column] = reader_copy(s->r, text_of(settled))) != NULL;
}

bool settle_numbers(reader *r, place named_at, const column_uses *uses, char separator,
                    table *read) {
    settler s = {r, named_at, read, separator, 0};
    column_facts facts[MAX_NAMED];
    for (size_t i = 0; i < read->column_count; i++) {
        facts[i] = survey_column(read, i, uses);
        /* The point in door 1.1, or in a column that is never read as a number, shows nothing. */
        s.marks_in_file |=
            facts[i].marks & (facts[i].is_used && !facts[i].is_name ? EITHER : COMMA);
    }
    for (size_t i = 0; i < read->column_count; i++)
        for (size_t row = 0; facts[i].is_used && row < read->rows.count; row++)
            if (!settle_cell(&s, (table_row *)read->rows.items + row, i, facts[i]))
                return false;
    return true;
}
