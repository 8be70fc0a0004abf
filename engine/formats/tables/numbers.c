/* Numbers in a table's cells, which may have decimal commas, and marks between thousands. */
#include "formats/tables/numbers.h"

#include "formats/values/times.h"

enum { GROUP_DIGITS = 3 };

#define ADVICE                                                                                     \
    "leave out any mark between thousands, and write a fraction with more or fewer decimals"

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

/* A cell with no point or comma has only one reading, so it is parsed only once. */
readings readings_of(const char *cell) {
    readings read;
    read.marks = respell(cell, '.', read.with_point) ? POINT : 0;
    if (strpbrk(cell, ".,") && respell(cell, ',', read.with_comma))
        read.marks |= COMMA;
    return read;
}

/* The decimal marks that some cell of the column must have. */
static unsigned marks_shown(const table *read, size_t column) {
    unsigned shown = 0;
    for (size_t i = 0; i < read->rows.count; i++) {
        const char *cell = read->rows.items[i].cells[column];
        unsigned marks = strpbrk(cell, ".,") ? readings_of(cell).marks : 0;
        shown |= marks == EITHER ? 0 : marks;
    }
    return shown;
}

/* The decimal mark of a cell such as 1.500 whose own column shows none, or EITHER if nothing tells.
 * A column that is not read as numbers may hold dates or lists, so its marks leave a doubt. */
static unsigned choose_mark(const number_rewriter *w, unsigned written, column_use use,
                            bool *is_doubtful) {
    if (written == w->usual_mark) {
        *is_doubtful = !w->in_numbers && w->in_others & ~written;
        return written | w->in_numbers;
    }
    if (use == AS_COUNT)
        return w->usual_mark;
    *is_doubtful = !w->in_numbers && w->in_others == written;
    unsigned shown = w->in_numbers ? w->in_numbers : w->in_others;
    return shown ? shown : EITHER;
}

/* Outside a column of numbers a space or a comma may separate a list, so only a plain decimal comma
 * is rewritten, and only where the separator allows for one. */
static bool stays_as_written(const number_rewriter *w, const char *cell, unsigned marks,
                             column_use use) {
    const char *comma = strchr(cell, ',');
    if (use >= AS_NUMBER)
        return false;
    for (const char *at = cell; (at = strchr(at, ' ')); at++)
        if (is_digit(at[1]) && at > cell && is_digit(at[-1]))
            return true;
    if (!comma)
        return use == IN_NAME;
    return use == AS_LIST || w->separator == ',' || strchr(cell, '.') || strchr(comma + 1, ',') ||
           (w->separator != ';' && group_mark_length(comma, '.') && marks & POINT);
}

bool settle_mark(number_rewriter *w, const char *cell, uint32_t line, column_use use,
                 unsigned in_column, readings *read) {
    if (!is_ambiguous(read))
        return true;
    bool is_doubtful = false;
    unsigned written = strchr(cell, ',') ? COMMA : POINT;
    read->marks = in_column ? in_column : choose_mark(w, written, use, &is_doubtful);
    /* A comma that is no decimal mark may separate a list here. */
    read->marks = use < AS_NUMBER && written == COMMA ? COMMA : read->marks;
    if (read->marks == EITHER)
        return REJECT(w->r, ON_LINE(w->read, line, "%s could be %s or %s; " ADVICE), cell,
                      read->with_point, read->with_comma);
    if (!is_doubtful || w->has_warned)
        return true;
    w->has_warned = true;
    return reader_warn(w->r, ON_LINE(w->read, line, "%s is read as %s, but could be %s; " ADVICE),
                       cell, chosen_reading(read),
                       read->marks == COMMA ? read->with_point : read->with_comma);
}

static bool rewrite_cell(number_rewriter *w, table_row *row, size_t column, column_use use,
                         unsigned in_column) {
    const char *cell = row->cells[column];
    readings read = readings_of(cell);
    if (stays_as_written(w, cell, read.marks, use))
        return true;
    if (!settle_mark(w, cell, row->line, use, in_column, &read))
        return false;
    const char *rewritten = chosen_reading(&read);
    if (read.marks == 0 || strcmp(rewritten, cell) == 0)
        return true;
    return (row->cells[column] = reader_copy(w->r, text_of(rewritten))) != NULL;
}

bool rewrite_numbers(reader *r, const column_uses *uses, char separator, table *read) {
    number_rewriter w = rewriter_for(r, read, separator);
    unsigned shown[MAX_NAMED];
    for (size_t i = 0; i < read->column_count; i++) {
        column_use use = use_of_column(uses, read->columns[i]);
        /* The marks in door 1.1 and in the position 3,4 show nothing. */
        shown[i] = use == IN_NAME || use == AS_LIST ? 0 : marks_shown(read, i);
        *(use >= AS_NUMBER ? &w.in_numbers : &w.in_others) |= shown[i];
    }
    for (size_t i = 0; i < read->column_count; i++) {
        column_use use = use_of_column(uses, read->columns[i]);
        for (size_t row = 0; use != UNUSED && row < read->rows.count; row++)
            if (!rewrite_cell(&w, &read->rows.items[row], i, use, shown[i]))
                return false;
    }
    return true;
}
