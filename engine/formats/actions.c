#include "formats/items.h"
#include "formats/sections.h"
#include "formats/values.h"

static const field action_fields[] = {
    {"name", read_name, offsetof(throng_action_def, name), FIELD_REQUIRED},
    {"for", NULL, 0, 0},
    {"needs", read_tags, offsetof(throng_action_def, needs), 0},
    {"while", read_tags, offsetof(throng_action_def, during), 0},
    {"gives", read_tags, offsetof(throng_action_def, gives), 0},
    {"awaits", read_tags, offsetof(throng_action_def, awaits), 0},
    {"takes", read_duration, offsetof(throng_action_def, takes), 0},
    {"cost", read_number, offsetof(throng_action_def, cost), 0},
    {NULL, NULL, 0, 0},
};

static bool define_action(reader *r, const item *repeat) {
    static const form action_form = {"an action", action_fields};
    throng_action_def def = throng_default_action();
    return read_item(r, repeat, &action_form, &def) &&
           throng_add_action(r->builder, &def, &r->error) == THRONG_OK;
}

bool read_actions(reader *r, const node *value, void *unused) {
    (void)unused;
    return define_items(r, value, define_action);
}
