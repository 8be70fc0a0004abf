/* The `attributes` and `rules` sections. */
#include "formats/scenario/sections.h"

bool read_formula(reader *r, const node *value, void *target) {
    term written;
    if (!check_no_hashed_name(r, value) || !single_term(r, value, &written))
        return false;
    *(const char **)target = written.text;
    return note_times_in_formula(r, written) && reader_mark(r, written.text, written.location);
}

static bool read_ends(reader *r, const node *value, bool may_be_one, double *from, double *to) {
    term written;
    if (!single_term(r, value, &written))
        return false;
    if (!(may_be_one ? parse_number_or_interval : parse_interval)(text_of(written.text), from, to))
        return REJECT(r, written.location, "expected %sa range such as '0..1', not '%.*s'",
                      may_be_one ? "a number, or " : "", QUOTE_STRING(written.text));
    return reader_mark(r, from, written.location) && reader_mark(r, to, written.location);
}

static bool read_start(reader *r, const node *value, void *target) {
    throng_attribute_def *def = target;
    return read_ends(r, value, true, &def->from, &def->to);
}

static bool read_range(reader *r, const node *value, void *target) {
    throng_attribute_def *def = target;
    return read_ends(r, value, false, &def->least, &def->most);
}

static const form_key attribute_keys[] = {
    {"name", read_name, INTO(throng_attribute_def, name), .required = true},
    {.name = "for"},
    {"starts", .read = read_start},
    {"range", .read = read_range},
};

bool define_attribute(reader *r, const item *repeat) {
    throng_attribute_def def = throng_default_attribute();
    return (repeat->written->kind == NODE_TEXT
                ? read_name(r, repeat->written, &def.name)
                : read_item(r, repeat, FORM("an attribute", attribute_keys), &def)) &&
           throng_add_attribute(r->builder, &def, &r->error) == THRONG_OK;
}

/* Changes are a list, or text with semicolons. */
bool read_changes(reader *r, const node *value, void *target) {
    span_list pieces = {0};
    term_list changes = {0};
    if (!check_no_hashed_name(r, value) || !split_value(r, value, ';', &pieces))
        return false;
    for (size_t i = 0; i < pieces.count; i++) {
        term change;
        if (!expand_variables(r, pieces.items[i], &change) || !note_times_in_formula(r, change) ||
            !READER_PUSH(r, &changes, change))
            return false;
    }
    if (changes.count == 0)
        return REJECT(r, value->location, "a rule needs a change, such as 'Hunger += 0.01'");
    return join_terms(r, &changes, ';', target);
}

static const form_key rule_keys[] = {
    {"do", read_changes, INTO(throng_rule_def, changes), .required = true},
    {.name = "for"},
    {"when", read_formula, INTO(throng_rule_def, when)},
};

bool define_rule(reader *r, const item *repeat) {
    throng_rule_def def = throng_default_rule();
    return (repeat->written->kind == NODE_TEXT
                ? read_changes(r, repeat->written, &def.changes)
                : read_item(r, repeat, FORM("a rule", rule_keys), &def)) &&
           throng_add_rule(r->builder, &def, &r->error) == THRONG_OK;
}
