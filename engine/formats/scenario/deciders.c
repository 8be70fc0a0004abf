/* The `deciders` section: sets of desires, and diagrams. */
#include "formats/scenario/sections.h"

static bool read_choice_goal(reader *r, const node *value, void *target) {
    const char **goal = target;
    if (!read_formula(r, value, goal))
        return false;
    if (same_word(*goal, "none"))
        *goal = "";
    return true;
}

static bool read_interruption(reader *r, const node *value, void *target) {
    static const char *const drop_then_resume[] = {"drop", "resume", NULL};
    size_t resumes = 0;
    bool ok = choose_word(r, value, drop_then_resume, "'resume' or 'drop'", &resumes);
    *(bool *)target = resumes;
    return ok;
}

static const form_key desire_keys[] = {
    {"goal", read_choice_goal, INTO(throng_choice_def, goal), .required = true},
    {"name", read_name, INTO(throng_choice_def, name)},
    {.name = "for"},
    {"when", read_formula, INTO(throng_choice_def, when)},
    {"until", read_formula, INTO(throng_choice_def, until)},
    {"priority", read_formula, INTO(throng_choice_def, priority)},
    {"then", .words = ending_words, INTO(throng_choice_def, then)},
    {"interrupted", read_interruption, INTO(throng_choice_def, resumes)},
};

static const form_key option_keys[] = {
    {"name", read_name, INTO(throng_choice_def, name), .required = true},
    {.name = "for"},
    {"goal", read_choice_goal, INTO(throng_choice_def, goal)},
    {"then", .words = ending_words, INTO(throng_choice_def, then)},
};

static bool read_desires(reader *r, const node *value, void *target) {
    throng_choice_def def = throng_default_choice();
    return read_items(r, value, FORM("a desire", desire_keys), &def, sizeof def, target);
}

static bool read_options(reader *r, const node *value, void *target) {
    throng_choice_def def = throng_default_choice();
    return read_items(r, value, FORM("an option", option_keys), &def, sizeof def, target);
}

static bool read_diagram_file(reader *r, const node *value, void *target) {
    named_file file;
    return read_named_file(r, value, &file) &&
           (throng_read_diagram(&file.load, target, &r->error) == THRONG_OK ||
            blame_file(r, value->location, file.name));
}

static const char *const traversals[] = {[THRONG_FULL_DESCENT] = "full",
                                         [THRONG_ON_EVENTS] = "events",
                                         [THRONG_TIME_SLOTS] = "slots",
                                         NULL};

static bool read_slots(reader *r, const node *value, void *target) {
    term_list terms = {0};
    if (!collect_tags(r, value, &terms))
        return false;
    uint32_t *slots = reader_allocate(r, terms.count, sizeof *slots);
    for (size_t i = 0; slots && i < terms.count; i++) {
        term written = terms.items[i];
        int64_t count = 0;
        if (!parse_integer(text_of(written.text), &count) || count < 0 || count > UINT32_MAX)
            return REJECT(r, written.location,
                          "write a whole number for each layer, as in '1, 2, 3'");
        slots[i] = (uint32_t)count;
    }
    store_list(target, slots, terms.count);
    return slots;
}

static const form_key decider_keys[] = {
    {"name", read_name, INTO(throng_decider_def, name), .required = true},
    {.name = "for"},
    {"desires", read_desires, INTO(throng_decider_def, choices)},
    {"margin", .convert = term_to_number, INTO(throng_decider_def, margin)},
    {"diagram", read_diagram_file, INTO(throng_decider_def, diagram)},
    {"options", read_options, INTO(throng_decider_def, choices)},
    {"when", read_formula, INTO(throng_decider_def, when)},
    {"traversal", .words = traversals, INTO(throng_decider_def, traversal)},
    {"slots", read_slots, INTO(throng_decider_def, slots)},
};

static bool check_keys_are_read(reader *r, const node *decider) {
    const node *slots = find_key(decider, "slots");
    if (slots && !find_key(decider, "traversal"))
        return REJECT(r, slots->location, "'slots' is read only with 'traversal: slots'; add that");
    const node *stray = find_key(decider, "options");
    if (find_key(decider, "diagram"))
        stray = find_key(decider, find_key(decider, "desires") ? "desires" : "margin");
    return !stray || REJECT(r, stray->location,
                            "a decider has 'desires' and a 'margin', or a 'diagram' and 'options'");
}

bool define_decider(reader *r, const item *repeat) {
    throng_decider_def def = throng_default_decider();
    bool ok = read_item(r, repeat, FORM("a decider", decider_keys), &def) &&
              check_keys_are_read(r, repeat->written) &&
              throng_add_decider(r->builder, &def, &r->error) == THRONG_OK;
    throng_diagram_release(def.diagram);
    return ok;
}
