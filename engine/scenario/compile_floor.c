/* Areas, entries and the ends of stairs become the sites of a walk, which is built and checked
 * here. Each world's walk then shares its floor. */
#include "base/rings.h"
#include "scenario/scenario.h"
#include "walk/walk.h"

#define SPOT_METRES 1.0 /* The side of the square that a point stands for. */

typedef struct floor_compiler {
    const assembly *assembly;
    const draft_floor *written;
    floor_plan *plan;
    arena *arena;
    source_location *site_locations;
    uint32_t link_count;
    throng_error *error, cause; /* The walk writes to `cause`, which has no location. */
} floor_compiler;

throng_status check_floor_level(const floor_plan *plan, uint32_t level, source_location where,
                                throng_error *error) {
    if (level >= plan->levels.count)
        return REFUSE_AT(error, where, "there is no level %u; the floor has levels 0 to %u", level,
                         plan->levels.count - 1);
    return THRONG_OK;
}

static throng_status check_level(const floor_compiler *c, uint32_t level, source_location where) {
    return check_floor_level(c->plan, level, where, c->error);
}

static throng_status add_unique_name(const floor_compiler *c, names *names, const char *name,
                                     source_location where) {
    const tag named = {text_of(name), .location = where};
    return assemble_name(c->assembly, names, &named, "pieces of the floor");
}

static throng_status copy_ground(const floor_compiler *c, uint32_t index) {
    floor_plan *plan = c->plan;
    const draft_ground *written = &c->written->grounds.items[index];
    throng_ground_def *def = &plan->grounds.items[index];
    *def = written->def;
    TRY(check_level(c, def->level, written->location));
    TRY_MEMORY(c->error, keep_polygons(c->arena, &def->shape) && keep_name(c->arena, &def->name));
    /* Ground keeps its state through an edit only if the state that it starts in is the same. */
    const double state[] = {def->state.cost, def->state.way.x, def->state.way.y, def->state.closed};
    uint64_t *hash = &plan->ground_hashes.items[index];
    *hash = def->name ? text_hash(text_of(def->name)) : index;
    FOR_ARRAY(number, state, LENGTH(state))
        *hash = hash_number(*hash, *number);
    if (!def->name)
        return THRONG_OK;
    plan->named_grounds[plan->ground_names.spellings.count] = index;
    return add_unique_name(c, &plan->ground_names, def->name, written->location);
}

static throng_point *points_of(arena *arena, throng_shape shape) {
    return arena_copy(arena, shape.xy, shape.corner_count, sizeof(throng_point));
}

static throng_polygons polygon_of(arena *arena, throng_shape shape) {
    if (has_several_rings(shape)) {
        size_t count = split_rings(shape, NULL, 0);
        throng_ring *rings = ARENA_NEW(arena, throng_ring, count);
        return (throng_polygons){rings ? points_of(arena, shape) : NULL, shape.corner_count, rings,
                                 rings ? split_rings(shape, rings, count) : 0};
    }
    if (shape.corner_count != 1)
        return (throng_polygons){points_of(arena, shape), shape.corner_count, NULL, 0};
    double x = shape.xy[0] - SPOT_METRES / 2, y = shape.xy[1] - SPOT_METRES / 2;
    const throng_point square[] = {
        {x, y}, {x + SPOT_METRES, y}, {x + SPOT_METRES, y + SPOT_METRES}, {x, y + SPOT_METRES}};
    return (throng_polygons){arena_copy(arena, square, LENGTH(square), sizeof *square),
                             LENGTH(square), NULL, 0};
}

typedef enum site_use { FOR_AREA_SITE, FOR_ENTRY_SITE, FOR_FOOT, FOR_HEAD, FOR_STOP } site_use;

static throng_status add_site(const floor_compiler *c, throng_site_def def, site_use use,
                              source_location where) {
    floor_plan *plan = c->plan;
    uint32_t site = plan->sites.count++;
    def.size = sizeof def;
    plan->sites.items[site] = def;
    plan->site_hashes.items[site] = draw(def.name ? text_hash(text_of(def.name)) : c->link_count,
                                         use == FOR_STOP ? use + def.level : use);
    plan->site_hashes.count++;
    c->site_locations[site] = where;
    return def.shape.points ? check_level(c, def.level, where) : OUT_OF_MEMORY(c->error);
}

