/* Areas, entries and the ends of stairs become the sites of a walk, which is then made once, to
 * find whatever is wrong with it. */
#include "scenario/floor_reach.h"
#include "scenario/scenario.h"

#define USUAL_RADIUS 0.2
#define SPOT_METRES 1.0 /* The side of the square that a point stands for. */

typedef struct surveying {
    const assembly *assembly;
    const draft_floor *written;
    floor_plan *plan;
    arena *arena;
    throng_point *comers; /* Where agents come from on the whole, for queues to face. */
    source_location *site_locations, *link_locations;
    throng_error *error;
} surveying;

static throng_status check_level(const surveying *s, uint32_t level, source_location where) {
    if (level >= s->plan->levels.count)
        return REFUSE_AT(s->error, where, "there is no level %u; the floor has levels 0 to %u",
                         level, s->plan->levels.count - 1);
    return THRONG_OK;
}

static throng_status claim_name(const surveying *s, names *names, const char *name,
                                source_location where) {
    size_t next = names->spellings.count;
    uint32_t number = names_add(names, s->arena, text_of(name));
    if (number == THRONG_NONE)
        return OUT_OF_MEMORY(s->error);
    return number == next
               ? THRONG_OK
               : REFUSE_AT(s->error, where, "two pieces of the floor are named '%s'", name);
}

static throng_status copy_ground(const surveying *s, uint32_t index) {
    floor_plan *plan = s->plan;
    const draft_ground *written = &s->written->grounds.items[index];
    throng_ground_def *def = &plan->grounds.items[index];
    *def = written->def;
    TRY(check_level(s, def->level, written->location));
    if (!keep_polygons(s->arena, &def->shape) || !keep_name(s->arena, &def->name))
        return OUT_OF_MEMORY(s->error);
    /* Ground keeps its state through an edit only if the state that it starts in is the same. */
    const double numbers[] = {def->state.cost, def->state.way.x, def->state.way.y,
                              def->state.closed};
    plan->ground_hashes.items[index] = def->name ? text_hash(text_of(def->name)) : index;
    for (size_t i = 0; i < LENGTH(numbers); i++)
        plan->ground_hashes.items[index] =
            hash_number(plan->ground_hashes.items[index], numbers[i]);
    if (!def->name)
        return THRONG_OK;
    plan->named_grounds[plan->ground_names.spellings.count] = index;
    return claim_name(s, &plan->ground_names, def->name, written->location);
}

static throng_point *points_of(arena *arena, throng_shape shape) {
    return arena_copy(arena, shape.xy, shape.corner_count, sizeof(throng_point));
}

static throng_polygons polygon_of(arena *arena, throng_shape shape) {
    if (shape.corner_count != 1)
        return (throng_polygons){points_of(arena, shape), shape.corner_count, NULL, 0};
    double x = shape.xy[0] - SPOT_METRES / 2, y = shape.xy[1] - SPOT_METRES / 2;
    const throng_point square[] = {
        {x, y}, {x + SPOT_METRES, y}, {x + SPOT_METRES, y + SPOT_METRES}, {x, y + SPOT_METRES}};
    return (throng_polygons){arena_copy(arena, square, LENGTH(square), sizeof *square),
                             LENGTH(square), NULL, 0};
}

typedef enum site_use { FOR_AREA_SITE, FOR_ENTRY_SITE, FOR_FOOT, FOR_HEAD } site_use;

static throng_status add_site(const surveying *s, throng_site_def def, site_use use,
                              source_location where) {
    floor_plan *plan = s->plan;
    uint32_t site = plan->sites.count++;
    def.size = sizeof def;
    plan->sites.items[site] = def;
    plan->site_hashes.items[site] =
        draw(def.name ? text_hash(text_of(def.name)) : plan->links.count, use);
    plan->site_hashes.count++;
    s->site_locations[site] = where;
    return def.shape.points ? check_level(s, def.level, where) : OUT_OF_MEMORY(s->error);
}

