/* The `actions` section. */
#include "formats/scenario/sections.h"

static const char *const area_rules[] = {[THRONG_RANDOM] = "random",
                                         [THRONG_WEIGHTED] = "weight",
                                         [THRONG_NEAREST] = "nearest",
                                         [THRONG_SHORTEST_QUEUE] = "shortest queue",
                                         [THRONG_LEAST_CROWDED] = "least crowded",
                                         [THRONG_LEAST_TIME] = "least time",
                                         [THRONG_ASK_HOST] = "host",
                                         [THRONG_HIGHEST_SCORE] = "score",
                                         NULL};

static bool read_extras(reader *r, const node *value, void *target) {
    static const pair_form extras = {"extra time", "Fact: 20 s", term_to_seconds,
                                     PAIR_ITEM(throng_extra, fact, seconds)};
    return read_pairs(r, value, &extras, target);
}

bool read_amounts(reader *r, const node *value, void *target) {
    static const pair_form amounts = {"amount", "Ore: 5", term_to_number,
                                      PAIR_ITEM(throng_amount, good, amount), .may_be_tags = true};
    return read_pairs(r, value, &amounts, target);
}

static const form_key effect_keys[] = {
    {"when", read_tags, INTO(throng_effect_def, when), .required = true},
    {.name = "for"},
    {"gives", read_tags, INTO(throng_effect_def, gives), .required = true},
};

static bool read_effects(reader *r, const node *value, void *target) {
    throng_effect_def def = {0};
    if (value->kind == NODE_TEXT)
        return REJECT(r, value->location,
                      "'effects' lists conditional effects, each with 'when' and 'gives'; what an "
                      "action always does goes under 'gives'");
    return read_items(r, value, FORM("an effect", effect_keys), &def, sizeof def, target);
}

static const form_key action_keys[] = {
    {"name", read_name, INTO(throng_action_def, name), .required = true},
    {.name = "for"},
    {"needs", read_tags, INTO(throng_action_def, needs)},
    {"while", read_tags, INTO(throng_action_def, during)},
    {"gives", read_tags, INTO(throng_action_def, gives)},
    {"effects", read_effects, INTO(throng_action_def, effects)},
    {"awaits", read_tags, INTO(throng_action_def, awaits)},
    {"takes", .read = read_takes},
    {"do", read_changes, INTO(throng_action_def, changes)},
    {"cost", .convert = term_to_number, INTO(throng_action_def, cost)},
    {"choose", .words = area_rules, INTO(throng_action_def, choose)},
    {"score", read_formula, INTO(throng_action_def, score)},
    {"patience", .convert = term_to_interval, INTO(throng_action_def, patience)},
    {"keeps_progress", read_flag, INTO(throng_action_def, keeps_progress)},
    {"extras", read_extras, INTO(throng_action_def, extras)},
    {"per_member", .convert = term_to_seconds, INTO(throng_action_def, per_member)},
    {"target", read_name, INTO(throng_action_def, target)},
    {"consumes", read_amounts, INTO(throng_action_def, consumes)},
    {"produces", read_amounts, INTO(throng_action_def, produces)},
    {"crew", .convert = term_to_count, INTO(throng_action_def, crew)},
};

bool define_action(reader *r, const item *repeat) {
    throng_action_def def = throng_default_action();
    return read_item(r, repeat, FORM("an action", action_keys), &def) &&
           throng_add_action(r->builder, &def, &r->error) == THRONG_OK;
}
