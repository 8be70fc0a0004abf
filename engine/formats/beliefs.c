/* Attributes, and the rules that change them. */
#include "formats/beliefs.h"

#include "formats/items.h"
#include "formats/numbers.h"
#include "formats/tags.h"
#include "formats/times.h"

bool read_formula(reader *r, const node *value, void *target) {
    term written;
    if (!check_no_hashed_name(r, value) || !single_term(r, value, &written))
        return false;
    *(const char **)target = written.text;
    return note_times_in_formula(r, written) && reader_mark(r, written.text, written.location);
}

bool read_cycle(reader *r, const node *value, void *unused) {
    (void)unused;
    double seconds = 0;
    return read_span(r, value, &seconds) && reader_mark(r, NULL, value->location) &&
           throng_set_cycle(r->builder, seconds, &r->error) == THRONG_OK;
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

static const field attribute_fields[] = {
    {"name", read_name, offsetof(throng_attribute_def, name), FIELD_REQUIRED},
    {"for", NULL, 0, 0},
    {"starts", read_start, 0, 0},
    {"range", read_range, 0, 0},
    {NULL, NULL, 0, 0},
};

static bool define_attribute(reader *r, const item *repeat) {
    static const form attribute_form = {"an attribute", attribute_fields};
    throng_attribute_def def = throng_default_attribute();
    return (repeat->written->kind == NODE_TEXT ? read_name(r, repeat->written, &def.name)
                                               : read_item(r, repeat, &attribute_form, &def)) &&
           throng_add_attribute(r->builder, &def, &r->error) == THRONG_OK;
}

bool read_attributes(reader *r, const node *value, void *unused) {
    (void)unused;
    return define_items(r, value, define_attribute);
}

/* A list, or text with semicolons. */
static bool read_changes(reader *r, const node *value, void *target) {
    pile pieces = {0}, changes = {0};
    if (!check_no_hashed_name(r, value) || !split_value(r, value, ';', &pieces))
        return false;
    for (size_t i = 0; i < pieces.count; i++) {
        term change;
        if (!expand_variables(r, ((const span *)pieces.items)[i], &change) ||
            !note_times_in_formula(r, change) || !add_term(r, &changes, change))
            return false;
    }
    if (changes.count == 0)
        return REJECT(r, value->location, "a rule needs a change, such as 'Hunger += 0.01'");
    return join_terms(r, &changes, ';', target);
}

static const field rule_fields[] = {
    {"do", read_changes, offsetof(throng_rule_def, changes), FIELD_REQUIRED},
    {"for", NULL, 0, 0},
    {"when", read_formula, offsetof(throng_rule_def, when), 0},
    {NULL, NULL, 0, 0},
};

static bool define_rule(reader *r, const item *repeat) {
    static const form rule_form = {"a rule", rule_fields};
    throng_rule_def def = throng_default_rule();
    return (repeat->written->kind == NODE_TEXT ? read_changes(r, repeat->written, &def.changes)
                                               : read_item(r, repeat, &rule_form, &def)) &&
           throng_add_rule(r->builder, &def, &r->error) == THRONG_OK;
}

bool read_rules(reader *r, const node *value, void *unused) {
    (void)unused;
    return define_items(r, value, define_rule);
}
