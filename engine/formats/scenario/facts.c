/* The `facts` and `targets` sections. */
#include "formats/scenario/sections.h"
#include "throng/targets.h"

static bool term_to_counter_top(reader *r, term written, double *top) {
    integer_range range = {0};
    bool ok = parse_range(text_of(written.text), &range);
    *top = (double)range.last;
    return (ok && range.first == 0 && range.last >= 1 && range.last <= THRONG_MAX_COUNTER) ||
           REJECT(r, written.location,
                  "a counter runs from 0 to a whole number from 1 to %d, as in 'range: 0..20'",
                  THRONG_MAX_COUNTER);
}

static const form_key fact_keys[] = {
    {"name", read_name, INTO(throng_fact_def, name), .required = true},
    {.name = "for"},
    {"range", .convert = term_to_counter_top, INTO(throng_fact_def, most)},
    {"starts", read_flag, INTO(throng_fact_def, starts)},
};

static throng_status add_plain_fact(throng_builder *builder, const char *name,
                                    throng_error *error) {
    throng_fact_def def = throng_default_fact();
    def.name = name;
    return throng_add_fact(builder, &def, error);
}

static bool define_listed(reader *r, const node *list,
                          throng_status add(throng_builder *, const char *, throng_error *)) {
    term_list names = {0};
    if (!check_no_hashed_name(r, list) || !collect_tags(r, list, &names))
        return false;
    FOR_EACH(name, names)
        if (!reader_mark(r, name->text, name->location) ||
            add(r->builder, name->text, &r->error) != THRONG_OK)
            return false;
    return true;
}

static bool define_fact(reader *r, const item *repeat) {
    if (repeat->written->kind == NODE_TEXT)
        return define_listed(r, repeat->written, add_plain_fact);
    throng_fact_def def = throng_default_fact();
    return read_item(r, repeat, FORM("a fact", fact_keys), &def) &&
           throng_add_fact(r->builder, &def, &r->error) == THRONG_OK;
}

bool read_facts(reader *r, const node *value, void *builder) {
    (void)builder;
    if (value->kind == NODE_TEXT)
        return define_listed(r, value, add_plain_fact);
    return check_no_hashed_name(r, value) && define_items(r, value, define_fact);
}

bool read_targets(reader *r, const node *value, void *builder) {
    (void)builder;
    return define_listed(r, value, throng_add_target);
}
