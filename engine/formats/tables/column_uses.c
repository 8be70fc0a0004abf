#include "formats/tables/column_uses.h"

#include "formats/text/unicode.h"
#include "formats/values/arithmetic.h"
#include "formats/values/items.h"

typedef struct use_finder {
    reader *r;
    const node *tables;
    column_uses *uses;
    column_uses *in_scope[MAX_VARIABLES];
    size_t depth;
    const char *section;
} use_finder;

static bool add_use(reader *r, column_uses *uses, text name, column_use use) {
    uint32_t index = names_add(&uses->all, &r->lasting, name);
    if (index == THRONG_NONE)
        return reader_out_of_memory(r);
    if (index == uses->kinds.count)
        return READER_PUSH(r, &uses->kinds, use);
    uses->kinds.items[index] = MAX(uses->kinds.items[index], use);
    return true;
}

static bool note_use(const use_finder *f, text name, column_use use) {
    name = text_trim(name);
    for (size_t i = 0; name.length > 0 && i < f->depth; i++)
        if (!add_use(f->r, f->in_scope[i], name, use))
            return false;
    return true;
}

/* A slot is a column's whole name, such as <width (m)>, or else a sum of several. */
static bool note_slot(const use_finder *f, text slot, column_use use) {
    bool ok = note_use(f, slot, use);
    size_t whole = text_trim(slot).length;
    for (tokens t = tokens_of(&sum_language, slot); ok && t.kind != TOKEN_END; next_token(&t))
        if (t.kind == TOKEN_NAME && t.token.length < whole && !is_digit(*t.start))
            ok = note_use(f, t.token, AS_NUMBER);
    return ok;
}

/* In "empirical <seen>" and "<distribution> <numbers>", one slot may stand for several numbers. */
static column_use use_in_quantity(text written) {
    bool has_comma = strchr(written.start, ',');
    text word = text_trim((text){written.start, strcspn(written.start, "< ")});
    if (is_listed(word, "empirical lognormal triangular"))
        return has_comma ? IN_TEXT : AS_LIST;
    return strstr(written.start, "> <") ? IN_TEXT : AS_NUMBER;
}

/* In "POINT (<x> <y>)" each slot is one coordinate, unlike that of "POINT (<xy>)". */
static bool is_coordinate(const char *shape, text slot) {
    const char *open = slot.start - 1;
    return starts_with(slot.start + slot.length, "> <") ||
           (open - shape >= 2 && starts_with(open - 2, "> <"));
}

static bool note_slots(const use_finder *f, const node *scalar, column_use use) {
    const char *at = string_of(scalar), *end = at + scalar->value.text.length;
    if (!reader_spend_bytes(f->r, scalar->location, scalar->value.text.length))
        return false;
    use = use == AS_NUMBER ? use_in_quantity(scalar->value.text) : use;
    for (text slot; find_slot(at, end, &slot);) {
        at = slot.start + slot.length + 1;
        column_use own =
            use == IN_SHAPE && is_coordinate(string_of(scalar), slot) ? AS_NUMBER : use;
        if (!normalise(f->r, scalar->location, &slot) || !note_slot(f, slot, own))
            return false;
    }
    return true;
}

static bool enter_table(use_finder *f, source_location where, text name, bool picks_row) {
    if (!compose(f->r, where, &name))
        return false;
    column_uses *uses = f->uses;
    for (const node *key = f->tables->first; key; key = next_key(key), uses++) {
        if (is_word(name, string_of(key)) && f->depth < MAX_VARIABLES) {
            uses->is_repeated_over = true;
            f->in_scope[f->depth++] = uses;
            return !picks_row || add_use(f->r, uses, text_of("name"), IN_NAME);
        }
    }
    return true;
}

/* Mistakes in a `for` are left for the reading of its item. */
static bool enter_tables(use_finder *f, const node *clauses) {
    for (const node *each = clauses->first; clauses->kind == NODE_LIST && each; each = each->next)
        if (!enter_tables(f, each))
            return false;
    if (clauses->kind != NODE_TEXT)
        return true;
    if (!reader_spend_bytes(f->r, clauses->location, clauses->value.text.length))
        return false;
    for (text rest = clauses->value.text, name, row; rest.start;)
        if (starts_rows(text_trim(text_split(&rest, ',')), &name, &row) &&
            !enter_table(f, clauses->location, name, row.length > 0))
            return false;
    return true;
}

/* `at` is a time in an event or a schedule, and elsewhere a position. */
static column_use use_under_at(const use_finder *f, const node *value, column_use outer) {
    bool is_time = outer >= AS_NUMBER || same_word(f->section, "events");
    bool is_split = value->kind == NODE_TEXT ? strchr(string_of(value), ',') != NULL
                                             : value->first && value->first->next;
    return is_time || is_split ? AS_NUMBER : AS_LIST;
}

/* The values of pairs, as under `rates`, have the use of the key around them. */
static column_use use_under(const use_finder *f, const node *key, column_use outer) {
    text word = key->value.text;
    if (is_listed(word, "agents timetable capacity longest_queue least"))
        return AS_COUNT;
    if (is_listed(word, "rate rates flow takes extras per_member patience delay every stagger cost "
                        "weight share speed speed_factor"))
        return AS_NUMBER;
    if (is_word(word, "at"))
        return use_under_at(f, value_of(key), outer);
    if (is_listed(word, "shape line"))
        return IN_SHAPE;
    if (is_word(word, "name"))
        return IN_NAME;
    return is_word(word, "for") ? IN_TEXT : outer;
}

static bool visit(use_finder *f, const node *part, column_use use) {
    if (part->kind == NODE_TEXT)
        return f->depth == 0 || note_slots(f, part, use);
    size_t outer = f->depth;
    bool is_map = part->kind == NODE_MAP;
    const node *repeats = is_map ? find_key(part, "for") : NULL;
    bool ok = !repeats || enter_tables(f, value_of(repeats));
    for (const node *child = part->first; ok && child;
         child = is_map ? next_key(child) : child->next) {
        f->section = part == f->r->root ? string_of(child) : f->section;
        ok = is_map
                 ? visit(f, child, IN_TEXT) && visit(f, value_of(child), use_under(f, child, use))
                 : visit(f, child, use);
    }
    f->depth = outer;
    return ok;
}

bool find_column_uses(reader *r, const node *tables, column_uses *uses) {
    use_finder finder = {.r = r, .tables = tables, .uses = uses, .section = ""};
    return visit(&finder, r->root, IN_TEXT);
}

column_use use_of_column(const column_uses *uses, const char *name) {
    uint32_t index = names_find(&uses->all, text_of(name));
    return index == THRONG_NONE ? UNUSED : uses->kinds.items[index];
}