bool define_area_site(const floor_plan *plan, arena *arena, const throng_area_def *area,
                      throng_site_def *def) {
    *def = (throng_site_def){.size = sizeof *def,
                             .level = area->level,
                             .shape = polygon_of(arena, area->shape),
                             .line = points_of(arena, area->line),
                             .line_count = area->line.corner_count};
    if (def->line_count == 0 && plan->has_approach) {
        def->line = &plan->approach;
        def->line_count = 1;
    }
    return def->line && def->shape.points;
}

static throng_status add_area_site(const floor_compiler *c, uint32_t index) {
    const assembly *assembly = c->assembly;
    const draft_area *area = &assembly->builder->areas.items[index];
    c->plan->area_sites[index] = area->def.shape.corner_count ? c->plan->sites.count : THRONG_NONE;
    if (area->def.shape.corner_count == 0)
        return THRONG_OK;
    throng_site_def def;
    TRY_MEMORY(c->error, define_area_site(c->plan, c->arena, &area->def, &def));
    def.name = assembly->scenario->area_names.spellings.items[index].start;
    return add_site(c, def, FOR_AREA_SITE, name_of(assembly, area->own)->location);
}

/* An entry with no shape is the whole of its level. */
static throng_status add_entry_site(const floor_compiler *c, uint32_t index) {
    const assembly *assembly = c->assembly;
    const draft_entry *entry = &assembly->builder->entries.items[index];
    source_location where = name_of(assembly, entry->own)->location;
    TRY(check_level(c, entry->def.level, where));
    throng_site_def def = {.name = assembly->scenario->entry_names.spellings.items[index].start,
                           .level = entry->def.level,
                           .shape = entry->def.shape.corner_count > 0
                                        ? polygon_of(c->arena, entry->def.shape)
                                        : c->plan->levels.items[entry->def.level]};
    return add_site(c, def, FOR_ENTRY_SITE, where);
}

static throng_status add_stairs(floor_compiler *c, const draft_stairs *written) {
    floor_plan *plan = c->plan;
    throng_stairs_def def = written->def;
    TRY_MEMORY(c->error, keep_name(c->arena, &def.name) && keep_polygons(c->arena, &def.from) &&
                             keep_polygons(c->arena, &def.to));
    TRY(check_level(c, def.from_level, written->location));
    TRY(check_level(c, def.to_level, written->location));
    TRY(order_lift_stops(c->arena, &def, written->location, c->error));
    uint32_t index = (uint32_t)(written - c->written->stairs.items);
    plan->named_stairs[plan->stairs_names.spellings.count] = index;
    if (def.name)
        TRY(add_unique_name(c, &plan->stairs_names, def.name, written->location));
    plan->stairs.items[index] = def;
    TRY(add_site(c, (throng_site_def){.name = def.name, .level = def.from_level, .shape = def.from},
                 FOR_FOOT, written->location));
    FOR_ARRAY(stop, def.stops, def.stop_count)
        TRY(add_site(c, (throng_site_def){.name = def.name, .level = *stop, .shape = def.from},
                     FOR_STOP, written->location));
    TRY(add_site(c, (throng_site_def){.name = def.name, .level = def.to_level, .shape = def.to},
                 FOR_HEAD, written->location));
    c->link_count += def.one_way ? 1 : 2;
    return THRONG_OK;
}

static bool allocate_plan(floor_compiler *c) {
    const draft_floor *written = c->written;
    const throng_builder *builder = c->assembly->builder;
    floor_plan *plan = c->plan;
    size_t sites = builder->areas.count + builder->entries.count + 1;
    FOR_EACH(stairs, written->stairs)
        sites += 2 + stairs->def.stop_count;
    return (plan->named_grounds = ARENA_NEW(c->arena, uint32_t, written->grounds.count)) &&
           (plan->named_stairs = ARENA_NEW(c->arena, uint32_t, written->stairs.count)) &&
           (plan->area_sites = ARENA_NEW(c->arena, uint32_t, builder->areas.count + 1)) &&
           (plan->site_hashes.items = ARENA_NEW(c->arena, uint64_t, sites)) &&
           (plan->sites.items = ARENA_NEW(c->arena, throng_site_def, sites)) &&
           (c->site_locations = ARENA_NEW(c->arena, source_location, sites)) &&
           NEW_LIST(c->arena, &plan->grounds, written->grounds.count) &&
           NEW_LIST(c->arena, &plan->stairs, written->stairs.count) &&
           hashes_allocate(c->arena, written->grounds.count, &plan->ground_hashes);
}

