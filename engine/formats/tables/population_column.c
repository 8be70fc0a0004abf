#include "formats/tables/population_column.h"

#include "base/bits.h"
#include "base/decimal.h"
#include "formats/text/quantity.h"
#include "formats/text/unicode.h"
#include "formats/values/times.h"

enum {
    MOST_REMEMBERED = 1 << 17, /* More than the seconds of a day. */
    CHECKED_TIMES = 1000,      /* So many times, and the latest, show whether they are seconds. */
    EXACT_DIGITS = 19
};

/* The quick way, for digits with at most one mark. It leaves all else to readings_of. */
static bool parse_plain_number(text cell, cell_number *number) {
    static const double scales[EXACT_DIGITS] = {1,    1e1,  1e2,  1e3,  1e4,  1e5,  1e6,
                                                1e7,  1e8,  1e9,  1e10, 1e11, 1e12, 1e13,
                                                1e14, 1e15, 1e16, 1e17, 1e18};
    bool is_negative = cell.start[0] == '-';
    text rest = text_after(cell, is_negative);
    size_t mark = rest.length;
    uint64_t digits = 0;
    for (size_t i = 0; i < rest.length && i < EXACT_DIGITS; i++) {
        if (is_digit(rest.start[i]))
            digits = digits * 10 + (uint64_t)(rest.start[i] - '0');
        else if (mark == rest.length && (rest.start[i] == '.' || rest.start[i] == ','))
            mark = i;
        else
            return false;
    }
    size_t decimals = mark < rest.length ? rest.length - mark - 1 : 0;
    if (rest.length > EXACT_DIGITS || mark == 0 || mark + 1 == rest.length ||
        (mark > 1 && rest.start[0] == '0'))
        return false;
    uint8_t written = mark == rest.length ? 0 : rest.start[mark] == ',' ? COMMA : POINT;
    bool may_be_thousands = decimals == 3 && mark <= 3 && rest.start[0] != '0';
    *number = (cell_number){(is_negative ? -(double)digits : (double)digits) / scales[decimals],
                            may_be_thousands ? 0 : written, may_be_thousands ? written : 0};
    return true;
}

static bool parse_flag(text cell, double *value) {
    *value = is_listed(cell, "true yes on");
    return *value == 1 || is_listed(cell, "false no off");
}

/* Restates the reader's error as one about a line of the file. */
static bool blame_line(const number_rewriter *file, uint32_t line) {
    const throng_error cause = file->r->error;
    return cause.status != THRONG_NO_MEMORY &&
           REJECT(file->r, ON_LINE(file->read, line, "%s"), cause.message);
}

/* Leaves NaN for what is no number, unless the column must have times. */
static bool parse_slowly(number_rewriter *file, const population_column *column, char *cell,
                         uint32_t line, cell_number *number) {
    readings read = readings_of(cell);
    *number = (cell_number){0};
    if (is_ambiguous(&read))
        read.marks = number->ambiguous_mark = strchr(cell, ',') ? COMMA : POINT;
    else if (read.marks != EITHER && strpbrk(cell, ".,"))
        number->shown_mark = (uint8_t)read.marks;
    const char *plain = read.marks ? chosen_reading(&read) : cell;
    if (column->content != HOLDS_TIMES) {
        if (!parse_number(text_of(plain), &number->value) &&
            !parse_flag(text_of(plain), &number->value))
            number->value = NAN;
        return true;
    }
    if (column->parsed.count >= CHECKED_TIMES && parse_number(text_of(plain), &number->value))
        return true;
    term written = {.text = plain, .location = file->read->named_at};
    size_t noted = file->r->bare_times.count;
    return term_to_moment(file->r, written, &number->value)
               ? locate_bare_times(file->r, noted, file->read->source, line)
               : blame_line(file, line);
}

/* Copies the cell without its quotes, and with plain spaces. */
static bool copy_cell(number_rewriter *file, csv_cell cell, uint32_t line,
                      char room[THRONG_MAX_NAME_BYTES + 1], char **copy) {
    if (cell.content.length > THRONG_MAX_NAME_BYTES)
        return REJECT(file->r, ON_LINE(file->read, line, "a cell may take at most %d bytes"),
                      THRONG_MAX_NAME_BYTES);
    csv_unquote(cell, room);
    if (!is_utf8(text_of(room)))
        return refuse_encoding(file->r, file->read, line);
    make_spaces_plain(room);
    text trimmed = text_trim(text_of(room));
    *copy = room + (trimmed.start - room);
    (*copy)[trimmed.length] = '\0';
    return true;
}

/* The cell is remembered as it was written. Its label is cleaned when the column is finished. */
static bool add_label(number_rewriter *file, population_column *column, csv_cell cell,
                      uint32_t line, cell_number *number) {
    reader *r = file->r;
    if (column->texts.spellings.count == THRONG_MAX_DEFINITIONS)
        return REJECT(r,
                      ON_LINE(file->read, line, "the column '%.*s' passes the limit of %d names"),
                      QUOTE_STRING(column->name), THRONG_MAX_DEFINITIONS);
    uint32_t label = names_add(&column->texts, &r->scratch, cell.content);
    *number = (cell_number){.value = label};
    return label != THRONG_NONE || reader_out_of_memory(r);
}

static bool remember_number(reader *r, population_column *column, text cell, cell_number number) {
    return column->parsed.count == MOST_REMEMBERED ||
           (VECTOR_PUSH(&r->memory, &column->parsed, number) &&
            names_add(&column->texts, &r->scratch, cell) != THRONG_NONE) ||
           reader_out_of_memory(r);
}

