/* The `entries` section. */
#include "formats/scenario/shapes.h"

static bool read_shares(reader *r, const node *value, void *target) {
    static const pair_form shares = {"weight", "Kind: 3", term_to_number,
                                     PAIR_ITEM(throng_share, kind, weight), .may_be_tags = true};
    return read_pairs(r, value, &shares, target);
}

static const char *const entry_endings[] = {[THRONG_LEAVE] = "leave", [THRONG_STAY] = "stay", NULL};

/* The definition comes first, so that the offsets of its members hold for the whole. */
typedef struct entry_item {
    throng_entry_def def;
    figure shape;
} entry_item;

static const form_key entry_keys[] = {
    {"name", read_name, INTO(throng_entry_def, name), .required = true},
    {.name = "for"},
    {"goals", read_tags, INTO(throng_entry_def, goals)},
    {"states", read_states, INTO(throng_entry_def, states)},
    {"chances", read_chances, INTO(throng_entry_def, chances)},
    {"kinds", read_shares, INTO(throng_entry_def, kinds)},
    {"groups", read_group_sizes, INTO(throng_entry_def, group_weights)},
    {"speed", read_speed, INTO(throng_entry_def, speed)},
    {"agents", .convert = term_to_count, INTO(throng_entry_def, agents)},
    {"rate", .convert = term_to_rate, INTO(throng_entry_def, rate)},
    {"rates", read_rates, INTO(throng_entry_def, rates)},
    {"timetable", read_timetable, INTO(throng_entry_def, timetable)},
    {"delay", read_duration, INTO(throng_entry_def, delay)},
    {"then", .words = entry_endings, INTO(throng_entry_def, then)},
    {"shape", read_shape, INTO(entry_item, shape)},
    {"at", read_position, INTO(entry_item, shape)},
    {"level", .convert = term_to_count, INTO(throng_entry_def, level)},
    {"closed", read_flag, INTO(throng_entry_def, closed)},
};

bool define_entry(reader *r, const item *repeat) {
    entry_item entry = {.def = throng_default_entry()};
    return read_item(r, repeat, FORM("an entry", entry_keys), &entry) &&
           resolve_item_level(r, repeat, &entry.shape, "level", &entry.def.level) &&
           store_shape(r, &entry.shape, &entry.def.shape) &&
           throng_add_entry(r->builder, &entry.def, &r->error) == THRONG_OK;
}
