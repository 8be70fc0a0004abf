/* Placing measures on the floor, and warning of lines that would miss people. */
#include "crowd/durations.h"
#include "scenario/scenario.h"
#include "walk/walk.h"

#define PROBE_METRES 0.05F
#define PAST_AREA_METRES 0.3F

enum { PROBES_A_SEGMENT = 64, MOST_PROBES_AHEAD = 400 };

/* Ground is blocked if it starts closed and no event opens it. */
static bool *find_blocked_ground(const throng_scenario *scenario, arena *arena) {
    bool *is_blocked = ARENA_NEW(arena, bool, scenario->floor.grounds.count);
    if (!is_blocked)
        return NULL;
    for (uint32_t i = 0; i < scenario->floor.grounds.count; i++)
        is_blocked[i] = scenario->floor.grounds.items[i].state.closed;
    FOR_EACH(event, scenario->events)
        FOR_EACH(effect, event->effects)
            if (effect->kind == SET_GROUND_OPEN && effect->open)
                is_blocked[effect->target] = false;
    return is_blocked;
}

static vec across(const edge *segment) {
    return vec_left(vec_towards(segment->a, segment->b));
}

static vec point_along(const edge *segment, float share) {
    return vec_along(segment->a, vec_from(segment->a, segment->b), share);
}

static bool has_floor_on_both_sides(const region *level, const edge *segment) {
    int probes = PROBES_A_SEGMENT + (int)(vec_distance(segment->a, segment->b) / CLEARANCE);
    for (int i = 0; i < probes; i++) {
        vec at = point_along(segment, ((float)i + 0.5F) / (float)probes);
        if (region_holds(level, vec_along(at, across(segment), PROBE_METRES)) &&
            region_holds(level, vec_along(at, across(segment), -PROBE_METRES)))
            return true;
    }
    return false;
}

static box box_with_shape(box bounds, const terrain *terrain, uint32_t level,
                          const throng_polygons *shape) {
    FOR_ARRAY(point, shape->points, shape->point_count)
        bounds = box_with(bounds, terrain_point(terrain, *point, level));
    return bounds;
}

static bool may_cross_stairs(const floor_plan *plan, uint32_t level, const edge *segment) {
    const terrain *terrain = &plan->walk->terrain;
    FOR_EACH(stairs, plan->stairs) {
        box between = box_with_shape(box_with_shape(EMPTY_BOX, terrain, level, &stairs->from),
                                     terrain, level, &stairs->to);
        vec shared =
            box_size(box_overlap(between, box_with(box_around(segment->a, 0), segment->b)));
        if ((stairs->from_level == level || stairs->to_level == level) && shared.x >= 0 &&
            shared.y >= 0)
            return true;
    }
    return false;
}

/* Whether walkers enter the area before they come to the point, and the floor then ends. */
static bool is_in_dead_end(const region *level, const region *area, vec at, vec ahead) {
    if (!region_holds(area, vec_along(at, ahead, -PROBE_METRES)))
        return false;
    box around = box_grown(area->bounds, PAST_AREA_METRES);
    for (int i = 0; i < MOST_PROBES_AHEAD && box_holds(around, at); i++) {
        at = vec_along(at, ahead, PROBE_METRES);
        if (!region_holds(level, at))
            return true;
    }
    return false;
}

static bool ends_on_arrival(const throng_scenario *scenario, uint32_t area) {
    FOR_EACH(action, scenario->venue.areas[area].actions)
        if (!takes_no_time(&scenario->domain.actions[*action]))
            return false;
    return true;
}