static throng_point middle_of_entries(const floor_compiler *c) {
    const throng_builder *builder = c->assembly->builder;
    throng_point middle = *c->plan->levels.items->points;
    double count = 0;
    FOR_EACH(entry, builder->entries) {
        throng_shape shape = entry->def.shape;
        for (const double *xy = shape.xy; xy < shape.xy + 2 * shape.corner_count; xy += 2) {
            count++;
            middle = (throng_point){middle.x + (xy[0] - middle.x) / count,
                                    middle.y + (xy[1] - middle.y) / count};
        }
    }
    return middle;
}

static throng_status fill_plan(floor_compiler *c) {
    const draft_floor *written = c->written;
    const throng_builder *builder = c->assembly->builder;
    floor_plan *plan = c->plan;
    double usual_radius = calibration_of(written->calibration, 0).radius;
    plan->least_radius = written->least_radius > 0 ? written->least_radius : usual_radius;
    plan->most_radius = written->most_radius > 0 ? written->most_radius : usual_radius;
    TRY(compile_levels(written, c->arena, plan, c->error));
    for (uint32_t i = 0; i < plan->grounds.count; i++)
        TRY(copy_ground(c, i));
    FOR_EACH(lane, written->lanes)
        TRY(check_level(c, lane->def.level, lane->location));
    plan->approach = middle_of_entries(c);
    plan->has_approach = builder->entries.count > 0;
    for (uint32_t i = 0; i < builder->areas.count; i++)
        TRY(add_area_site(c, i));
    plan->first_gate = plan->sites.count;
    for (uint32_t i = 0; i < builder->entries.count; i++)
        TRY(add_entry_site(c, i));
    if (builder->entries.count == 0)
        TRY(add_site(c, (throng_site_def){.shape = *plan->levels.items}, FOR_ENTRY_SITE,
                     written->parts.items->location));
    for (uint32_t i = 0; i < written->stairs.count; i++)
        TRY(add_stairs(c, &written->stairs.items[i]));
    return THRONG_OK;
}

/* Passes on the status of a call to the walk, and says where the refused part is written. */
static throng_status locate(const floor_compiler *c, throng_status status, source_location where) {
    if (status != THRONG_OK)
        describe_error(c->error, status, where, "%s", c->cause.message);
    return status;
}

/* The walk knows a gate line only as ground, and a gate or a door only as a site. */
static throng_status locate_ground(const floor_compiler *c, throng_status status, uint32_t index) {
    FOR_EACH(line, c->assembly->builder->fixtures)
        if (status == THRONG_BAD_INPUT && range_holds(line->grounds, index))
            return REFUSE_AT(
                c->error, line->location,
                "the gate line '%.*s' is off the floor, in whole or in part; check its "
                "'from', 'to' and 'level'",
                QUOTE(line->name));
    return locate(c, status, c->written->grounds.items[index].location);
}

static throng_status locate_site(const floor_compiler *c, throng_status status, uint32_t index) {
    const throng_site_def *site = &c->plan->sites.items[index];
    if (status != THRONG_BAD_INPUT || !site->name)
        return locate(c, status, c->site_locations[index]);
    FOR_EACH(owner, c->assembly->builder->fixtures)
        for (uint32_t i = 0; i < owner->members.count; i++)
            if (text_same(owner->members.items[i], text_of(site->name)))
                return REFUSE_AT(c->error, owner->location,
                                 "%s %u of the %s '%.*s' is misplaced: %s",
                                 owner->is_vehicle ? "door" : "gate", i + 1,
                                 owner->is_vehicle ? "vehicle" : "gate line", QUOTE(owner->name),
                                 c->cause.message);
    return locate(c, status, c->site_locations[index]);
}

/* The landings of all the stairs are the last sites, from `site` on. */
static throng_status add_landings(floor_compiler *c, uint32_t site) {
    FOR_EACH(stairs, c->plan->stairs)
        for (size_t i = 0; i < 2 + stairs->stop_count; i++, site++) {
            const throng_site_def *def = &c->plan->sites.items[site];
            if (throng_walk_add_site(c->plan->walk, def, &c->cause) == THRONG_OK)
                continue;
            const char *landing = i == 0                    ? "the end 'from'"
                                  : i <= stairs->stop_count ? "a stop"
                                                            : "the end 'to'";
            if (c->cause.status == THRONG_NO_MEMORY)
                return OUT_OF_MEMORY(c->error);
            describe_error(c->error, c->cause.status, c->site_locations[site], "at %s: %s", landing,
                           c->cause.message);
            return c->cause.status;
        }
    return THRONG_OK;
}

