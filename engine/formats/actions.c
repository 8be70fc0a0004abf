#include "formats/distributions.h"
#include "formats/items.h"
#include "formats/pairs.h"
#include "formats/sections.h"
#include "formats/times.h"

static bool read_area_rule(reader *r, const node *value, void *target) {
    static const char *const rules[] = {[THRONG_RANDOM] = "random",
                                        [THRONG_WEIGHTED] = "weight",
                                        [THRONG_NEAREST] = "nearest",
                                        [THRONG_SHORTEST_QUEUE] = "shortest queue",
                                        [THRONG_LEAST_CROWDED] = "least crowded",
                                        [THRONG_LEAST_TIME] = "least time",
                                        NULL};
    return read_choice(r, value, rules, target);
}

static bool place_extra(reader *r, const pair *given, void *target) {
    throng_extra *extra = target;
    return place_pair(r, given, &extra->fact, &extra->seconds);
}

static bool read_extras(reader *r, const node *value, void *target) {
    static const pair_form shape = {"extra time", "Fact: 20 s", term_to_span};
    pile pairs = {0};
    return collect_pairs(r, value, &shape, &pairs) &&
           store_pairs(r, &pairs, sizeof(throng_extra), place_extra, target);
}

static const field action_fields[] = {
    {"name", read_name, offsetof(throng_action_def, name), FIELD_REQUIRED},
    {"for", NULL, 0, 0},
    {"needs", read_tags, offsetof(throng_action_def, needs), 0},
    {"while", read_tags, offsetof(throng_action_def, during), 0},
    {"gives", read_tags, offsetof(throng_action_def, gives), 0},
    {"effects", read_effects, 0, 0},
    {"awaits", read_tags, offsetof(throng_action_def, awaits), 0},
    {"takes", read_duration, offsetof(throng_action_def, takes), 0},
    {"cost", read_number, offsetof(throng_action_def, cost), 0},
    {"choose", read_area_rule, offsetof(throng_action_def, choose), 0},
    {"patience", read_interval, offsetof(throng_action_def, patience), 0},
    {"extras", read_extras, offsetof(throng_action_def, extras), 0},
    {"per_member", read_span, offsetof(throng_action_def, per_member), 0},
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