static throng_status add_area_site(const surveying *s, uint32_t index) {
    const assembly *assembly = s->assembly;
    const draft_area *area = &assembly->builder->areas.items[index];
    s->plan->area_sites[index] = area->def.shape.corner_count ? s->plan->sites.count : THRONG_NONE;
    if (area->def.shape.corner_count == 0)
        return THRONG_OK;
    throng_site_def def = {.name = assembly->scenario->area_names.spellings.items[index].start,
                           .level = area->def.level,
                           .shape = polygon_of(s->arena, area->def.shape),
                           .line = points_of(s->arena, area->def.line),
                           .line_count = area->def.line.corner_count};
    if (def.line_count == 0 && assembly->builder->entries.count > 0) {
        def.line = s->comers;
        def.line_count = 1;
    }
    return def.line ? add_site(s, def, FOR_AREA_SITE, assembly->tags[area->own.tags.first].location)
                    : OUT_OF_MEMORY(s->error);
}

/* An entry with no shape is the whole of its level. */
static throng_status add_entry_site(const surveying *s, uint32_t index) {
    const assembly *assembly = s->assembly;
    const draft_entry *entry = &assembly->builder->entries.items[index];
    source_location where = assembly->tags[entry->own.tags.first].location;
    TRY(check_level(s, entry->def.level, where));
    throng_site_def def = {.name = assembly->scenario->entry_names.spellings.items[index].start,
                           .level = entry->def.level,
                           .shape = entry->def.shape.corner_count > 0
                                        ? polygon_of(s->arena, entry->def.shape)
                                        : s->plan->levels.items[entry->def.level]};
    return add_site(s, def, FOR_ENTRY_SITE, where);
}

static throng_status add_stairs(const surveying *s, const draft_stairs *written) {
    floor_plan *plan = s->plan;
    throng_stairs_def def = written->def;
    if (!keep_name(s->arena, &def.name) || !keep_polygons(s->arena, &def.from) ||
        !keep_polygons(s->arena, &def.to))
        return OUT_OF_MEMORY(s->error);
    if (def.name)
        TRY(claim_name(s, &plan->stairs_names, def.name, written->location));
    plan->stairs.items[written - s->written->stairs.items] = def;
    uint32_t foot = plan->sites.count;
    TRY(add_site(s, (throng_site_def){.name = def.name, .level = def.from_level, .shape = def.from},
                 FOR_FOOT, written->location));
    TRY(add_site(s, (throng_site_def){.name = def.name, .level = def.to_level, .shape = def.to},
                 FOR_HEAD, written->location));
    for (uint32_t back = 0; back < (def.one_way ? 1 : 2); back++) {
        s->link_locations[plan->links.count] = written->location;
        plan->links.items[plan->links.count++] = (throng_link_def){sizeof(throng_link_def),
                                                                   foot + back,
                                                                   foot + 1 - back,
                                                                   def.capacity,
                                                                   def.every,
                                                                   def.takes};
    }
    return THRONG_OK;
}

static bool allocate_plan(surveying *s) {
    const draft_floor *written = s->written;
    const throng_builder *builder = s->assembly->builder;
    floor_plan *plan = s->plan;
    size_t links = 2 * written->stairs.count;
    size_t sites = builder->areas.count + builder->entries.count + 1 + links;
    plan->named_grounds = ARENA_NEW(s->arena, uint32_t, written->grounds.count);
    plan->area_sites = ARENA_NEW(s->arena, uint32_t, builder->areas.count);
    plan->site_hashes.items = ARENA_NEW(s->arena, uint64_t, sites);
    plan->sites.items = ARENA_NEW(s->arena, throng_site_def, sites);
    plan->links.items = ARENA_NEW(s->arena, throng_link_def, links);
    s->comers = ARENA_NEW(s->arena, throng_point, 1);
    s->site_locations = ARENA_NEW(s->arena, source_location, sites);
    s->link_locations = ARENA_NEW(s->arena, source_location, links);
    return plan->named_grounds && plan->area_sites && plan->site_hashes.items &&
           plan->sites.items && plan->links.items && s->comers && s->site_locations &&
           s->link_locations && NEW_LIST(s->arena, &plan->grounds, written->grounds.count) &&
           NEW_LIST(s->arena, &plan->stairs, written->stairs.count) &&
           NEW_LIST(s->arena, &plan->lanes, written->lanes.count) &&
           hashes_allocate(s->arena, written->grounds.count, &plan->ground_hashes);
}

static throng_point middle_of_entries(const surveying *s) {
    const throng_builder *builder = s->assembly->builder;
    throng_point middle = *s->plan->levels.items->points;
    double count = 0;
    for (size_t i = 0; i < builder->entries.count; i++) {
        throng_shape shape = builder->entries.items[i].def.shape;
        for (const double *xy = shape.xy; xy < shape.xy + 2 * shape.corner_count; xy += 2) {
            count++;
            middle = (throng_point){middle.x + (xy[0] - middle.x) / count,
                                    middle.y + (xy[1] - middle.y) / count};
        }
    }
    return middle;
}

