/* The `kinds` section. */
#include "formats/scenario/sections.h"

static bool read_kind_goals(reader *r, const node *value, void *target) {
    throng_kind_def *def = target;
    return read_goals(r, value, &def->goals, &def->goal_weights);
}

static const form_key kind_keys[] = {
    {"name", read_name, INTO(throng_kind_def, name), .required = true},
    {.name = "for"},
    {"goals", .read = read_kind_goals},
    {"states", read_states, INTO(throng_kind_def, states)},
    {"chances", read_chances, INTO(throng_kind_def, chances)},
    {"speed", read_speed, INTO(throng_kind_def, speed)},
    {"groups", read_group_sizes, INTO(throng_kind_def, group_weights)},
    {"knows", read_tags, INTO(throng_kind_def, knows)},
    {"radius", read_radii, INTO(throng_kind_def, radius)},
    {"step_free", read_flag, INTO(throng_kind_def, step_free)},
    {"ignores_crowds", read_flag, INTO(throng_kind_def, ignores_crowds)},
};

bool define_kind(reader *r, const item *repeat) {
    throng_kind_def def = throng_default_kind();
    return read_item(r, repeat, FORM("a kind", kind_keys), &def) &&
           throng_add_kind(r->builder, &def, &r->error) == THRONG_OK;
}
