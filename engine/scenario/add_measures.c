/* The public calls that describe measures. Their places are checked when they are compiled. */
#include "scenario/scenario.h"
#include "walk/floor/region.h"

#define LONGEST_WINDOW 86400.0
#define HIGHEST_DENSITY 100.0

bool keep_measure_points(arena *arena, throng_measure_def *def) {
    if (def->line_count == 0)
        return keep_polygons(arena, &def->shape);
    return (def->line = arena_copy(arena, def->line, def->line_count, sizeof *def->line));
}

static throng_status add_measure(throng_builder *builder, const throng_measure_def *def,
                                 throng_error *error) {
    draft *draft = &builder->draft;
    draft_measure added = {.def = *def};
    TRY(draft_define(draft, def->name, AS_LABEL, &added.own, error));
    source_location where = draft_location(draft, def->name);
    if (builder->measures.count == THRONG_MAX_MEASURES)
        return REFUSE_AT(error, where, "a scenario may have at most %d measures",
                         THRONG_MAX_MEASURES);
    if ((def->line_count > 0) == (def->shape.point_count > 0))
        return REFUSE_AT(error, where, "the measure '%s' needs either a line or a shape",
                         def->name);
    TRY(draft_check_number(draft, &def->window, 1, LONGEST_WINDOW, "a window, in seconds,", error));
    TRY(draft_check_number(draft, &def->above, 0, HIGHEST_DENSITY, "a density", error));
    TRY(draft_check_shape(draft, &(throng_shape){(const double *)def->line, def->line_count},
                          error));
    throng_error cause;
    if (def->line_count == 0 && shape_check(&def->shape, "a measure", &cause) != THRONG_OK)
        return REFUSE_AT(error, where, "%s", cause.message);
    if (def->line_count > 0)
        added.def.shape = (throng_polygons){0};
    TRY_MEMORY(error, keep_measure_points(&draft->arena, &added.def));
    return DRAFT_FILE(draft, &builder->measures, added, error);
}

throng_status throng_add_measure(throng_builder *builder, const throng_measure_def *def,
                                 throng_error *error) {
    ACCEPT_FOR_BUILDER(error, builder, def, throng_default_measure());
    return ADD(builder, add_measure(builder, def, error));
}

const throng_measure_def *throng_measure_of(const throng_scenario *scenario, uint32_t measure) {
    return scenario && measure < scenario->measures.defs.count
               ? &scenario->measures.defs.items[measure]
               : NULL;
}
