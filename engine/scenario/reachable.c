/* Entries and areas that are all the floor that can be reached. Such a place has its whole level
 * for a shape, unless it has its own. A pocket is a part from which no other area can be reached.
 */
#include "base/rings.h"
#include "scenario/scenario.h"
#include "walk/walk.h"

#define SAMPLE_DEPTH 0.25F /* How far inside its edges a polygon is sampled. */

throng_shape shape_of_level(const floor_plan *plan, uint32_t level, arena *arena) {
    const throng_polygons *polygons = &plan->levels.items[level];
    throng_point *corners =
        ARENA_NEW(arena, throng_point, polygons->point_count + polygons->ring_count);
    return corners ? join_rings(polygons, corners) : (throng_shape){0};
}

typedef struct shaping {
    const throng_builder *builder;
    arena *scratch;
    floor_plan plan; /* It has only its levels. */
    throng_error *error;
} shaping;

static throng_status give_shape(shaping *s, definition own, uint32_t level, throng_shape *shape) {
    source_location where = s->builder->draft.tags.items[own.tags.first].location;
    if (s->builder->floor.parts.count == 0)
        return REFUSE_AT(s->error, where, "only a place on a floor can be 'reachable'");
    if (shape->corner_count > 0)
        return THRONG_OK;
    if (s->plan.levels.count == 0)
        TRY(compile_levels(&s->builder->floor, s->scratch, &s->plan, s->error));
    TRY(check_floor_level(&s->plan, level, where, s->error));
    *shape = shape_of_level(&s->plan, level, s->scratch);
    return MEMORY_STATUS(s->error, shape->xy);
}

static bool has_reachable_place(const throng_builder *builder) {
    bool has_any = false;
    FOR_EACH(area, builder->areas)
        has_any |= area->def.reachable;
    FOR_EACH(entry, builder->entries)
        has_any |= entry->def.reachable;
    return has_any;
}

throng_status shape_reachable_places(throng_builder *builder, arena *scratch, throng_error *error) {
    if (!has_reachable_place(builder))
        return THRONG_OK;
    builder->areas.items =
        arena_copy(scratch, builder->areas.items, builder->areas.count, sizeof(draft_area));
    builder->entries.items =
        arena_copy(scratch, builder->entries.items, builder->entries.count, sizeof(draft_entry));
    TRY_MEMORY(error, builder->areas.items && builder->entries.items);
    shaping s = {builder, scratch, .error = error};
    FOR_EACH(area, builder->areas)
        if (area->def.reachable)
            TRY(give_shape(&s, area->own, area->def.level, &area->def.shape));
    FOR_EACH(entry, builder->entries)
        if (entry->def.reachable)
            TRY(give_shape(&s, entry->own, entry->def.level, &entry->def.shape));
    return THRONG_OK;
}

/* Whether the ring has somewhere to stand just inside it, and all of that is in pockets. */
static bool is_cut_off(const floor_plan *plan, uint32_t site, const throng_point *ring,
                       size_t count) {
    const terrain *terrain = &plan->walk->terrain;
    uint32_t level = plan->sites.items[site].level;
    bool has_room = false;
    float depth = is_clockwise(ring, count) ? -SAMPLE_DEPTH : SAMPLE_DEPTH;
    for (size_t i = 0; i + 1 < count; i++) {
        vec a = terrain_point(terrain, ring[i], level);
        vec b = terrain_point(terrain, ring[i + 1], level);
        vec at = vec_along(vec_scale(vec_add(a, b), 0.5F), vec_left(vec_towards(a, b)), depth);
        if (!site_holds(&plan->walk->sites.items[site], at) ||
            !terrain_has_room(terrain, at, CLEARANCE))
            continue;
        if (!walk_is_in_pocket(plan->walk, site, at))
            return false;
        has_room = true;
    }
    return has_room;
}

/* Leaves the polygons that are wholly cut off out of the shape that hosts draw. */
static bool trim_shape(const floor_plan *plan, uint32_t site, arena *arena, throng_shape *shape) {
    const throng_polygons *whole = &plan->sites.items[site].shape;
    if (!has_several_rings(*shape))
        return true;
    throng_point *kept = ARENA_NEW(arena, throng_point, whole->point_count);
    if (!kept)
        return false;
    size_t count = 0;
    bool is_kept = true;
    const throng_point *points = whole->points;
    FOR_ARRAY(ring, whole->rings, whole->ring_count) {
        is_kept = ring->is_hole ? is_kept : !is_cut_off(plan, site, points, ring->point_count);
        for (size_t i = 0; is_kept && i < ring->point_count; i++)
            kept[count++] = points[i];
        points += ring->point_count;
    }
    *shape = count > 0 ? (throng_shape){&kept->x, count} : *shape;
    return true;
}

static bool mark_site(const assembly *assembly, uint32_t site, numbers goals, throng_shape *shape) {
    const floor_plan *plan = &assembly->scenario->floor;
    plan->walk->sites.items[site].must_reach = goals.items;
    plan->walk->sites.items[site].must_reach_count = goals.count;
    return trim_shape(plan, site, &assembly->domain->arena, shape);
}

throng_status leave_out_pockets(const assembly *assembly) {
    const throng_builder *builder = assembly->builder;
    throng_scenario *scenario = assembly->scenario;
    const floor_plan *plan = &scenario->floor;
    if (!has_reachable_place(builder))
        return THRONG_OK;
    numbers goals = {ARENA_NEW(&assembly->domain->arena, uint32_t, builder->areas.count), 0};
    TRY_MEMORY(assembly->error, goals.items);
    for (uint32_t i = 0; i < builder->areas.count; i++)
        if (!builder->areas.items[i].def.reachable && plan->area_sites[i] != THRONG_NONE)
            goals.items[goals.count++] = plan->area_sites[i];
    for (uint32_t i = 0; i < builder->areas.count; i++)
        if (builder->areas.items[i].def.reachable)
            TRY_MEMORY(assembly->error, mark_site(assembly, plan->area_sites[i], goals,
                                                  &scenario->venue.areas[i].shape));
    for (uint32_t i = 0; i < builder->entries.count; i++)
        if (builder->entries.items[i].def.reachable)
            TRY_MEMORY(assembly->error, mark_site(assembly, plan->first_gate + i, goals,
                                                  &scenario->entries[i].shape));
    return THRONG_OK;
}
