#include "formats/distributions.h"
#include "formats/items.h"
#include "formats/sections.h"
#include "formats/traits.h"
#include "formats/values.h"

static const field kind_fields[] = {
    {"name", read_name, offsetof(throng_kind_def, name), FIELD_REQUIRED},
    {"for", NULL, 0, 0},
    {"goals", read_tags, offsetof(throng_kind_def, goals), 0},
    {"states", read_states, offsetof(throng_kind_def, states), 0},
    {"chances", read_chances, offsetof(throng_kind_def, chances), 0},
    {"speed", read_speed, offsetof(throng_kind_def, speed), 0},
    {"groups", read_group_sizes, offsetof(throng_kind_def, group_weights), 0},
    {NULL, NULL, 0, 0},
};

static bool define_kind(reader *r, const item *repeat) {
    static const form kind_form = {"a kind", kind_fields};
    throng_kind_def def = throng_default_kind();
    return read_item(r, repeat, &kind_form, &def) &&
           throng_add_kind(r->builder, &def, &r->error) == THRONG_OK;
}

bool read_kinds(reader *r, const node *value, void *unused) {
    (void)unused;
    return define_items(r, value, define_kind);
}
