#include "formats/values/items.h"

#include "formats/tables/tables.h"
#include "formats/text/ranges.h"
#include "formats/text/unicode.h"
#include "formats/values/values.h"

/* The comma-separated pieces of a "for" that are still to be read. */
typedef struct clauses {
    const span *at, *end;
} clauses;

/* Splits "p in 1..12" into the variable and its first value. */
static bool starts_variable(span piece, span *variable, span *value) {
    *variable = *value = piece;
    variable->text = scan_word(&value->text);
    return is_word(scan_word(&value->text), "in") && value->text.length > 0;
}

/* Left alone, "1-12" and "1 to 12" would each be one odd value, and so would "[north". */
static bool is_mistyped_range(const char *value) {
    size_t digits = strspn(value, DIGITS);
    const char *rest = value + digits;
    return strpbrk(value, "[]{}") ||
           (digits > 0 && ((rest[0] == '-' && is_digit(rest[1])) || starts_with(rest, " to ")));
}

bool starts_rows(text clause, text *name, text *row) {
    *name = clause;
    text first = scan_word(name), rest = *name;
    *row = (text){rest.start, 0};
    if (is_word(first, "rows"))
        return is_word(scan_word(name), "of") && name->length > 0;
    if (!is_word(first, "row") || is_word(scan_word(&rest), "in"))
        return false;
    while (rest.length > 0) {
        text before = {row->start, (size_t)(rest.start - row->start)};
        if (is_word(scan_word(&rest), "of") && rest.length > 0) {
            *row = text_trim(before);
            *name = rest;
        }
    }
    return row->length > 0;
}

/* Among a variable's values, "row 1 of stalls" is one more unless there is such a table. */
static bool starts_clause(const reader *r, span piece) {
    span variable, value;
    text name, row;
    if (!starts_rows(piece.text, &name, &row))
        return starts_variable(piece, &variable, &value);
    bool has_table = false;
    FOR_EACH(each, r->tables)
        has_table |= is_word(name, each->name);
    return has_table || row.length == 0;
}

static bool add_value(reader *r, term value, term_list *values) {
    if (!*value.text || is_mistyped_range(value.text))
        return REJECT(r, value.location,
                      "'for' cannot use '%.*s'; write 'p in 1..12' or 'p in north, south'",
                      QUOTE_STRING(value.text));
    if (strstr(value.text, ".."))
        return expand_range(r, value, THRONG_MAX_DEFINITIONS, values);
    return READER_PUSH(r, values, value);
}

/* A parameter or a cell may itself hold several values. */
static bool add_values(reader *r, span piece, term_list *values) {
    term filled;
    if (!reader_spend_span(r, piece) || !check_piece(r, piece) ||
        !expand_verbatim(r, piece, &filled))
        return false;
    const char *end = strstr(filled.text, "..");
    if (end && has_dots(piece.text) && strchr(end, ','))
        return REJECT(r, filled.location, "'%.*s' is not a range; write nothing between thousands",
                      QUOTE_STRING(filled.text));
    for (text rest = text_of(filled.text); rest.start;) {
        term value = {.text = reader_copy(r, text_trim(text_split(&rest, ','))),
                      .location = filled.location};
        if (!value.text || !add_value(r, value, values))
            return false;
    }
    return true;
}

/* Takes "p in" and its values off `rest`, as a table of one column. */
static bool list_values(reader *r, clauses *rest, table *listed) {
    span variable, value;
    term_list values = {0};
    if (!starts_variable(*rest->at, &variable, &value))
        return REJECT(r, rest->at->written.location,
                      "write 'for' as 'p in 1..12', 'p in north, south' or 'rows of gates'");
    const char **name = reader_allocate(r, 1, sizeof *name);
    if (!name || !compose(r, variable.written.location, &variable.text))
        return false;
    *name = reader_copy(r, variable.text);
    bool ok = *name && check_variable_name(r, variable.written.location, *name) &&
              add_values(r, value, &values);
    for (rest->at++; ok && rest->at < rest->end && !starts_clause(r, *rest->at); rest->at++)
        ok = add_values(r, *rest->at, &values);
    *listed = (table){.columns = name, .column_count = 1};
    for (size_t i = 0; ok && i < values.count; i++)
        ok = READER_PUSH(r, &listed->rows, {.cells = &values.items[i].text});
    return ok;
}

/* Leaves in `rows` only the one whose `name` is the one that is written. */
static bool pick_row(reader *r, span written, const table *whole, row_list *rows) {
    source_location where = written.written.location;
    size_t column = 0;
    while (column < whole->column_count && !same_word(whole->columns[column], "name"))
        column++;
    if (column == whole->column_count)
        return REJECT(r, where, "a row is picked by its 'name', and %s has no such column",
                      whole->source);
    term filled;
    if (!expand_verbatim(r, written, &filled))
        return false;
    suggestion nearest = {.wanted = text_of(filled.text)};
    if (!normalise(r, where, &nearest.wanted))
        return false;
    const table_row *picked = NULL;
    FOR_EACH(row, whole->rows) {
        text name = text_of(row->cells[column]);
        if (!reader_spend_bytes(r, where, name.length + 1) || !normalise(r, where, &name))
            return false;
        if (text_same(name, nearest.wanted) && picked)
            return REJECT(r, where, "%s has two rows named '%.*s'", whole->source, QUOTE(name));
        picked = text_same(name, nearest.wanted) ? row : picked;
    }
    if (picked) {
        *rows = (row_list){(table_row *)picked, 1, 1};
        return true;
    }
    FOR_EACH(row, whole->rows)
        suggestion_offer(&nearest, row->cells[column] ? row->cells[column] : "");
    return REJECT(r, where, "%s has no row named '%.*s'%s", whole->source, QUOTE(nearest.wanted),
                  suggestion_phrase(&nearest));
}

