/* The public calls that describe minds. */
#include "scenario/builder.h"

static throng_status set_cycle(throng_builder *builder, double seconds, throng_error *error) {
    TRY(draft_check_number(&builder->draft, &seconds, 0, 1e6, "a cycle", error));
    builder->mind.cycle_seconds = seconds;
    return THRONG_OK;
}

throng_status throng_set_cycle(throng_builder *builder, double seconds, throng_error *error) {
    REQUIRE(error, builder);
    return ADD(builder, set_cycle(builder, seconds, error));
}

throng_status throng_add_attribute(throng_builder *builder, const throng_attribute_def *def,
                                   throng_error *error) {
    ACCEPT_FOR_BUILDER(error, builder, def, throng_default_attribute());
    return ADD(builder, mind_add_attribute(&builder->mind, &builder->draft, def, error));
}

throng_status throng_add_field(throng_builder *builder, const throng_field_def *def,
                               throng_error *error) {
    ACCEPT_FOR_BUILDER(error, builder, def, throng_default_field());
    return ADD(builder, mind_add_field(&builder->mind, &builder->draft, def, error));
}

throng_status throng_add_sense(throng_builder *builder, const throng_sense_def *def,
                               throng_error *error) {
    ACCEPT_FOR_BUILDER(error, builder, def, throng_default_sense());
    return ADD(builder, mind_add_sense(&builder->mind, &builder->draft, def, error));
}

throng_status throng_add_rule(throng_builder *builder, const throng_rule_def *def,
                              throng_error *error) {
    ACCEPT_FOR_BUILDER(error, builder, def, throng_default_rule());
    return ADD(builder, mind_add_rule(&builder->mind, &builder->draft, def, error));
}

throng_status throng_add_decider(throng_builder *builder, const throng_decider_def *def,
                                 throng_error *error) {
    ACCEPT_FOR_BUILDER(error, builder, def, throng_default_decider());
    return ADD(builder, mind_add_decider(&builder->mind, &builder->draft, def, error));
}
