#include "formats/sections.h"

#include "formats/bare_times.h"
#include "formats/beliefs.h"
#include "formats/tables.h"
#include "formats/tags.h"
#include "formats/times.h"

enum { FORMAT_VERSION = 1 };

/* A title is free text, so "<" means nothing in it. */
static bool read_title(reader *r, const node *value, void *unused) {
    (void)unused;
    if (value->kind != NODE_TEXT)
        return REJECT(r, value->location, "a title is one piece of text; put it in quotes");
    return check_no_hashed_name(r, value) && reader_mark(r, NULL, value->location) &&
           throng_set_title(r->builder, string_of(value), &r->error) == THRONG_OK;
}

static bool read_tick(reader *r, const node *value, void *unused) {
    (void)unused;
    double seconds = 0;
    return read_span(r, value, &seconds) && reader_mark(r, NULL, value->location) &&
           throng_set_tick(r->builder, seconds, &r->error) == THRONG_OK;
}

static const field scenario_fields[] = {
    {"throng", NULL, 0, 0},          {"name", read_title, 0, 0},
    {"tick", read_tick, 0, 0},       {"starts", NULL, 0, 0},
    {"parameters", NULL, 0, 0},      {"tables", NULL, 0, 0},
    {"facts", read_facts, 0, 0},     {"globals", read_globals, 0, 0},
    {"actions", read_actions, 0, 0}, {"tasks", read_tasks, 0, 0},
    {"kinds", read_kinds, 0, 0},     {"searches", read_searches, 0, 0},
    {"import", read_import, 0, 0},   {"entries", read_entries, 0, 0},
    {"areas", read_areas, 0, 0},     {"events", read_events, 0, 0},
    {"cycle", read_cycle, 0, 0},     {"attributes", read_attributes, 0, 0},
    {"fields", read_fields, 0, 0},   {"senses", read_senses, 0, 0},
    {"rules", read_rules, 0, 0},     {"deciders", read_deciders, 0, 0},
    {"floor", read_floor, 0, 0},     {NULL, NULL, 0, 0},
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

static const node *find_section(const node *root, const char *name) {
    const node *key = find_key(root, name);
    return key ? value_of(key) : NULL;
}

/* These are read first wherever they are written, since the other sections' values use them. */
static bool read_preamble(reader *r, const node *root) {
    const node *tables = find_section(root, "tables"), *origin = find_section(root, "starts");
    return read_parameters(r, find_section(root, "parameters")) &&
           (!tables || read_tables(r, tables)) && (!origin || read_origin(r, origin));
}

bool read_sections(reader *r, const node *root) {
    static const form scenario_form = {"a scenario", scenario_fields};
    r->root = root;
    return check_version(r, root) && check_keys(r, root, &scenario_form) &&
           read_preamble(r, root) && read_values(r, root, &scenario_form, r->builder) &&
           judge_bare_times(r);
}
