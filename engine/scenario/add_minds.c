/* The public calls that describe minds: what agents believe, and how they choose their goals. */
#include "base/random.h"
#include "decide/diagram.h"
#include "decide/hazards.h"
#include "scenario/builder.h"

#include <string.h>

static throng_status draft_located_name(draft *draft, const char *written, located_name *name,
                                        throng_error *error) {
    *name = (located_name){text_trim(text_of(written)), draft_location(draft, written)};
    name->text.start = arena_text(&draft->arena, name->text.start, name->text.length);
    return MEMORY_STATUS(error, name->text.start);
}

/* Starts a definition with its name. */
static throng_status draft_own_name(draft *draft, const char *written, definition *own,
                                    located_name *name, throng_error *error) {
    TRY(draft_define(draft, written, AS_LABEL, own, error));
    *name = (located_name){draft_name(draft, *own)->name, draft_name(draft, *own)->location};
    return THRONG_OK;
}

static throng_status add_attribute(mind_draft *mind, draft *draft, const throng_attribute_def *def,
                                   throng_error *error) {
    draft_attribute added;
    TRY(draft_own_name(draft, def->name, &added.own, &added.name, error));
    draft->tags.items[added.own.tags.first].names_attribute = true;
    TRY(draft_check_number(draft, &def->least, -FLT_MAX, FLT_MAX, "the start of a range", error));
    TRY(draft_check_number(draft, &def->most, def->least, FLT_MAX, "the end of this range", error));
    TRY(draft_check_number(draft, &def->from, def->least, def->most, "'starts'", error));
    TRY(draft_check_number(draft, &def->to, def->from, def->most, "the end of 'starts'", error));
    added.attribute = (attribute){(float)def->from, (float)def->to, (float)def->least,
                                  (float)def->most, text_hash(added.name.text)};
    return DRAFT_FILE(draft, &mind->attributes, added, error);
}

throng_status throng_add_attribute(throng_builder *builder, const throng_attribute_def *def,
                                   throng_error *error) {
    ACCEPT_FOR_BUILDER(error, builder, def, throng_default_attribute());
    return ADD(builder, add_attribute(&builder->mind, &builder->draft, def, error));
}

static throng_status add_field(mind_draft *mind, draft *draft, const throng_field_def *def,
                               throng_error *error) {
    draft_field field = {.content = *def};
    TRY(draft_own_name(draft, def->name, &field.own, &field.name, error));
    TRY(check_field(def, field.name.location, error));
    TRY_MEMORY(error, keep_field_content(&field.content, &draft->arena));
    return DRAFT_FILE(draft, &mind->fields, field, error);
}

throng_status throng_add_field(throng_builder *builder, const throng_field_def *def,
                               throng_error *error) {
    ACCEPT_FOR_BUILDER(error, builder, def, throng_default_field());
    return ADD(builder, add_field(&builder->mind, &builder->draft, def, error));
}

/* A cosine by its series, since the C library's differs between machines. */
static double cosine(double degrees) {
    double radians = degrees * (3.14159265358979323846 / 180), sum = 1, term = 1;
    for (int n = 2; n < 40; n += 2)
        sum += term *= -radians * radians / (n * (n - 1));
    return sum;
}

static throng_status read_view(draft *draft, const throng_sense_def *def, gaze *gaze,
                               throng_error *error) {
    TRY(draft_check_number(draft, &def->view, 0, 360, "a view", error));
    bool is_narrow = def->view < 360;
    if (is_narrow != (def->facing_x != NULL) || is_narrow != (def->facing_y != NULL))
        return REFUSE_AT(error, draft_location(draft, def->sets),
                         "a 'view' under 360 degrees, 'facing_x' and 'facing_y' go together");
    /* What lies exactly on the edge of the view is in it, however the sums round. */
    *gaze = (struct gaze){def->measure, (float)(cosine(def->view / 2) - 1e-6)};
    return THRONG_OK;
}