static throng_status draw_plan(const surveying *s) {
    const draft_floor *written = s->written;
    const throng_builder *builder = s->assembly->builder;
    floor_plan *plan = s->plan;
    plan->least_radius = written->least_radius > 0 ? written->least_radius : USUAL_RADIUS;
    plan->most_radius = written->most_radius > 0 ? written->most_radius : USUAL_RADIUS;
    TRY(compile_levels(written, s->arena, plan, s->error));
    for (uint32_t i = 0; i < plan->grounds.count; i++)
        TRY(copy_ground(s, i));
    for (uint32_t i = 0; i < plan->lanes.count; i++) {
        plan->lanes.items[i] = written->lanes.items[i].def;
        TRY(check_level(s, plan->lanes.items[i].level, written->lanes.items[i].location));
    }
    *s->comers = middle_of_entries(s);
    for (uint32_t i = 0; i < builder->areas.count; i++)
        TRY(add_area_site(s, i));
    plan->first_gate = plan->sites.count;
    for (uint32_t i = 0; i < builder->entries.count; i++)
        TRY(add_entry_site(s, i));
    if (builder->entries.count == 0)
        TRY(add_site(s, (throng_site_def){.shape = *plan->levels.items}, FOR_ENTRY_SITE,
                     written->parts.items->location));
    for (uint32_t i = 0; i < written->stairs.count; i++)
        TRY(add_stairs(s, &written->stairs.items[i]));
    return THRONG_OK;
}

static source_location location_of_fault(const surveying *s, floor_fault fault,
                                         throng_walk_def def) {
    switch (fault.part) {
    case IN_GROUND:
        return s->written->grounds.items[fault.index].location;
    case IN_SITE:
        return s->site_locations[fault.index];
    case IN_LINK:
        return s->link_locations[fault.index];
    case IN_LANE:
        return s->written->lanes.items[fault.index].location;
    default:
        return location_of_bad_part(s->written, def);
    }
}

static throng_status try_plan(const surveying *s, throng_walk **walk) {
    const throng_scenario *scenario = s->assembly->scenario;
    throng_walk_def def = throng_default_walk();
    def.tick = scenario->tick_seconds;
    def.threads = 1;
    def.allocator = scenario->memory.allocator;
    floor_fault fault;
    throng_error cause;
    if (floor_plan_lay(s->plan, def, walk, &fault, &cause) != THRONG_OK) {
        describe_error(s->error, cause.status, location_of_fault(s, fault, def), "%s",
                       cause.message);
        return cause.status;
    }
    TRY(check_reach(scenario, *walk, s->site_locations, s->error));
    bool is_edit = s->assembly->reachable;
    for (uint32_t entry = 0; entry < scenario->entry_count && !is_edit; entry++)
        TRY(floor_plan_check_room(s->plan, *walk, entry, scenario->entries[entry].agents,
                                  s->site_locations[s->plan->first_gate + entry], s->error));
    return THRONG_OK;
}

static throng_status check_nothing_needs_floor(const draft_floor *written, throng_error *error) {
    const source_location *where = written->grounds.count  ? &written->grounds.items->location
                                   : written->stairs.count ? &written->stairs.items->location
                                   : written->lanes.count  ? &written->lanes.items->location
                                                           : NULL;
    return where ? REFUSE_AT(error, *where, "ground, stairs and lanes need a floor") : THRONG_OK;
}

throng_status compile_floor(const assembly *assembly) {
    surveying s = {assembly, &assembly->builder->floor, &assembly->scenario->floor,
                   &assembly->domain->arena, .error = assembly->error};
    if (s.written->parts.count == 0)
        return check_nothing_needs_floor(s.written, s.error);
    if (!allocate_plan(&s))
        return OUT_OF_MEMORY(s.error);
    TRY(draw_plan(&s));
    s.plan->is_walked = !s.written->is_idle;
    if (!s.plan->is_walked)
        return THRONG_OK;
    throng_walk *walk = NULL;
    throng_status status = try_plan(&s, &walk);
    throng_walk_destroy(walk);
    return status;
}
