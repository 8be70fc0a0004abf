/* The `actions` section. */
#include "base/tokens.h"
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

/* A bare name stands for one of that good, so a number in it was meant as the amount. */
static bool check_bare_good(reader *r, term written) {
    text whole = text_of(written.text), name = whole, amount = scan_while(&name, DIGITS ".");
    if (amount.length == 0) {
        const char *space = strrchr(written.text, ' ');
        if (!space || !parse_number(amount = text_of(space + 1), &(double){0}))
            return true;
        name.length = (size_t)(space - written.text);
    }
    bool has_sign = memchr(name.start, '=', name.length);
    name = text_trim(scan_until(&name, "="));
    if (name.length == 0)
        return REJECT(r, written.location, "%.*s of which good? Name it, as in '{Ore: %.*s}'",
                      QUOTE(amount), QUOTE(amount));
    if (has_sign)
        return REJECT(r, written.location, "write '%.*s' as '{%.*s: %.*s}'", QUOTE(whole),
                      QUOTE(name), QUOTE(amount));
    return REJECT(r, written.location,
                  "write '%.*s' as '{%.*s: %.*s}', or as '{%.*s: 1}' if that is the good's name",
                  QUOTE(whole), QUOTE(name), QUOTE(amount), QUOTE(whole));
}

bool read_amounts(reader *r, const node *value, void *target) {
    static const pair_form amounts = {"amount", "Ore: 5", term_to_number,
                                      PAIR_ITEM(throng_amount, good, amount), .may_be_tags = true};
    term_list names = {0};
    if (value->kind != NODE_MAP && !collect_tags(r, value, &names))
        return false;
    FOR_EACH(name, names)
        if (!check_bare_good(r, *name))
            return false;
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
