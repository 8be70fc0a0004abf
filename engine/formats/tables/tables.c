#include "formats/tables/tables.h"

#include "formats/text/unicode.h"
#include "formats/values/values.h"

static bool check_row(reader *r, const node *row) {
    return check_named_values(r, row, "cell", "gate: A1");
}

/* The first row's keys are the columns. */
static bool name_columns(reader *r, const node *first, table *read) {
    string_list columns = {0};
    if (!check_row(r, first))
        return false;
    for (const node *key = first->first; key; key = next_key(key))
        if (!READER_PUSH(r, &columns, string_of(key)))
            return false;
    read->columns = columns.items;
    read->column_count = columns.count;
    return columns.count > 0 || REJECT(r, first->location, "this row is empty; fill it in");
}

static bool add_row(reader *r, const node *written, table *read) {
    const char **cells = reader_allocate(r, read->column_count, sizeof *cells);
    if (!cells || !check_row(r, written))
        return false;
    for (size_t i = 0; i < read->column_count; i++) {
        const node *key = find_key(written, read->columns[i]);
        term cell;
        if (!key)
            return REJECT(r, written->location, "this row lacks '%.*s', which the first row has",
                          QUOTE_STRING(read->columns[i]));
        if (!check_no_hashed_name(r, value_of(key)) || !verbatim_term(r, value_of(key), &cell))
            return false;
        cells[i] = cell.text;
    }
    if (count_keys(written) > read->column_count)
        return REJECT(r, written->location, "this row has a key that the first row lacks");
    return READER_PUSH(r, &read->rows, {cells, written->location.line});
}

static bool read_rows(reader *r, const node *list, table *read) {
    if (list->kind != NODE_LIST || !list->first)
        return REJECT(r, list->location,
                      "a table is the name of a CSV file, or a list of rows such as '- {gate: A1, "
                      "departs: 08:30}'");
    if (!name_columns(r, list->first, read))
        return false;
    for (const node *row = list->first; row; row = row->next)
        if (!add_row(r, row, read))
            return false;
    return true;
}

static bool read_each(reader *r, const node *map, const column_uses *uses) {
    for (const node *key = map->first; key; key = next_key(key), uses++) {
        const node *value = value_of(key);
        table read = {.name = string_of(key), .source = string_of(key)};
        bool ok = value->kind == NODE_TEXT ? read_table_file(r, value, uses, &read)
                                           : read_rows(r, value, &read);
        if (!ok || !READER_PUSH(r, &r->tables, read))
            return false;
    }
    return true;
}

bool read_tables(reader *r, const node *map) {
    if (!check_named_values(r, map, "table", "gates: gates.csv"))
        return false;
    size_t count = count_keys(map);
    column_uses *uses = reader_allocate(r, count, sizeof *uses);
    if (!uses)
        return false;
    bool ok = find_column_uses(r, map, uses) && read_each(r, map, uses);
    for (size_t i = 0; i < count; i++)
        names_release(&uses[i].all, &r->memory);
    return ok;
}

const table *find_table(reader *r, source_location where, text name) {
    if (!compose(r, where, &name))
        return NULL;
    suggestion nearest = {.wanted = name};
    for (size_t i = 0; i < r->tables.count; i++) {
        if (is_word(name, r->tables.items[i].name))
            return &r->tables.items[i];
        suggestion_offer(&nearest, r->tables.items[i].name);
    }
    describe_error(&r->error, THRONG_BAD_INPUT, where, "'tables' has none named '%.*s'%s",
                   QUOTE(name), suggestion_phrase(&nearest));
    return NULL;
}
