/* The `globals` section. */
#include "formats/scenario/sections.h"

static bool read_timer(reader *r, const node *value, void *target) {
    term_list terms = {0};
    double *lengths =
        collect_tags(r, value, &terms) ? reader_allocate(r, terms.count, sizeof *lengths) : NULL;
    bool ok = lengths;
    for (size_t i = 0; ok && i < terms.count; i++)
        ok = term_to_seconds(r, terms.items[i], &lengths[i]) &&
             reader_mark(r, &lengths[i], terms.items[i].location);
    store_list(target, lengths, terms.count);
    return ok;
}

static const form_key global_keys[] = {
    {"name", read_name, INTO(throng_global_def, name), .required = true},
    {.name = "for"},
    {"starts", read_flag, INTO(throng_global_def, starts)},
    {"host", read_flag, INTO(throng_global_def, host)},
    {"timer", read_timer, INTO(throng_global_def, timer)},
    {"value", .convert = term_to_number, INTO(throng_global_def, value)},
};

bool define_global(reader *r, const item *repeat) {
    throng_global_def def = throng_default_global();
    def.is_number = repeat->written->kind == NODE_MAP && find_key(repeat->written, "value");
    return read_item(r, repeat, FORM("a global", global_keys), &def) &&
           throng_add_global(r->builder, &def, &r->error) == THRONG_OK;
}
