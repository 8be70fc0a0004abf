#include "formats/items.h"

#include "formats/tags.h"

#include <string.h>

/* The comma-separated pieces of a "for" that are still to be read. */
typedef struct clauses {
    const span *at, *end;
} clauses;

static text take_word(text *rest) {
    text word = {rest->start, 0};
    while (word.length < rest->length && !is_blank(word.start[word.length]))
        word.length++;
    *rest = text_trim(text_after(*rest, word.length));
    return word;
}

/* Splits "p in 1..12" into the variable and its first value. */
static bool starts_variable(span piece, span *variable, span *value) {
    *variable = *value = piece;
    variable->text = take_word(&value->text);
    return is_word(take_word(&value->text), "in") && value->text.length > 0;
}

/* Left alone, "1-12" and "1 to 12" would each be one odd value, and so would "[north". */
static bool is_mistyped_range(const char *value) {
    size_t digits = strspn(value, "0123456789");
    const char *rest = value + digits;
    return strpbrk(value, "[]{}") ||
           (digits > 0 && ((rest[0] == '-' && is_digit(rest[1])) || starts_with(rest, " to ")));
}

static bool add_values(reader *r, span piece, pile *values) {
    term value;
    if (!reader_spend_span(r, piece) || !check_piece(r, piece) ||
        !expand_variables(r, piece, &value))
        return false;
    if (is_mistyped_range(value.text))
        return REJECT(r, value.place,
                      "'for' cannot use '%.*s'; write 'p in 1..12' or 'p in north, south'",
                      QUOTE_STRING(value.text));
    if (strstr(value.text, ".."))
        return expand_range(r, value, THRONG_MAX_DEFINITIONS, values);
    return add_term(r, values, value);
}

static bool name_variable(reader *r, span variable, binding *bound) {
    bound->place = variable.written.place;
    bound->variable = reader_copy(r, variable.text);
    if (!bound->variable)
        return false;
    if (variable.text.length > THRONG_MAX_NAME_BYTES || strpbrk(bound->variable, "<>+-.&="))
        return REJECT(r, bound->place,
                      "name a variable with one short word, as in 'for: p in 1..12'");
    for (const binding *outer = r->scope; outer; outer = outer->outer)
        if (same_word(outer->variable, bound->variable))
            return REJECT(r, bound->place,
                          "<%s> is a variable already, from line %u; rename one of them",
                          bound->variable, (unsigned)outer->place.line);
    bound->outer = r->scope;
    bound->depth = r->scope ? r->scope->depth + 1 : 1;
    return bound->depth <= MAX_VARIABLES ||
           REJECT(r, bound->place, "this passes the limit of %d variables at once", MAX_VARIABLES);
}

/* Takes one variable and its values off `rest`. */
static bool read_clause(reader *r, clauses *rest, binding *bound, pile *values) {
    span variable;
    span value;
    if (!starts_variable(*rest->at, &variable, &value))
        return REJECT(r, rest->at->written.place,
                      "write 'for' as 'p in 1..12' or 'p in north, south'");
    if (!name_variable(r, variable, bound) || !add_values(r, value, values))
        return false;
    for (rest->at++; rest->at < rest->end && !starts_variable(*rest->at, &variable, &value);
         rest->at++)
        if (!add_values(r, *rest->at, values))
            return false;
    bound->repeats = values->count * (r->scope ? r->scope->repeats : 1);
    return check_repeats(r, bound->place, values->count, THRONG_MAX_DEFINITIONS);
}

static bool add_item(reader *r, const node *written, pile *items) {
    item added = {written, r->scope};
    return reader_spend_value(r, written->place) && pile_add(r, items, &added, 1, sizeof added);
}

/* A later variable's values may use an earlier one, so they are read afresh for each. */
static bool repeat_item(reader *r, const node *written, clauses rest, pile *items) {
    if (rest.at == rest.end)
        return add_item(r, written, items);
    binding variable = {0};
    pile values = {0};
    if (!read_clause(r, &rest, &variable, &values))
        return false;
    binding *bindings = reader_allocate(r, values.count, sizeof *bindings);
    bool ok = bindings;
    for (size_t i = 0; ok && i < values.count; i++) {
        bindings[i] = variable;
        bindings[i].value = ((const term *)values.items)[i].text;
        r->scope = &bindings[i];
        ok = repeat_item(r, written, rest, items);
    }
    r->scope = variable.outer;
    return ok;
}

static bool add_repeats(reader *r, const node *written, pile *items) {
    if (written->kind == NODE_NOTHING)
        return check_no_hashed_name(r, written) &&
               REJECT(r, written->place, "an item is empty; fill it in or remove it");
    const node *key = written->kind == NODE_MAP ? find_key(written, "for") : NULL;
    if (!key)
        return add_item(r, written, items);
    pile pieces = {0};
    if (value_of(key)->kind != NODE_NOTHING && !split_value(r, value_of(key), ',', &pieces))
        return false;
    if (pieces.count == 0)
        return REJECT(r, key->place, "'for' has no value; write 'for: p in 1..12' or remove it");
    const span *first = pieces.items;
    return repeat_item(r, written, (clauses){first, first + pieces.count}, items);
}

bool collect_items(reader *r, const node *list, pile *items) {
    if (list->kind != NODE_LIST)
        return REJECT(r, list->place,
                      "expected a list here; start each item on a new line with '- '");
    for (const node *written = list->first; written; written = written->next)
        if (!add_repeats(r, written, items))
            return false;
    return true;
}

bool read_item(reader *r, const item *repeat, const form *shape, void *definition) {
    binding *outer = r->scope;
    r->scope = repeat->scope;
    bool ok = read_form(r, repeat->written, shape, definition);
    r->scope = outer;
    for (const binding *own = repeat->scope; ok && own != outer; own = own->outer)
        if (!own->used)
            return REJECT(r, own->place,
                          "nothing in this item uses <%s>, so its repeats are all alike; write "
                          "<%s> where they differ",
                          own->variable, own->variable);
    return ok;
}

bool define_items(reader *r, const node *list, definer *define) {
    pile items = {0};
    bool ok = collect_items(r, list, &items);
    for (size_t i = 0; ok && i < items.count; i++) {
        const item *repeat = (const item *)items.items + i;
        reader_begin_scratch(r);
        ok = reader_mark(r, NULL, repeat->written->place) && define(r, repeat);
        reader_end_scratch(r);
    }
    return ok;
}
