/* The `entries` section. */
#include "formats/scenario/shapes.h"
#include "formats/tables/population.h"

bool read_shares(reader *r, const node *value, void *target) {
    static const pair_form shares = {"weight", "Kind: 3", term_to_number,
                                     PAIR_ITEM(throng_share, kind, weight), .may_be_tags = true};
    return read_pairs(r, value, &shares, target);
}

static const char *const entry_endings[] = {[THRONG_LEAVE] = "leave", [THRONG_STAY] = "stay", NULL};

/* The definition comes first, so that the offsets of its members hold for the whole. */
typedef struct entry_item {
    throng_entry_def def;
    figure shape;
    population_file rows;
} entry_item;

static bool read_entry_goals(reader *r, const node *value, void *target) {
    throng_entry_def *def = target;
    return read_goals(r, value, &def->goals, &def->goal_weights);
}

static bool read_population(reader *r, const node *value, void *target) {
    entry_item *entry = target;
    return read_population_file(r, value, &entry->rows, &entry->def.population);
}

static const form_key entry_keys[] = {
    {"name", read_name, INTO(throng_entry_def, name), .required = true},
    {.name = "for"},
    {"goals", .read = read_entry_goals},
    {"states", read_states, INTO(throng_entry_def, states)},
    {"chances", read_chances, INTO(throng_entry_def, chances)},
    {"kinds", read_shares, INTO(throng_entry_def, kinds)},
    {"groups", read_group_sizes, INTO(throng_entry_def, group_weights)},
    {"speed", read_speed, INTO(throng_entry_def, speed)},
    {"agents", .convert = term_to_count, INTO(throng_entry_def, agents)},
    {"population", .read = read_population},
    {"rate", .convert = term_to_rate, INTO(throng_entry_def, rate)},
    {"rates", read_rates, INTO(throng_entry_def, rates)},
    {"timetable", read_timetable, INTO(throng_entry_def, timetable)},
    {"delay", read_duration, INTO(throng_entry_def, delay)},
    {"then", .words = entry_endings, INTO(throng_entry_def, then)},
    {"shape", read_shape, INTO(entry_item, shape)},
    {"at", read_position, INTO(entry_item, shape)},
    {"reachable", read_flag, INTO(throng_entry_def, reachable)},
    {"level", .convert = term_to_count, INTO(throng_entry_def, level)},
    {"closed", read_flag, INTO(throng_entry_def, closed)},
};

bool define_entry(reader *r, const item *repeat) {
    entry_item entry = {.def = throng_default_entry()};
    bool ok = read_item(r, repeat, FORM("an entry", entry_keys), &entry) &&
              resolve_item_level(r, repeat, &entry.shape, "level", &entry.def.level) &&
              store_shape(r, &entry.shape, &entry.def.shape) &&
              throng_add_entry(r->builder, &entry.def, &r->error) == THRONG_OK;
    release_population_file(r, &entry.rows);
    return ok;
}
