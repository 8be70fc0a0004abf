/* The section that takes a scenario's facts and actions from PDDL or HDDL files. */
#include "formats/distributions.h"
#include "formats/file.h"
#include "formats/items.h"
#include "formats/sections.h"
#include "formats/traits.h"
#include "formats/values.h"
#include "throng/pddl.h"

typedef struct import_section {
    throng_import_def def;
    const node *files[2]; /* The domain's and the problem's. */
} import_section;

static bool keep_node(reader *r, const node *value, void *target) {
    (void)r;
    *(const node **)target = value;
    return true;
}

static const field timing_fields[] = {
    {"name", read_name, offsetof(throng_import_action, name), FIELD_REQUIRED},
    {"for", NULL, 0, 0},
    {"takes", read_duration, offsetof(throng_import_action, takes), FIELD_REQUIRED},
    {NULL, NULL, 0, 0},
};

static bool read_timings(reader *r, const node *value, void *target) {
    static const form timing_form = {"an imported action", timing_fields};
    throng_import_def *def = target;
    def->actions = read_items(r, value, &timing_form, sizeof *def->actions, &def->action_count);
    return def->actions != NULL;
}

static const field import_fields[] = {
    {"domain", keep_node, offsetof(import_section, files[0]), FIELD_REQUIRED},
    {"problem", keep_node, offsetof(import_section, files[1]), FIELD_REQUIRED},
    {"goal", read_name, offsetof(import_section, def.goal), 0},
    {"facts", read_tags, offsetof(import_section, def.facts), 0},
    {"globals", read_tags, offsetof(import_section, def.globals), 0},
    {"actions", read_timings, offsetof(import_section, def), 0},
    {NULL, NULL, 0, 0},
};

static bool read_files(reader *r, const import_section *wanted, throng_pddl **pddl) {
    named_file files[2];
    throng_load_def loads[2];
    for (size_t i = 0; i < LENGTH(files); i++) {
        if (!read_named_file(r, wanted->files[i], &files[i]))
            return false;
        loads[i] = throng_default_load();
        loads[i].text = files[i].contents.start;
        loads[i].text_bytes = files[i].contents.length;
        loads[i].allocator = r->lasting.memory->allocator;
    }
    const throng_load_def *blamed;
    throng_error error;
    if (throng_pddl_read(&loads[0], &loads[1], pddl, &blamed, &error) == THRONG_OK)
        return true;
    if (error.status == THRONG_NO_MEMORY)
        return reader_out_of_memory(r);
    return REJECT(r, wanted->files[blamed - loads]->location, "%s:%u:%u: %s",
                  files[blamed - loads].name, error.line, error.column, error.message);
}

static bool add_tags(reader *r, const char *tags, pile *all) {
    return !tags || (pile_add(r, all, tags, strlen(tags), 1) && pile_add(r, all, ",", 1, 1));
}

static bool read_some_keys(reader *r, const item *repeat, const field *fields, void *target) {
    binding *outer = r->scope;
    r->scope = repeat->scope;
    bool ok = repeat->written->kind != NODE_MAP ||
              read_values(r, repeat->written, &(form){"an item", fields}, target);
    r->scope = outer;
    return ok;
}

static bool add_tags_of_event(reader *r, const item *repeat, pile *all) {
    static const field set_fields[] = {{"set", read_tags, 0, 0}, {NULL, NULL, 0, 0}};
    const char *tags = NULL;
    return read_some_keys(r, repeat, set_fields, &tags) && add_tags(r, tags, all);
}

static bool add_starts_of_item(reader *r, const item *repeat, pile *all) {
    static const field start_fields[] = {
        {"states", read_states, offsetof(throng_entry_def, states), 0},
        {"chances", read_chances, offsetof(throng_entry_def, chances), 0},
        {NULL, NULL, 0, 0},
    };
    throng_entry_def def = throng_default_entry();
    bool ok = read_some_keys(r, repeat, start_fields, &def);
    for (size_t i = 0; ok && i < def.state_count; i++)
        ok = add_tags(r, def.states[i].facts, all);
    for (size_t i = 0; ok && i < def.chance_count; i++)
        ok = add_tags(r, def.chances[i].fact, all);
    return ok;
}

typedef bool tag_adder(reader *r, const item *repeat, pile *all);

static bool add_tags_of_section(reader *r, const char *section, tag_adder *add, pile *all) {
    const node *key = find_key(r->root, section);
    pile items = {0};
    bool ok =
        !key || value_of(key)->kind == NODE_NOTHING || collect_items(r, value_of(key), &items);
    for (size_t i = 0; ok && i < items.count; i++)
        ok = add(r, (const item *)items.items + i, all);
    return ok;
}

/* These sections may come later in the file, but grounding has to know what they give to agents. */
static bool read_starts(reader *r, const char **starts) {
    pile tags = {0};
    bool ok = add_tags_of_section(r, "entries", add_starts_of_item, &tags) &&
              add_tags_of_section(r, "kinds", add_starts_of_item, &tags) &&
              add_tags_of_section(r, "events", add_tags_of_event, &tags) &&
              add_tags(r, r->load->starts, &tags) && pile_add(r, &tags, "", 1, 1);
    *starts = tags.items;
    return ok;
}

bool read_import(reader *r, const node *value, void *unused) {
    static const form import_form = {"an import", import_fields};
    (void)unused;
    import_section wanted = {.def = throng_default_import()};
    wanted.def.line = value->location.line;
    wanted.def.column = value->location.column;
    throng_pddl *pddl = NULL;
    bool ok = read_form(r, value, &import_form, &wanted) && read_starts(r, &wanted.def.starts) &&
              read_files(r, &wanted, &pddl) &&
              throng_pddl_import(pddl, &wanted.def, r->builder, &r->error) == THRONG_OK;
    throng_pddl_destroy(pddl);
    return ok;
}