static throng_status add_links(floor_compiler *c, uint32_t site) {
    const floor_plan *plan = c->plan;
    for (uint32_t i = 0; i < plan->stairs.count; i++) {
        TRY(locate(c, add_stairs_to_walk(plan->walk, &plan->stairs.items[i], site, &c->cause),
                   c->written->stairs.items[i].location));
        site += 2 + (uint32_t)plan->stairs.items[i].stop_count;
    }
    return THRONG_OK;
}

static throng_status build_walk(floor_compiler *c) {
    const draft_floor *written = c->written;
    floor_plan *plan = c->plan;
    throng_walk_def def = throng_default_walk();
    def.levels = plan->levels.items;
    def.level_count = plan->levels.count;
    def.tick = c->assembly->scenario->tick_seconds;
    def.threads = 1;
    def.calibration = written->calibration;
    def.time_gap = written->time_gap;
    def.allocator = c->assembly->scenario->memory.allocator;
    if (throng_walk_create(&def, &plan->walk, &c->cause) != THRONG_OK)
        return locate(c, c->cause.status, location_of_bad_part(written, def));
    for (uint32_t i = 0; i < plan->grounds.count; i++) {
        throng_ground_def ground = plan->grounds.items[i];
        if (ground.name)
            ground.state = (throng_ground_state){.cost = ground.state.cost};
        TRY(locate_ground(c, throng_walk_add_ground(plan->walk, &ground, &c->cause), i));
    }
    uint32_t first_landing = plan->sites.count;
    FOR_EACH(stairs, plan->stairs)
        first_landing -= 2 + (uint32_t)stairs->stop_count;
    for (uint32_t i = 0; i < first_landing; i++)
        TRY(locate_site(c, throng_walk_add_site(plan->walk, &plan->sites.items[i], &c->cause), i));
    TRY(add_landings(c, first_landing));
    TRY(add_links(c, first_landing));
    FOR_EACH(lane, written->lanes)
        TRY(locate(c, throng_walk_add_lane(plan->walk, &lane->def, &c->cause), lane->location));
    TRY_MEMORY(c->error, lay_out_queues(c->assembly->scenario, c->arena));
    for (uint32_t site = 0; site < plan->first_gate; site++)
        walk_want_route(plan->walk, site);
    return MEMORY_STATUS(c->error, walk_update_routes(plan->walk));
}

static throng_status check_nothing_needs_floor(const draft_floor *written, throng_error *error) {
    const source_location *where = written->grounds.count  ? &written->grounds.items->location
                                   : written->stairs.count ? &written->stairs.items->location
                                   : written->lanes.count  ? &written->lanes.items->location
                                                           : NULL;
    return where ? REFUSE_AT(error, *where, "ground, gate lines, stairs and lanes need a floor")
                 : THRONG_OK;
}

throng_status compile_floor(const assembly *assembly) {
    floor_compiler c = {assembly, &assembly->builder->floor, &assembly->scenario->floor,
                        &assembly->domain->arena, .error = assembly->error};
    if (c.written->parts.count == 0)
        return check_nothing_needs_floor(c.written, c.error);
    TRY_MEMORY(c.error, allocate_plan(&c));
    c.plan->area_sites[assembly->builder->areas.count] = THRONG_NONE; /* For `anywhere`. */
    TRY(fill_plan(&c));
    c.plan->is_walked = !c.written->is_idle;
    if (!c.plan->is_walked)
        return THRONG_OK;
    TRY(build_walk(&c));
    const throng_scenario *scenario = assembly->scenario;
    TRY(leave_out_pockets(assembly));
    TRY(check_reach(scenario, c.site_locations, c.error));
    for (uint32_t entry = 0; entry < scenario->entry_count && !scenario->edited; entry++)
        TRY(check_entry_room(scenario, c.plan->walk, entry, scenario->entries[entry].agents,
                             c.site_locations[c.plan->first_gate + entry], c.error));
    return THRONG_OK;
}