/* Takes one clause off `rest`: its variables go in `bound`, and their values in `rows`. */
static bool read_clause(reader *r, clauses *rest, binding *bound, row_list *rows) {
    source_location where = rest->at->written.location;
    table listed;
    const table *values = &listed;
    text name;
    span row = *rest->at;
    bool is_of_table = starts_rows(rest->at->text, &name, &row.text);
    if (is_of_table) {
        values = find_table(r, where, name);
        rest->at++;
    } else if (!list_values(r, rest, &listed)) {
        return false;
    }
    if (!values)
        return false;
    *rows = values->rows;
    if (is_of_table && row.text.length > 0 && !pick_row(r, row, values, rows))
        return false;
    *bound = (binding){.variables = values->columns,
                       .count = values->column_count,
                       .location = where,
                       .table = values->source,
                       .repeats = rows->count * (r->scope ? r->scope->repeats : 1)};
    return nest_binding(r, bound) && check_repeats(r, where, rows->count, THRONG_MAX_DEFINITIONS);
}

static bool add_item(reader *r, const node *written, item_list *items) {
    return reader_spend_value(r, written->location) && READER_PUSH(r, items, {written, r->scope});
}

/* A later variable's values may use an earlier one, so they are read afresh for each. */
static bool repeat_item(reader *r, const node *written, clauses rest, item_list *items) {
    if (rest.at == rest.end)
        return add_item(r, written, items);
    binding variables;
    row_list rows;
    if (!read_clause(r, &rest, &variables, &rows))
        return blame_row(r, r->scope);
    binding *bindings = reader_allocate(r, rows.count, sizeof *bindings);
    bool ok = bindings;
    for (size_t i = 0; ok && i < rows.count; i++) {
        bindings[i] = variables;
        bindings[i].values = rows.items[i].cells;
        bindings[i].row_line = rows.items[i].line;
        r->scope = &bindings[i];
        ok = repeat_item(r, written, rest, items);
    }
    r->scope = variables.outer;
    return ok;
}

static bool add_repeats(reader *r, const node *written, item_list *items) {
    if (written->kind == NODE_NOTHING)
        return check_no_hashed_name(r, written) &&
               REJECT(r, written->location, "an item is empty; fill it in or remove it");
    const node *key = written->kind == NODE_MAP ? find_key(written, "for") : NULL;
    if (!key)
        return add_item(r, written, items);
    span_list pieces = {0};
    if (value_of(key)->kind != NODE_NOTHING && !split_value(r, value_of(key), ',', &pieces))
        return false;
    if (pieces.count == 0)
        return REJECT(r, key->location, "'for' has no value; write 'for: p in 1..12' or remove it");
    return repeat_item(r, written, (clauses){pieces.items, pieces.items + pieces.count}, items);
}

bool collect_items(reader *r, const node *list, item_list *items) {
    if (list->kind != NODE_LIST)
        return REJECT(r, list->location,
                      "expected a list here; start each item on a new line with '- '");
    for (const node *written = list->first; written; written = written->next)
        if (!add_repeats(r, written, items))
            return false;
    return true;
}

static bool refuse_unused(reader *r, const binding *unused) {
    if (unused->table)
        return REJECT(r, unused->location,
                      "nothing in this item uses a column of %s, so its repeats are all alike",
                      unused->table);
    return REJECT(r, unused->location,
                  "nothing in this item uses <%s>, so its repeats are all alike; write <%s> where "
                  "they differ",
                  unused->variables[0], unused->variables[0]);
}

bool read_item(reader *r, const item *repeat, const form *form, void *definition) {
    binding *outer = r->scope;
    r->scope = repeat->scope;
    bool ok = read_form(r, repeat->written, form, definition) || blame_row(r, repeat->scope);
    r->scope = outer;
    for (const binding *own = repeat->scope; ok && own != outer; own = own->outer)
        if (!own->used)
            return refuse_unused(r, own);
    return ok;
}

bool define_items(reader *r, const node *list, definer *define) {
    item_list items = {0};
    bool ok = collect_items(r, list, &items);
    for (size_t i = 0; ok && i < items.count; i++) {
        const item *repeat = &items.items[i];
        reader_begin_scratch(r);
        ok = (reader_mark(r, NULL, repeat->written->location) && define(r, repeat)) ||
             blame_row(r, repeat->scope);
        reader_end_scratch(r);
    }
    return ok;
}

bool read_items(reader *r, const node *list, const form *form, const void *defaults,
                size_t item_size, void *target) {
    item_list items = {0};
    char *all = collect_items(r, list, &items) ? reader_allocate(r, items.count, item_size) : NULL;
    bool ok = all;
    for (size_t i = 0; ok && i < items.count; i++)
        ok = read_item(r, &items.items[i], form, memcpy(all + i * item_size, defaults, item_size));
    store_list(target, all, items.count);
    return ok;
}