static throng_status add_sense(mind_draft *mind, draft *draft, const throng_sense_def *def,
                               throng_error *error) {
    REQUIRE(error, (unsigned)def->measure <= THRONG_DISTANCE);
    draft_sense sense;
    TRY(draft_own_name(draft, def->sets, &sense.own, &sense.sets, error));
    TRY(draft_located_name(draft, def->field, &sense.field, error));
    TRY(read_view(draft, def, &sense.gaze, error));
    TRY(draft_check_number(draft, &def->error, 0, 1, "an error", error));
    sense.error = (float)def->error;
    sense.salt = draw(text_hash(sense.sets.text), text_hash(sense.field.text));
    const char *sight[SIGHT_PARTS] = {def->chance, def->x ? def->x : "X", def->y ? def->y : "Y",
                                      def->radius, def->facing_x,         def->facing_y};
    for (unsigned part = 0; part < SIGHT_PARTS; part++)
        TRY(parse_formula(draft, sight[part], sense.salt + part, &sense.sight[part], error));
    return DRAFT_FILE(draft, &mind->senses, sense, error);
}

throng_status throng_add_sense(throng_builder *builder, const throng_sense_def *def,
                               throng_error *error) {
    ACCEPT_FOR_BUILDER(error, builder, def, throng_default_sense());
    return ADD(builder, add_sense(&builder->mind, &builder->draft, def, error));
}

static throng_status add_rule(mind_draft *mind, draft *draft, const throng_rule_def *def,
                              throng_error *error) {
    REQUIRE(error, def->changes);
    draft_rule rule;
    TRY(draft_define(draft, NULL, DROPPED, &rule.own, error));
    TRY(parse_formula(draft, def->when, text_hash(text_of(def->changes)), &rule.when, error));
    TRY(parse_changes(draft, def->changes, text_hash(text_of(def->when)), &rule.changes, error));
    return DRAFT_FILE(draft, &mind->rules, rule, error);
}

throng_status throng_add_rule(throng_builder *builder, const throng_rule_def *def,
                              throng_error *error) {
    ACCEPT_FOR_BUILDER(error, builder, def, throng_default_rule());
    return ADD(builder, add_rule(&builder->mind, &builder->draft, def, error));
}

throng_status throng_set_cycle(throng_builder *builder, double seconds, throng_error *error) {
    REQUIRE(error, builder);
    TRY(ADD(builder, draft_check_number(&builder->draft, &seconds, 0, 1e6, "a cycle", error)));
    builder->mind.cycle_seconds = seconds;
    return THRONG_OK;
}

/* Only when all is defined can a name be told to be a decider's. But a goal of several facts, or a
 * comparison, must be known to the domain before then. */
static throng_status read_goal(draft *draft, const char *written, located_name *goal,
                               throng_error *error) {
    TRY(draft_located_name(draft, written, goal, error));
    range tags;
    if (strpbrk(goal->text.start, "&<=>"))
        return draft_tags(draft, written, AS_GOAL, &tags, error);
    return draft_note_read(draft, text_after(goal->text, goal->text.start[0] == '-'), error);
}

/* An older host's choices are shorter, and so lie closer together. */
static throng_status copy_choice(const throng_decider_def *def, size_t index,
                                 throng_choice_def *whole, throng_error *error) {
    size_t size = def->choices->size;
    TRY(check_definition_size(size, sizeof *whole, "throng_add_decider", error));
    *whole = throng_default_choice();
    copy_definition(whole, (const char *)def->choices + index * size, size);
    return THRONG_OK;
}

static throng_status read_choice(draft *draft, const throng_choice_def *def, uint64_t salt,
                                 draft_choice *choice, throng_error *error) {
    REQUIRE(error, (unsigned)def->then <= THRONG_RESUME);
    *choice = (draft_choice){.then = def->then, .resumes = def->resumes};
    REQUIRE(error, def->name || def->goal);
    const char *name = def->name ? def->name : *def->goal ? def->goal : "none";
    TRY(draft_located_name(draft, name, &choice->name, error));
    TRY(read_goal(draft, def->goal ? def->goal : def->name, &choice->goal, error));
    salt = draw(salt, text_hash(choice->name.text));
    TRY(parse_formula(draft, def->when, salt, &choice->when, error));
    TRY(parse_formula(draft, def->until, salt + 1, &choice->until, error));
    return parse_formula(draft, def->priority, salt + 2, &choice->priority, error);
}

