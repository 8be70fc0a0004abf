/* The public calls that describe a floor. Its geometry is checked when it is compiled. */
#include "scenario/builder.h"
#include "walk/calibration.h"
#include "walk/floor/region.h"
#include "walk/links/link_measures.h"

bool keep_polygons(arena *arena, throng_polygons *shape) {
    shape->points = arena_copy(arena, shape->points, shape->point_count, sizeof *shape->points);
    if (!shape->rings)
        return shape->points;
    shape->rings = arena_copy(arena, shape->rings, shape->ring_count, sizeof *shape->rings);
    return shape->points && shape->rings;
}

bool keep_name(arena *arena, const char **name) {
    text trimmed = text_trim(text_of(*name));
    *name = trimmed.length > 0 ? arena_text(arena, trimmed.start, trimmed.length) : NULL;
    return *name || trimmed.length == 0;
}

static throng_status draft_polygons(draft *draft, throng_polygons *shape, const char *what,
                                    throng_error *error) {
    throng_error cause;
    if (shape_check(shape, what, &cause) != THRONG_OK)
        return REFUSE_AT(error, draft_location(draft, NULL), "%s", cause.message);
    return MEMORY_STATUS(error, keep_polygons(&draft->arena, shape));
}

static throng_status add_part(throng_builder *builder, uint32_t level, throng_polygons shape,
                              throng_error *error) {
    draft_part part = {shape, level, draft_location(&builder->draft, NULL)};
    TRY(draft_polygons(&builder->draft, &part.shape, "a floor", error));
    return MEMORY_STATUS(error, VECTOR_PUSH(&builder->memory, &builder->floor.parts, part));
}

throng_status throng_add_floor(throng_builder *builder, uint32_t level,
                               const throng_polygons *shape, throng_error *error) {
    REQUIRE(error, builder && shape);
    return ADD(builder, add_part(builder, level, *shape, error));
}

throng_status builder_add_ground(throng_builder *builder, throng_ground_def def,
                                 throng_error *error) {
    draft_ground ground = {def, draft_location(&builder->draft, NULL)};
    TRY(draft_polygons(&builder->draft, &ground.def.shape, "ground", error));
    return MEMORY_STATUS(error, keep_name(&builder->draft.arena, &ground.def.name) &&
                                    VECTOR_PUSH(&builder->memory, &builder->floor.grounds, ground));
}

throng_status throng_add_ground(throng_builder *builder, const throng_ground_def *def,
                                throng_error *error) {
    ACCEPT_FOR_BUILDER(error, builder, def, throng_default_ground());
    return ADD(builder, builder_add_ground(builder, *def, error));
}

static throng_status add_stairs(throng_builder *builder, const throng_stairs_def *def,
                                throng_error *error) {
    throng_error cause;
    const double *bad = find_bad_measure(MEASURES_OF(def), &cause);
    if (bad)
        return REFUSE_AT(error, draft_location(&builder->draft, bad), "%s", cause.message);
    draft_stairs stairs = {*def, draft_location(&builder->draft, NULL)};
    TRY(draft_polygons(&builder->draft, &stairs.def.from, "each end of stairs", error));
    TRY(draft_polygons(&builder->draft, &stairs.def.to, "each end of stairs", error));
    REQUIRE(error, def->stops || def->stop_count == 0);
    stairs.def.stops =
        arena_copy(&builder->draft.arena, def->stops, def->stop_count, sizeof *def->stops);
    return MEMORY_STATUS(error, stairs.def.stops &&
                                    keep_name(&builder->draft.arena, &stairs.def.name) &&
                                    VECTOR_PUSH(&builder->memory, &builder->floor.stairs, stairs));
}

throng_status throng_add_stairs(throng_builder *builder, const throng_stairs_def *def,
                                throng_error *error) {
    ACCEPT_FOR_BUILDER(error, builder, def, throng_default_stairs());
    return ADD(builder, add_stairs(builder, def, error));
}

throng_status throng_add_lane(throng_builder *builder, const throng_lane_def *def,
                              throng_error *error) {
    ACCEPT_FOR_BUILDER(error, builder, def, throng_default_lane());
    draft_lane lane = {*def, draft_location(&builder->draft, NULL)};
    return ADD(builder,
               MEMORY_STATUS(error, VECTOR_PUSH(&builder->memory, &builder->floor.lanes, lane)));
}

static throng_status set_radii(throng_builder *builder, double least, double most,
                               throng_error *error) {
    if (!(THRONG_MIN_RADIUS <= least && least <= most && most <= THRONG_MAX_RADIUS))
        return REFUSE_AT(error, draft_location(&builder->draft, NULL),
                         "a radius must be from %g to %g m, with the smaller number first",
                         THRONG_MIN_RADIUS, THRONG_MAX_RADIUS);
    builder->floor.least_radius = least;
    builder->floor.most_radius = most;
    return THRONG_OK;
}

throng_status throng_set_radii(throng_builder *builder, double least, double most,
                               throng_error *error) {
    REQUIRE(error, builder);
    return ADD(builder, set_radii(builder, least, most, error));
}

throng_status throng_set_calibration(throng_builder *builder, throng_calibration calibration,
                                     throng_error *error) {
    REQUIRE(error, builder);
    TRY(ADD(builder, check_calibration(calibration, draft_location(&builder->draft, NULL), error)));
    builder->floor.calibration = calibration;
    return THRONG_OK;
}

throng_status throng_set_time_gap(throng_builder *builder, double seconds, throng_error *error) {
    REQUIRE(error, builder);
    TRY(ADD(builder, check_time_gap(seconds, draft_location(&builder->draft, NULL), error)));
    builder->floor.time_gap = seconds;
    return THRONG_OK;
}

throng_status throng_set_walking(throng_builder *builder, bool walking, throng_error *error) {
    REQUIRE(error, builder);
    builder->floor.is_idle = !walking;
    return THRONG_OK;
}
