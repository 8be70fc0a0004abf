#include "formats/distributions.h"
#include "formats/items.h"
#include "formats/pairs.h"
#include "formats/schedules.h"
#include "formats/sections.h"
#include "formats/shapes.h"
#include "formats/times.h"
#include "formats/traits.h"

static bool place_share(reader *r, const pair *given, void *target) {
    throng_share *share = target;
    return place_pair(r, given, &share->kind, &share->weight);
}

static bool read_shares(reader *r, const node *value, void *target) {
    pile pairs = {0};
    return collect_weighted(r, value, "Kind: 3", &pairs) &&
           store_pairs(r, &pairs, sizeof(throng_share), place_share, target);
}

static bool read_then(reader *r, const node *value, void *target) {
    static const char *const endings[] = {[THRONG_LEAVE] = "leave", [THRONG_STAY] = "stay", NULL};
    return read_choice(r, value, endings, target);
}

/* The definition comes first, so that the offsets of its fields hold for the whole. */
typedef struct entry_item {
    throng_entry_def def;
    figure shape;
} entry_item;

static bool read_entry_shape(reader *r, const node *value, void *target) {
    entry_item *entry = target;
    return read_shape(r, value, &entry->def.shape, &entry->shape);
}

static const field entry_fields[] = {
    {"name", read_name, offsetof(throng_entry_def, name), FIELD_REQUIRED},
    {"for", NULL, 0, 0},
    {"goals", read_tags, offsetof(throng_entry_def, goals), 0},
    {"states", read_states, offsetof(throng_entry_def, states), 0},
    {"chances", read_chances, offsetof(throng_entry_def, chances), 0},
    {"kinds", read_shares, offsetof(throng_entry_def, kinds), 0},
    {"groups", read_group_sizes, offsetof(throng_entry_def, group_weights), 0},
    {"speed", read_speed, offsetof(throng_entry_def, speed), 0},
    {"agents", read_count, offsetof(throng_entry_def, agents), 0},
    {"rate", read_rate, offsetof(throng_entry_def, rate), 0},
    {"rates", read_rates, offsetof(throng_entry_def, rates), 0},
    {"timetable", read_timetable, offsetof(throng_entry_def, timetable), 0},
    {"delay", read_duration, offsetof(throng_entry_def, delay), 0},
    {"then", read_then, offsetof(throng_entry_def, then), 0},
    {"shape", read_entry_shape, 0, 0},
    {"at", read_position, offsetof(throng_entry_def, shape), 0},
    {"level", read_level, offsetof(throng_entry_def, level), 0},
    {"closed", read_flag, offsetof(throng_entry_def, closed), 0},
    {NULL, NULL, 0, 0},
};

static bool define_entry(reader *r, const item *repeat) {
    static const form entry_form = {"an entry", entry_fields};
    entry_item entry = {.def = throng_default_entry()};
    return read_item(r, repeat, &entry_form, &entry) &&
           settle_item_level(r, repeat, &entry.shape, "level", &entry.def.level) &&
           throng_add_entry(r->builder, &entry.def, &r->error) == THRONG_OK;
}

bool read_entries(reader *r, const node *value, void *unused) {
    (void)unused;
    return read_floor_first(r) && define_items(r, value, define_entry);
}
