/* The public calls that describe what agents believe. */
#include "base/random.h"
#include "decide/hazards.h"
#include "scenario/builder.h"

throng_status draft_located_name(draft *draft, const char *written, located_name *name,
                                 throng_error *error) {
    *name = (located_name){text_trim(text_of(written)), draft_location(draft, written)};
    name->text.start = arena_text(&draft->arena, name->text.start, name->text.length);
    return MEMORY_STATUS(error, name->text.start);
}

throng_status draft_own_name(draft *draft, const char *written, definition *own, located_name *name,
                             throng_error *error) {
    TRY(draft_define(draft, written, AS_LABEL, own, error));
    *name = (located_name){draft_name(draft, *own)->name, draft_name(draft, *own)->location};
    return THRONG_OK;
}

static throng_status add_attribute(mind_draft *mind, draft *draft, const throng_attribute_def *def,
                                   throng_error *error) {
    draft_attribute added;
    TRY(draft_own_name(draft, def->name, &added.own, &added.name, error));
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