static bool read_new_text(number_rewriter *file, population_column *column, csv_cell cell,
                          uint32_t line, cell_number *number) {
    char room[THRONG_MAX_NAME_BYTES + 1], *copy = room;
    if (!copy_cell(file, cell, line, room, &copy))
        return false;
    /* R and NumPy write a missing number so. A name may really be NA. */
    if (!*copy || (column->content != HOLDS_NAMES && is_listed(text_of(copy), "NA NaN")))
        return true;
    if (column->content != HOLDS_NAMES && !parse_slowly(file, column, copy, line, number))
        return false;
    if (column->content == NOT_YET_KNOWN)
        column->content = isnan(number->value) ? HOLDS_NAMES : HOLDS_NUMBERS;
    if (column->content == HOLDS_NAMES)
        return add_label(file, column, cell, line, number);
    if (isnan(number->value))
        return REJECT(
            file->r,
            ON_LINE(file->read, line, "'%.*s' must be a number, true, false or empty, not '%.*s'"),
            QUOTE_STRING(column->name), QUOTE_STRING(copy));
    return remember_number(file->r, column, cell.content, *number);
}

static bool read_cell(number_rewriter *file, population_column *column, csv_cell cell,
                      uint32_t line, cell_number *number) {
    *number = (cell_number){.value = NAN};
    if (cell.content.length == 0)
        return true;
    bool may_be_quick = column->content == HOLDS_NUMBERS ||
                        (column->content == HOLDS_TIMES && column->parsed.count >= CHECKED_TIMES);
    if (may_be_quick && parse_plain_number(cell.content, number)) {
        column->latest_line = number->value > column->latest_bare_time ? line : column->latest_line;
        column->latest_bare_time = MAX(column->latest_bare_time, number->value);
        return true;
    }
    uint32_t known = names_find(&column->texts, cell.content);
    if (known == THRONG_NONE)
        return read_new_text(file, column, cell, line, number);
    *number = column->content == HOLDS_NAMES ? (cell_number){.value = known}
                                             : column->parsed.items[known];
    return true;
}

static bool note_ambiguous(memory *memory, ambiguous_cells *cells, text cell, size_t row,
                           uint32_t line) {
    if (cells->line == 0) {
        cells->line = line;
        text_print(cells->first, sizeof cells->first, "%.*s", QUOTE(cell));
        make_spaces_plain(cells->first);
    }
    while (cells->rows.count <= row / 64)
        if (!VECTOR_PUSH(memory, &cells->rows, 0))
            return false;
    bit_set(cells->rows.items, row);
    return true;
}

bool add_population_cell(number_rewriter *file, population_column *column, csv_cell cell,
                         uint32_t line) {
    cell_number number;
    if (!read_cell(file, column, cell, line, &number))
        return false;
    memory *memory = &file->r->memory;
    size_t row = column->cells.count;
    column->shown_marks |= number.shown_mark;
    file->in_numbers |= number.shown_mark;
    return ((!number.ambiguous_mark ||
             note_ambiguous(memory, &column->ambiguous[number.ambiguous_mark - 1], cell.content,
                            row, line)) &&
            pack_cell(&column->cells, memory, row, number.value)) ||
           reader_out_of_memory(file->r);
}

static bool settle_ambiguous(number_rewriter *file, population_column *column, unsigned mark) {
    const ambiguous_cells *cells = &column->ambiguous[mark - 1];
    if (cells->line == 0)
        return true;
    readings read = readings_of(text_trim(text_of(cells->first)).start);
    if (!settle_mark(file, cells->first, cells->line, AS_NUMBER, column->shown_marks, &read))
        return false;
    for (size_t word = 0; read.marks != mark && word < cells->rows.count; word++)
        FOR_BITS(row, word * 64, cells->rows.items[word])
            if (!pack_cell(&column->cells, &file->r->memory, row,
                           round(unpack_cell(&column->cells, row) * 1000)))
                return reader_out_of_memory(file->r);
    return true;
}

static bool list_labels(reader *r, source_location where, const names *texts,
                        throng_population_column *finished) {
    const char **labels = reader_allocate(r, texts->spellings.count, sizeof *labels);
    finished->labels = labels;
    finished->label_count = texts->spellings.count;
    for (size_t i = 0; labels && i < finished->label_count; i++) {
        text label = texts->spellings.items[i];
        csv_unquote((csv_cell){label, .is_quoted = strstr(label.start, "\"\"")},
                    (char *)label.start);
        label = text_of(label.start);
        if (!normalise(r, where, &label))
            return false;
        labels[i] = label.start;
    }
    return labels;
}

bool finish_population_column(number_rewriter *file, population_column *column,
                              throng_population_column *finished) {
    source_location where = file->read->named_at;
    if (!settle_ambiguous(file, column, POINT) || !settle_ambiguous(file, column, COMMA))
        return false;
    *finished =
        (throng_population_column){column->name, column->cells.type, .cells = column->cells.items};
    if (column->content != HOLDS_TIMES)
        return column->content != HOLDS_NAMES ||
               list_labels(file->r, where, &column->texts, finished);
    char latest[QUANTITY_BYTES];
    format_quantity((quantity){PLAIN_NUMBER, .value = column->latest_bare_time}, 0, latest);
    size_t noted = file->r->bare_times.count;
    return note_bare_time(file->r, (time_series){where, false}, where, text_of(latest)) &&
           locate_bare_times(file->r, noted, file->read->source, column->latest_line);
}

void release_population_column(memory *memory, population_column *column) {
    names_release(&column->texts, memory);
    RELEASE_ALL(memory, column->cells.items, column->parsed.items, column->ambiguous[0].rows.items,
                column->ambiguous[1].rows.items);
}
