/* Sets of desires, and the diagrams of hierarchies. */
#include "formats/beliefs.h"
#include "formats/file.h"
#include "formats/items.h"
#include "formats/numbers.h"
#include "formats/tags.h"
#include "formats/values.h"
#include "throng/formats.h"

static bool read_choice_goal(reader *r, const node *value, void *target) {
    const char **goal = target;
    if (!read_formula(r, value, goal))
        return false;
    if (same_word(*goal, "none"))
        *goal = "";
    return true;
}

static bool read_afterwards(reader *r, const node *value, void *target) {
    static const char *const words[] = {
        [THRONG_LEAVE] = "leave", [THRONG_STAY] = "stay", [THRONG_RESUME] = "resume", NULL};
    size_t then = 0;
    bool ok = choose_word(r, value, words, "'resume', 'stay' or 'leave'", &then);
    *(throng_then *)target = (throng_then)then;
    return ok;
}

static bool read_interruption(reader *r, const node *value, void *target) {
    static const char *const drop_then_resume[] = {"drop", "resume", NULL};
    size_t resumes = 0;
    bool ok = choose_word(r, value, drop_then_resume, "'resume' or 'drop'", &resumes);
    *(bool *)target = resumes;
    return ok;
}

static const field desire_fields[] = {
    {"goal", read_choice_goal, offsetof(throng_choice_def, goal), FIELD_REQUIRED},
    {"name", read_name, offsetof(throng_choice_def, name), 0},
    {"for", NULL, 0, 0},
    {"when", read_formula, offsetof(throng_choice_def, when), 0},
    {"until", read_formula, offsetof(throng_choice_def, until), 0},
    {"priority", read_formula, offsetof(throng_choice_def, priority), 0},
    {"then", read_afterwards, offsetof(throng_choice_def, then), 0},
    {"interrupted", read_interruption, offsetof(throng_choice_def, resumes), 0},
    {NULL, NULL, 0, 0},
};

static const field option_fields[] = {
    {"name", read_name, offsetof(throng_choice_def, name), FIELD_REQUIRED},
    {"for", NULL, 0, 0},
    {"goal", read_choice_goal, offsetof(throng_choice_def, goal), 0},
    {"then", read_afterwards, offsetof(throng_choice_def, then), 0},
    {NULL, NULL, 0, 0},
};

static bool read_choices(reader *r, const node *value, const form *shape, throng_decider_def *def) {
    pile items = {0};
    if (!collect_items(r, value, &items))
        return false;
    throng_choice_def *choices = reader_allocate(r, items.count, sizeof *choices);
    for (size_t i = 0; choices && i < items.count; i++) {
        choices[i] = throng_default_choice();
        if (!read_item(r, (const item *)items.items + i, shape, &choices[i]))
            return false;
    }
    def->choices = choices;
    def->choice_count = items.count;
    return choices;
}

static bool read_desires(reader *r, const node *value, void *target) {
    static const form desire_form = {"a desire", desire_fields};
    return read_choices(r, value, &desire_form, target);
}

static bool read_options(reader *r, const node *value, void *target) {
    static const form option_form = {"an option", option_fields};
    return read_choices(r, value, &option_form, target);
}

static bool read_diagram_file(reader *r, const node *value, void *target) {
    named_file file;
    if (!read_named_file(r, value, &file))
        return false;
    throng_load_def def = throng_default_load();
    def.text = file.contents.start;
    def.text_bytes = file.contents.length;
    def.allocator = r->load->allocator;
    throng_error cause;
    if (throng_read_diagram(&def, target, &cause) == THRONG_OK)
        return true;
    if (cause.status == THRONG_NO_MEMORY)
        return reader_out_of_memory(r);
    if (cause.line == 0)
        return REJECT(r, value->location, "%.*s: %s", QUOTE_STRING(file.name), cause.message);
    return REJECT(r, value->location, "%.*s:%u:%u: %s", QUOTE_STRING(file.name), cause.line,
                  cause.column, cause.message);
}

static bool read_traversal(reader *r, const node *value, void *target) {
    static const char *const words[] = {[THRONG_FULL_DESCENT] = "full",
                                        [THRONG_ON_EVENTS] = "events",
                                        [THRONG_TIME_SLOTS] = "slots",
                                        NULL};
    size_t traversal = 0;
    bool ok = choose_word(r, value, words, "'full', 'events' or 'slots'", &traversal);
    *(throng_traversal *)target = (throng_traversal)traversal;
    return ok;
}

static bool read_slots(reader *r, const node *value, void *target) {
    throng_decider_def *def = target;
    pile terms = {0};
    if (!collect_tags(r, value, &terms))
        return false;
    uint32_t *slots = reader_allocate(r, terms.count, sizeof *slots);
    for (size_t i = 0; slots && i < terms.count; i++) {
        term written = ((const term *)terms.items)[i];
        int64_t count = 0;
        if (!parse_integer(text_of(written.text), &count) || count < 0 || count > UINT32_MAX)
            return REJECT(r, written.location,
                          "write a whole number for each layer, as in '1, 2, 3'");
        slots[i] = (uint32_t)count;
    }
    def->slots = slots;
    def->slot_count = terms.count;
    return slots;
}

static const field decider_fields[] = {
    {"name", read_name, offsetof(throng_decider_def, name), FIELD_REQUIRED},
    {"for", NULL, 0, 0},
    {"desires", read_desires, 0, 0},
    {"margin", read_number, offsetof(throng_decider_def, margin), 0},
    {"diagram", read_diagram_file, offsetof(throng_decider_def, diagram), 0},
    {"options", read_options, 0, 0},
    {"when", read_formula, offsetof(throng_decider_def, when), 0},
    {"traversal", read_traversal, offsetof(throng_decider_def, traversal), 0},
    {"slots", read_slots, 0, 0},
    {NULL, NULL, 0, 0},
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

static bool define_decider(reader *r, const item *repeat) {
    static const form decider_form = {"a decider", decider_fields};
    throng_decider_def def = throng_default_decider();
    bool ok = read_item(r, repeat, &decider_form, &def) &&
              check_keys_are_read(r, repeat->written) &&
              throng_add_decider(r->builder, &def, &r->error) == THRONG_OK;
    throng_diagram_release(def.diagram);
    return ok;
}

bool read_deciders(reader *r, const node *value, void *unused) {
    (void)unused;
    return define_items(r, value, define_decider);
}
