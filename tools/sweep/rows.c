#include "rows.h"

#include "common/csv.h"
#include "fingerprint.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

/* Letters in front keep a spreadsheet from taking an id for a number. */
#define ID_PREFIX "run-"
enum { ID_DIGITS = 16, ID_LENGTH = sizeof ID_PREFIX - 1 + ID_DIGITS };

static bool is_own_column(const study *asked, const char *name) {
    return json_object_get(asked->paths, name) || strcmp(name, "seed") == 0 ||
           strcmp(name, "stopped") == 0 || strcmp(name, "digest") == 0 || strcmp(name, "id") == 0;
}

static void put_header(output_file *file, const study *asked) {
    put_text(file, CSV_MARK "seed");
    for (size_t i = 0; i < asked->grid.axis_count; i++) {
        const char *name = asked->grid.axes[i].name;
        char renamed[64];
        snprintf(renamed, sizeof renamed, "set.%s", name);
        put_text_cell(file, is_own_column(asked, name) ? renamed : name);
    }
    for (size_t i = 0; i < asked->column_count; i++)
        put_text_cell(file, asked->columns[i].name);
    put_text(file, ",stopped,digest,id\n");
}

char *header_of(const study *asked) {
    char *text = NULL;
    size_t size;
    output_file *file = calloc(1, sizeof *file);
    bool made = file && (file->stream = open_memstream(&text, &size));
    if (made) {
        file->path = "the header";
        put_header(file, asked);
        made = close_output(file) == EXIT_DONE;
    }
    free(file);
    if (made)
        return text;
    free(text);
    return NULL;
}

void put_row(output_file *file, const study *asked, const outcome *result) {
    const grid *grid = &asked->grid;
    put_number(file, seed_of(grid, result->run));
    for (size_t i = 0; i < grid->axis_count; i++)
        put_value_cell(file, value_at(&grid->axes[i], point_of(grid, result->run)));
    for (size_t i = 0; i < asked->column_count; i++)
        put_real_cell(file, result->values[i]);
    put_text_cell(file, endings[result->ending].word);
    char ending[64];
    snprintf(ending, sizeof ending, ",%016" PRIx64 "," ID_PREFIX "%016" PRIx64 "\n", result->digest,
             id_of_run(asked, result->run));
    put_text(file, ending);
}

typedef void cell_reader(const char *cell, void *context);

/* Copies the cell at the start of `line` without its quotes, and returns what follows it. */
static const char *take_cell(const char *line, char *cell) {
    bool is_quoted = false;
    char *end = cell;
    for (line += strspn(line, " \t"); *line && (is_quoted || !strchr(",\r\n", *line)); line++) {
        bool is_doubled = is_quoted && line[0] == '"' && line[1] == '"';
        if (*line != '"' || is_doubled)
            *end++ = *line;
        else
            is_quoted = !is_quoted;
        line += is_doubled;
    }
    while (end > cell && end[-1] == ' ')
        end--;
    *end = '\0';
    return line;
}

static bool read_cells(const char *line, cell_reader *read, void *context) {
    char *cell = malloc(strlen(line) + 1);
    if (!cell)
        return false;
    if (strncmp(line, CSV_MARK, strlen(CSV_MARK)) == 0)
        line += strlen(CSV_MARK);
    for (bool has_more = true; has_more; line += has_more) {
        line = take_cell(line, cell);
        read(cell, context);
        has_more = *line == ',';
    }
    free(cell);
    return line[strspn(line, "\r\n")] == '\0';
}

static void hash_cell(const char *cell, void *hash) {
    *(uint64_t *)hash = hash_text(*(uint64_t *)hash, cell);
}

bool have_same_cells(const char *line, const char *other) {
    uint64_t hash = 0, other_hash = 0;
    return read_cells(line, hash_cell, &hash) && read_cells(other, hash_cell, &other_hash) &&
           hash == other_hash;
}

typedef struct row_reader {
    size_t column, first_result, column_count;
    double *values;
    run_ending ending;
    uint64_t id;
    bool has_id, is_damaged;
} row_reader;

static void read_cell(const char *cell, void *context) {
    row_reader *row = context;
    size_t column = row->column++, ending_column = row->first_result + row->column_count;
    size_t digest_column = ending_column + 1;
    char *end = NULL;
    if (column >= row->first_result && column < ending_column) {
        double value = cell[0] ? strtod(cell, &end) : NAN;
        row->values[column - row->first_result] = value;
        row->is_damaged |= cell[0] && (*end != '\0' || !isfinite(value));
    } else if (column == ending_column) {
        for (int ending = 0; ending < RUN_ENDING_COUNT; ending++)
            if (strcmp(cell, endings[ending].word) == 0)
                row->ending = (run_ending)ending;
        row->is_damaged |= row->ending == RUN_GOING;
    } else if (column == digest_column + 1 && strlen(cell) >= ID_LENGTH) {
        row->id = strtoull(cell + strlen(ID_PREFIX), &end, 16);
        row->has_id = true;
        row->is_damaged |= *end != '\0';
    } else {
        row->is_damaged |= column > digest_column + 1;
    }
}

row_kind read_row(const study *asked, const char *line, uint64_t *id, double *values,
                  run_ending *ending) {
    if (line[strspn(line, ", \t\r\n")] == '\0')
        return ROW_BLANK;
    row_reader row = {.first_result = 1 + asked->grid.axis_count,
                      .column_count = asked->column_count,
                      .values = values};
    if (!read_cells(line, read_cell, &row))
        return ROW_DAMAGED;
    *id = row.id;
    *ending = row.ending;
    if (!row.has_id)
        return line[0] >= '0' && line[0] <= '9' ? ROW_SHORT : ROW_DAMAGED;
    return row.is_damaged ? ROW_DAMAGED : ROW_WHOLE;
}
