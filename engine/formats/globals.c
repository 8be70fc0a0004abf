#include "formats/items.h"
#include "formats/sections.h"
#include "formats/tags.h"
#include "formats/times.h"

static bool read_timer(reader *r, const node *value, void *target) {
    throng_global_def *def = target;
    pile terms = {0};
    if (!collect_tags(r, value, &terms))
        return false;
    const term *written = terms.items;
    double *spans = reader_allocate(r, terms.count, sizeof *spans);
    if (!spans)
        return false;
    for (size_t i = 0; i < terms.count; i++)
        if (!term_to_span(r, written[i], &spans[i]) ||
            !reader_mark(r, &spans[i], written[i].location))
            return false;
    def->timer = spans;
    def->timer_count = terms.count;
    return true;
}

static const field global_fields[] = {
    {"name", read_name, offsetof(throng_global_def, name), FIELD_REQUIRED},
    {"for", NULL, 0, 0},
    {"starts", read_flag, offsetof(throng_global_def, starts), 0},
    {"host", read_flag, offsetof(throng_global_def, host), 0},
    {"timer", read_timer, 0, 0},
    {NULL, NULL, 0, 0},
};

static bool define_global(reader *r, const item *repeat) {
    static const form global_form = {"a global", global_fields};
    throng_global_def def = throng_default_global();
    return read_item(r, repeat, &global_form, &def) &&
           throng_add_global(r->builder, &def, &r->error) == THRONG_OK;
}

bool read_globals(reader *r, const node *value, void *unused) {
    (void)unused;
    return define_items(r, value, define_global);
}