/* Gives the area within which walkers stop short of the segment, or THRONG_NONE. */
static uint32_t exit_around(const throng_scenario *scenario, uint32_t level, const edge *segment) {
    const floor_plan *plan = &scenario->floor;
    const region *floor = &plan->walk->terrain.levels.items[level];
    vec middle = point_along(segment, 0.5F);
    for (uint32_t area = 0; area < scenario->venue.written_count; area++) {
        uint32_t site = plan->area_sites[area];
        const region *own = site == THRONG_NONE ? NULL : &plan->walk->sites.items[site].region;
        if (own && box_holds(box_grown(own->bounds, PROBE_METRES), middle) &&
            ends_on_arrival(scenario, area) &&
            (is_in_dead_end(floor, own, middle, across(segment)) ||
             is_in_dead_end(floor, own, middle, vec_scale(across(segment), -1))))
            return area;
    }
    return THRONG_NONE;
}

static throng_status warn_of_line(const assembly *assembly, const measure *line, const tag *name) {
    const throng_scenario *scenario = assembly->scenario;
    const edge *segments = scenario->measures.set->segments.items;
    uint32_t exit = line->segments.count == 1
                        ? exit_around(scenario, line->level, &segments[line->segments.first])
                        : THRONG_NONE;
    if (exit != THRONG_NONE) {
        WARN(assembly, name->location,
             "walkers stop as they enter '%s', so the line '%.*s' will miss some; draw it before "
             "that area",
             scenario->area_names.spellings.items[exit].start, QUOTE(name->name));
        return THRONG_OK;
    }
    FOR_SLICE(segment, segments, line->segments)
        if (has_floor_on_both_sides(&scenario->floor.walk->terrain.levels.items[line->level],
                                    segment) ||
            may_cross_stairs(&scenario->floor, line->level, segment))
            return THRONG_OK;
    WARN(assembly, name->location,
         "nobody can cross the line '%.*s', as it is off the floor or along a wall; check its "
         "place and 'level'",
         QUOTE(name->name));
    return THRONG_OK;
}

static throng_status compile_measure(const assembly *assembly, const bool *is_blocked,
                                     uint32_t index) {
    throng_scenario *scenario = assembly->scenario;
    measures *all = &scenario->measures;
    const draft_measure *written = &assembly->builder->measures.items[index];
    const tag *name = name_of(assembly, written->own);
    if (scenario->floor.levels.count == 0)
        return REFUSE_AT(assembly->error, name->location, "a measure needs a floor");
    TRY(check_floor_level(&scenario->floor, written->def.level, name->location, assembly->error));
    TRY(assemble_name(assembly, &all->names, name, "measures"));
    throng_measure_def *def = &all->defs.items[index];
    *def = written->def;
    def->name = all->names.spellings.items[index].start;
    TRY_MEMORY(assembly->error, keep_measure_points(&assembly->domain->arena, def));
    if (!all->set)
        return THRONG_OK;
    throng_error cause;
    if (measure_set_add(all->set, &scenario->memory, scenario->floor.walk, is_blocked, def,
                        &cause) != THRONG_OK) {
        TRY_MEMORY(assembly->error, cause.status != THRONG_NO_MEMORY);
        describe_error(assembly->error, cause.status, name->location, "in the measure '%s', %s",
                       def->name, cause.message);
        return cause.status;
    }
    const measure *added = &all->set->all.items[index];
    return is_line(added) ? warn_of_line(assembly, added, name) : THRONG_OK;
}

throng_status compile_measures(const assembly *assembly) {
    throng_scenario *scenario = assembly->scenario;
    size_t count = assembly->builder->measures.count;
    if (count == 0)
        return THRONG_OK;
    const bool *is_blocked = find_blocked_ground(scenario, &assembly->domain->arena);
    TRY_MEMORY(assembly->error,
               is_blocked && NEW_LIST(&assembly->domain->arena, &scenario->measures.defs, count));
    measure_set **set = &scenario->measures.set;
    if (scenario->floor.is_walked)
        TRY_MEMORY(assembly->error, *set = ARENA_NEW(&assembly->domain->arena, measure_set, 1));
    for (uint32_t i = 0; i < count; i++)
        TRY(compile_measure(assembly, is_blocked, i));
    return MEMORY_STATUS(assembly->error, !*set || measure_set_index(*set, &scenario->memory));
}
