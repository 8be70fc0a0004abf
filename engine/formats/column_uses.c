#include "formats/column_uses.h"

#include "formats/items.h"
#include "formats/unicode.h"

typedef struct use_finder {
    reader *r;
    const node *tables;
    column_uses *uses;
    column_uses *in_scope[MAX_VARIABLES];
    size_t depth;
} use_finder;

static bool add_name(reader *r, names *to, text name) {
    return names_add(to, &r->lasting, name) != THRONG_NONE || reader_out_of_memory(r);
}

static bool note_use(const use_finder *f, text name, bool in_name) {
    name = text_trim(name);
    for (size_t i = 0; name.length > 0 && i < f->depth; i++)
        if (!add_name(f->r, &f->in_scope[i]->all, name) ||
            (in_name && !add_name(f->r, &f->in_scope[i]->in_names, name)))
            return false;
    return true;
}

/* A slot is a column's whole name, such as <width (m)>, or else a sum of several. */
static bool note_slot(const use_finder *f, text slot, bool in_name) {
    bool ok = note_use(f, slot, in_name);
    for (size_t start = 0, end = 0; ok && start < slot.length; start = ++end) {
        while (end < slot.length && !strchr("+-*/()", slot.start[end]))
            end++;
        text operand = text_trim((text){slot.start + start, end - start});
        if (operand.length > 0 && !is_digit(*operand.start))
            ok = note_use(f, operand, false);
    }
    return ok;
}

static bool note_slots(const use_finder *f, const node *scalar, bool in_name) {
    const char *at = string_of(scalar), *end = at + scalar->value.text.length;
    if (!reader_spend_bytes(f->r, scalar->place, scalar->value.text.length))
        return false;
    for (text slot; find_slot(at, end, &slot);) {
        at = slot.start + slot.length + 1;
        if (!normalise(f->r, scalar->place, &slot) || !note_slot(f, slot, in_name))
            return false;
    }
    return true;
}

static bool enter_table(use_finder *f, place where, text name) {
    if (!compose(f->r, where, &name))
        return false;
    column_uses *uses = f->uses;
    for (const node *key = f->tables->first; key; key = next_key(key), uses++) {
        if (is_word(name, string_of(key)) && f->depth < MAX_VARIABLES) {
            uses->is_repeated_over = true;
            f->in_scope[f->depth++] = uses;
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
    if (!reader_spend_bytes(f->r, clauses->place, clauses->value.text.length))
        return false;
    for (text rest = clauses->value.text, name; rest.start;)
        if (starts_rows(text_trim(text_split(&rest, ',')), &name) &&
            !enter_table(f, clauses->place, name))
            return false;
    return true;
}

static bool visit(use_finder *f, const node *part, bool in_name) {
    if (part->kind == NODE_TEXT)
        return f->depth == 0 || note_slots(f, part, in_name);
    size_t outer = f->depth;
    bool is_map = part->kind == NODE_MAP;
    const node *repeats = is_map ? find_key(part, "for") : NULL;
    bool ok = !repeats || enter_tables(f, value_of(repeats));
    const node *name = is_map ? find_key(part, "name") : NULL;
    for (const node *child = part->first; ok && child; child = child->next)
        ok = visit(f, child, name && child == value_of(name));
    f->depth = outer;
    return ok;
}

bool find_column_uses(reader *r, const node *tables, column_uses *uses) {
    use_finder finder = {.r = r, .tables = tables, .uses = uses};
    return visit(&finder, r->root, false);
}

void column_uses_release(reader *r, column_uses *uses) {
    names_release(&uses->all, r->lasting.memory);
    names_release(&uses->in_names, r->lasting.memory);
}