static throng_status read_desires(draft *draft, const throng_decider_def *def,
                                  draft_decider *decider, throng_error *error) {
    if (def->choice_count == 0)
        return REFUSE_AT(error, decider->name.location, "'%s' needs a diagram or some desires",
                         decider->name.text.start);
    draft_choice *choices = NEW_LIST(&draft->arena, &decider->choices, def->choice_count);
    TRY_MEMORY(error, choices);
    for (size_t i = 0; i < def->choice_count; i++) {
        throng_choice_def desire;
        TRY(copy_choice(def, i, &desire, error));
        TRY(read_choice(draft, &desire, text_hash(decider->name.text), &choices[i], error));
    }
    return THRONG_OK;
}

static throng_status read_option(draft *draft, const throng_node *decision,
                                 const throng_choice_def *def, draft_choice *choices,
                                 throng_error *error) {
    draft_choice choice;
    uint32_t option;
    TRY(read_choice(draft, def, 0, &choice, error));
    TRY(require_state(decision, choice.name.text.start, choice.name.location, &option, error));
    if (def->when || def->until || def->priority)
        return REFUSE_AT(error, choice.name.location,
                         "the diagram chooses '%s', so it takes no condition or priority",
                         choice.name.text.start);
    if (choices[option].name.text.start)
        return REFUSE_AT(error, choice.name.location, "the option '%s' is given twice",
                         choice.name.text.start);
    choices[option] = choice;
    return THRONG_OK;
}

/* An option that is not listed leads to the goal or decider of its own name. */
static throng_status read_options(draft *draft, const throng_decider_def *def,
                                  draft_decider *decider, throng_error *error) {
    const throng_diagram *diagram = def->diagram;
    if (diagram->decision_count != 1)
        return REFUSE_AT(error, decider->name.location,
                         "the diagram of '%s' has %u decisions; give each its own decider",
                         decider->name.text.start, diagram->decision_count);
    const throng_node *decision = diagram->nodes;
    while (decision->kind != THRONG_DECISION_NODE)
        decision++;
    draft_choice *choices = NEW_LIST(&draft->arena, &decider->choices, decision->state_count);
    TRY_MEMORY(error, choices);
    for (size_t i = 0; i < def->choice_count; i++) {
        throng_choice_def option;
        TRY(copy_choice(def, i, &option, error));
        TRY(read_option(draft, decision, &option, choices, error));
    }
    for (size_t option = 0; option < decision->state_count; option++) {
        if (choices[option].name.text.start)
            continue;
        throng_choice_def plain = throng_default_choice();
        plain.name = decision->states[option];
        TRY(read_choice(draft, &plain, 0, &choices[option], error));
        choices[option].name.location = choices[option].goal.location = decider->name.location;
    }
    for (uint32_t node = 0; node < diagram->node_count; node++)
        TRY(draft_note_read(draft, text_of(diagram->nodes[node].name), error));
    return THRONG_OK;
}

static throng_status add_decider(mind_draft *mind, draft *draft, const throng_decider_def *def,
                                 throng_error *error) {
    REQUIRE(error,
            (def->choices || def->choice_count == 0) && (def->slots || def->slot_count == 0));
    REQUIRE(error, (unsigned)def->traversal <= THRONG_TIME_SLOTS);
    draft_decider decider = {
        .diagram = def->diagram, .traversal = def->traversal, .slot_count = def->slot_count};
    TRY(draft_own_name(draft, def->name, &decider.own, &decider.name, error));
    TRY(draft_check_number(draft, &def->margin, 0, FLT_MAX, "a margin", error));
    decider.margin = (float)def->margin;
    TRY(parse_formula(draft, def->when, text_hash(decider.name.text), &decider.when, error));
    TRY((def->diagram ? read_options : read_desires)(draft, def, &decider, error));
    decider.slots = arena_copy(&draft->arena, def->slots, def->slot_count, sizeof *def->slots);
    TRY_MEMORY(error,
               decider.slots && VECTOR_PUSH(draft->arena.memory, &mind->diagrams, def->diagram));
    if (def->diagram)
        diagram_hold(def->diagram);
    return DRAFT_FILE(draft, &mind->deciders, decider, error);
}

throng_status throng_add_decider(throng_builder *builder, const throng_decider_def *def,
                                 throng_error *error) {
    ACCEPT_FOR_BUILDER(error, builder, def, throng_default_decider());
    return ADD(builder, add_decider(&builder->mind, &builder->draft, def, error));
}
