/* The section that takes a scenario's facts and actions from PDDL or HDDL files. */
#include "formats/scenario/sections.h"
#include "throng/pddl.h"

static const form_key timing_keys[] = {
    {"name", read_name, INTO(throng_import_action, name), .required = true},
    {.name = "for"},
    {"takes", read_duration, INTO(throng_import_action, takes), .required = true},
};

static bool read_timings(reader *r, const node *value, void *target) {
    throng_import_action def = {0};
    return read_items(r, value, FORM("an imported action", timing_keys), &def, sizeof def, target);
}

static bool read_crews(reader *r, const node *value, void *target) {
    static const pair_form crews = {"crew", "hunt: 2", term_to_number,
                                    PAIR_ITEM(throng_import_crew, name, members)};
    return read_pairs(r, value, &crews, target);
}

static const form_key import_keys[] = {
    {"domain", .required = true},
    {"problem", .required = true},
    {"goal", read_name, INTO(throng_import_def, goal)},
    {"facts", read_tags, INTO(throng_import_def, facts)},
    {"globals", read_tags, INTO(throng_import_def, globals)},
    {"actions", read_timings, INTO(throng_import_def, actions)},
    {"crews", read_crews, INTO(throng_import_def, crews)},
};

static bool read_files(reader *r, const node *section, throng_pddl **pddl) {
    const node *names[] = {find_value(section, "domain"), find_value(section, "problem")};
    named_file files[2];
    if (!read_named_file(r, names[0], &files[0]) || !read_named_file(r, names[1], &files[1]))
        return false;
    const throng_load_def *blamed;
    if (throng_pddl_read(&files[0].load, &files[1].load, pddl, &blamed, &r->error) == THRONG_OK)
        return true;
    size_t which = blamed == &files[1].load;
    return blame_file(r, names[which]->location, files[which].name);
}

/* The tags that an entry, a kind or an event gives to agents. */
typedef struct given_tags {
    throng_entry_def entry;
    const char *set;
} given_tags;

static const form_key given_keys[] = {
    {"states", read_states, INTO(given_tags, entry.states)},
    {"chances", read_chances, INTO(given_tags, entry.chances)},
    {"set", read_tags, INTO(given_tags, set)},
};

static bool add_tags(reader *r, const char *tags, char_list *all) {
    return !tags || (READER_APPEND(r, all, tags, strlen(tags)) && READER_PUSH(r, all, ','));
}

static bool add_tags_of_item(reader *r, const item *repeat, char_list *all) {
    given_tags given = {0};
    binding *outer = r->scope;
    r->scope = repeat->scope;
    bool ok = repeat->written->kind != NODE_MAP ||
              read_values(r, repeat->written, FORM("an item", given_keys), &given);
    r->scope = outer;
    for (size_t i = 0; ok && i < given.entry.state_count; i++)
        ok = add_tags(r, given.entry.states[i].facts, all);
    for (size_t i = 0; ok && i < given.entry.chance_count; i++)
        ok = add_tags(r, given.entry.chances[i].fact, all);
    return ok && add_tags(r, given.set, all);
}

/* These sections may come later in the file, but grounding has to know what they give to agents. */
static bool read_starts(reader *r, const char **starts) {
    static const char *const sections[] = {"entries", "kinds", "events"};
    item_list items = {0};
    char_list tags = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < LENGTH(sections); i++) {
        const node *list = find_value(r->root, sections[i]);
        ok = !list || collect_items(r, list, &items);
    }
    for (size_t i = 0; ok && i < items.count; i++)
        ok = add_tags_of_item(r, &items.items[i], &tags);
    ok = ok && add_tags(r, r->load->starts, &tags) && READER_PUSH(r, &tags, '\0');
    *starts = tags.items;
    return ok;
}

bool read_import(reader *r, const node *value, void *builder) {
    throng_import_def def = throng_default_import();
    def.line = value->location.line;
    def.column = value->location.column;
    throng_pddl *pddl = NULL;
    bool ok = read_form(r, value, FORM("an import", import_keys), &def) &&
              read_starts(r, &def.starts) && read_files(r, value, &pddl) &&
              throng_pddl_import(pddl, &def, builder, &r->error) == THRONG_OK;
    throng_pddl_destroy(pddl);
    return ok;
}
