#include "formats/scenario/sections.h"
#include "formats/tables/tables.h"

enum { FORMAT_VERSION = 1 };

/* Text is free, so "<" means nothing in it. */
static bool check_text(reader *r, const node *value, const char *what) {
    if (value->kind != NODE_TEXT)
        return REJECT(r, value->location, "%s is one piece of text; put it in quotes", what);
    return check_no_hashed_name(r, value) && reader_mark(r, NULL, value->location);
}

static bool read_title(reader *r, const node *value, void *builder) {
    return check_text(r, value, "a title") &&
           throng_set_title(builder, string_of(value), &r->error) == THRONG_OK;
}

static bool read_host(reader *r, const node *value, void *builder) {
    return check_text(r, value, "'host'") &&
           throng_set_host(builder, string_of(value), &r->error) == THRONG_OK;
}

static bool read_tick(reader *r, const node *value, void *builder) {
    double seconds = 0;
    return read_number(r, value, term_to_seconds, AS_DOUBLE, &seconds) &&
           reader_mark(r, NULL, value->location) &&
           throng_set_tick(builder, seconds, &r->error) == THRONG_OK;
}

static bool read_cycle(reader *r, const node *value, void *builder) {
    double seconds = 0;
    return read_number(r, value, term_to_seconds, AS_DOUBLE, &seconds) &&
           reader_mark(r, NULL, value->location) &&
           throng_set_cycle(builder, seconds, &r->error) == THRONG_OK;
}

/* The floor's heights say which level an area or an entry is on, so the floor is read first. */
static bool read_floor_first(reader *r, void *builder) {
    const node *floor = find_value(r->root, "floor");
    return !floor || read_floor(r, floor, builder);
}

static bool read_entries(reader *r, const node *value, void *builder) {
    return read_floor_first(r, builder) && define_items(r, value, define_entry);
}

static bool read_areas(reader *r, const node *value, void *builder) {
    return read_floor_first(r, builder) && define_items(r, value, define_area);
}

static bool read_gate_lines(reader *r, const node *value, void *builder) {
    return read_floor_first(r, builder) && define_items(r, value, define_gate_line);
}

static bool read_vehicles(reader *r, const node *value, void *builder) {
    return read_floor_first(r, builder) && define_items(r, value, define_vehicle);
}

static bool read_measures(reader *r, const node *value, void *builder) {
    return read_floor_first(r, builder) && define_items(r, value, define_measure);
}

static const form_key scenario_keys[] = {
    {.name = "throng"},
    {"name", .read = read_title},
    {"host", .read = read_host},
    {"tick", .read = read_tick},
    {.name = "starts"},
    {.name = "parameters"},
    {.name = "tables"},
    {"facts", .read = read_facts},
    {"targets", .read = read_targets},
    {"globals", .define = define_global},
    {"actions", .define = define_action},
    {"tasks", .define = define_task},
    {"kinds", .define = define_kind},
    {"searches", .define = define_search},
    {"import", .read = read_import},
    {"entries", .read = read_entries},
    {"areas", .read = read_areas},
    {"events", .define = define_event},
    {"cycle", .read = read_cycle},
    {"attributes", .define = define_attribute},
    {"fields", .define = define_field},
    {"senses", .define = define_sense},
    {"rules", .define = define_rule},
    {"deciders", .define = define_decider},
    {"floor", .read = read_floor},
    {"gate_lines", .read = read_gate_lines},
    {"vehicles", .read = read_vehicles},
    {"measures", .read = read_measures},
};

/* The version comes first, since it would explain any key that is unknown. */
static bool check_version(reader *r, const node *root) {
    const node *key = root->kind == NODE_MAP ? find_key(root, "throng") : NULL;
    if (!key)
        return REJECT(r, root->location,
                      "this is not a scenario, or it lacks the line 'throng: %d'", FORMAT_VERSION);
    term written;
    double version = 0;
    if (!single_term(r, value_of(key), &written) || !term_to_number(r, written, &version))
        return false;
    return version == FORMAT_VERSION ||
           REJECT(r, written.location,
                  "the file is in format %.*s, and Throng %s reads 'throng: %d'",
                  QUOTE_STRING(written.text), THRONG_VERSION, FORMAT_VERSION);
}

/* Parameters, tables and `starts` are read first wherever they are written, since the values of the
 * other sections use them. */
bool read_sections(reader *r) {
    const form *scenario = FORM("a scenario", scenario_keys);
    if (!check_version(r, r->root) || !check_keys(r, r->root, scenario))
        return false;
    const node *tables = find_value(r->root, "tables"), *origin = find_value(r->root, "starts");
    return read_parameters(r, find_value(r->root, "parameters")) &&
           (!tables || read_tables(r, tables)) &&
           (!origin || (read_origin(r, origin) &&
                        throng_set_start_time(r->builder, r->origin, &r->error) == THRONG_OK)) &&
           read_values(r, r->root, scenario, r->builder) && check_bare_times(r);
}
