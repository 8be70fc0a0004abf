#include "formats/tables/population.h"

#include "formats/tables/csv_stream.h"
#include "formats/tables/population_column.h"
#include "formats/values/values.h"

static bool add_likely_name(reader *r, names *likely, text name) {
    name = text_trim(name);
    scan_while(&name, "-");
    name = text_trim(scan_until(&name, "<=>+"));
    return name.length == 0 || names_add(likely, &r->scratch, name) != THRONG_NONE ||
           reader_out_of_memory(r);
}

/* The scenario is not compiled yet, so the header is found by the facts, attributes and targets
 * that its text shows. `are_names` says that the node lists some. */
static bool gather_likely_names(reader *r, const node *value, bool are_names, names *likely) {
    bool ok = true;
    for (text rest = value->value.text; ok && are_names && value->kind == NODE_TEXT && rest.start;)
        ok = add_likely_name(r, likely, text_split(&rest, ','));
    for (const node *item = value->first; ok && value->kind == NODE_LIST && item; item = item->next)
        ok = gather_likely_names(r, item, are_names, likely);
    for (const node *key = value->first; ok && value->kind == NODE_MAP && key; key = next_key(key))
        ok = gather_likely_names(
            r, value_of(key),
            is_listed(key->value.text,
                      are_names ? "name" : "facts attributes targets needs while gives"),
            likely);
    return ok;
}

static bool open_population(reader *r, csv_stream *stream, const char *path, table *read) {
    column_uses uses = {0};
    const node own_columns = {NODE_TEXT, .value.text = text_of("kind,goal,speed,arrives")};
    bool ok = gather_likely_names(r, &own_columns, true, &uses.all) &&
              gather_likely_names(r, r->root, false, &uses.all) &&
              csv_stream_open(stream, r, path, &uses, read);
    names_release(&uses.all, &r->memory);
    return ok;
}

/* An area's name may be a number, so targets are known by the scenario's list of them. */
static cell_content content_of(const char *name, const term_list *targets) {
    FOR_EACH(target, *targets)
        if (same_word(name, target->text))
            return HOLDS_NAMES;
    return is_listed(text_of(name), "kind goal") ? HOLDS_NAMES
           : same_word(name, "arrives")          ? HOLDS_TIMES
                                                 : NOT_YET_KNOWN;
}

static bool start_columns(reader *r, const table *read, population_file *file) {
    const node *listed = find_value(r->root, "targets");
    term_list targets = {0};
    file->columns = reader_allocate(r, read->column_count, sizeof *file->columns);
    if (!file->columns || (listed && !collect_tags(r, listed, &targets)))
        return false;
    file->column_count = read->column_count;
    for (size_t i = 0; i < file->column_count; i++) {
        cell_content content = content_of(read->columns[i], &targets);
        file->columns[i] = (population_column){read->columns[i], content,
                                               .cells.is_exact = content == HOLDS_TIMES};
    }
    return true;
}

/* A column with no name, such as the index that pandas and R write, is passed over. */
static bool read_all_rows(csv_stream *stream, number_rewriter *rewriter, population_file *file,
                          size_t *rows) {
    reader *r = stream->r;
    csv_cell cells[MAX_NAMED];
    for (uint32_t line, last_line = 0; csv_stream_next(stream, cells, &line); last_line = line) {
        if (line == 0)
            return *rows > 0 || refuse_no_rows(r, stream->read);
        if (*rows == THRONG_MAX_AGENTS)
            return REJECT(r, ON_LINE(stream->read, line, "this passes the limit of %d rows"),
                          THRONG_MAX_AGENTS);
        if ((*rows == 0 || line != last_line + 1) &&
            !VECTOR_PUSH(&r->memory, &file->lines, (throng_row_line){(uint32_t)*rows, line}))
            return reader_out_of_memory(r);
        for (size_t i = 0; i < file->column_count; i++)
            if (*file->columns[i].name &&
                !add_population_cell(rewriter, &file->columns[i], cells[i], line))
                return false;
        ++*rows;
    }
    return false;
}

static bool read_columns(csv_stream *stream, population_file *file, throng_population *population) {
    number_rewriter rewriter = rewriter_for(stream->r, stream->read, stream->cursor.separator);
    throng_population_column *columns =
        reader_allocate(stream->r, file->column_count, sizeof *columns);
    *population = (throng_population){
        .columns = columns, .file = stream->read->source, .header_line = stream->header_line};
    if (!columns || !read_all_rows(stream, &rewriter, file, &population->rows))
        return false;
    population->lines = file->lines.items;
    population->line_count = file->lines.count;
    FOR_ARRAY(column, file->columns, file->column_count)
        if (*column->name &&
            !finish_population_column(&rewriter, column, &columns[population->column_count++]))
            return false;
    return true;
}

bool read_population_file(reader *r, const node *value, population_file *file,
                          throng_population *population) {
    ASSERT(r->in_scratch, "labels last only as long as their entry is being read");
    term name;
    const char *path;
    if (!locate_named_file(r, value, &name, &path))
        return false;
    table read = {.source = name.text, .named_at = name.location};
    csv_stream stream = {0};
    bool ok = open_population(r, &stream, path, &read) && start_columns(r, &read, file) &&
              read_columns(&stream, file, population);
    csv_stream_close(&stream);
    return ok && reader_mark(r, name.text, name.location);
}

void release_population_file(reader *r, population_file *file) {
    FOR_ARRAY(column, file->columns, file->column_count)
        release_population_column(&r->memory, column);
    memory_release(&r->memory, file->lines.items);
}
