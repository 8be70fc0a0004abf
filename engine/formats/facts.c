#include "formats/items.h"
#include "formats/numbers.h"
#include "formats/sections.h"
#include "formats/tags.h"
#include "formats/values.h"

static bool read_counter_range(reader *r, const node *value, void *target) {
    term written;
    integer_range range;
    if (!single_term(r, value, &written))
        return false;
    if (!parse_range(text_of(written.text), &range) || range.first != 0 || range.last < 1 ||
        range.last > THRONG_MAX_COUNTER)
        return REJECT(r, written.location,
                      "a counter runs from 0 to a whole number from 1 to %d, as in 'range: 0..20'",
                      THRONG_MAX_COUNTER);
    *(uint32_t *)target = (uint32_t)range.last;
    return reader_mark(r, target, written.location);
}

static const field fact_fields[] = {
    {"name", read_name, offsetof(throng_fact_def, name), FIELD_REQUIRED},
    {"for", NULL, 0, 0},
    {"range", read_counter_range, offsetof(throng_fact_def, most), 0},
    {"starts", read_flag, offsetof(throng_fact_def, starts), 0},
    {NULL, NULL, 0, 0},
};

static bool define_listed_facts(reader *r, const node *list) {
    pile terms = {0};
    if (!check_no_hashed_name(r, list) || !collect_tags(r, list, &terms))
        return false;
    const term *names = terms.items;
    for (size_t i = 0; i < terms.count; i++) {
        throng_fact_def def = throng_default_fact();
        def.name = names[i].text;
        if (!reader_mark(r, def.name, names[i].location) ||
            throng_add_fact(r->builder, &def, &r->error) != THRONG_OK)
            return false;
    }
    return true;
}

static bool define_fact(reader *r, const item *repeat) {
    static const form fact_form = {"a fact", fact_fields};
    if (repeat->written->kind == NODE_TEXT)
        return define_listed_facts(r, repeat->written);
    throng_fact_def def = throng_default_fact();
    return read_item(r, repeat, &fact_form, &def) &&
           throng_add_fact(r->builder, &def, &r->error) == THRONG_OK;
}

bool read_facts(reader *r, const node *value, void *unused) {
    (void)unused;
    if (value->kind == NODE_TEXT)
        return define_listed_facts(r, value);
    return check_no_hashed_name(r, value) && define_items(r, value, define_fact);
}
