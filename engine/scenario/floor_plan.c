#include "scenario/floor_plan.h"

#include "walk/inside.h"

void draft_floor_release(draft_floor *floor, memory *memory) {
    memory_release(memory, floor->parts.items);
    memory_release(memory, floor->grounds.items);
    memory_release(memory, floor->stairs.items);
    memory_release(memory, floor->lanes.items);
}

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

static throng_status lay_ground(throng_walk *walk, throng_ground_def def, throng_error *error) {
    if (def.name)
        def.state = (throng_ground_state){.cost = def.state.cost};
    return throng_walk_add_ground(walk, &def, error);
}

throng_status floor_plan_lay(const floor_plan *plan, throng_walk_def def, throng_walk **walk,
                             floor_fault *fault, throng_error *error) {
    def.levels = plan->levels.items;
    def.level_count = plan->levels.count;
    *fault = (floor_fault){IN_LEVELS, 0};
    TRY(throng_walk_create(&def, walk, error));
    for (*fault = (floor_fault){IN_GROUND, 0}; fault->index < plan->grounds.count; fault->index++)
        TRY(lay_ground(*walk, plan->grounds.items[fault->index], error));
    for (*fault = (floor_fault){IN_SITE, 0}; fault->index < plan->sites.count; fault->index++)
        TRY(throng_walk_add_site(*walk, &plan->sites.items[fault->index], error));
    for (*fault = (floor_fault){IN_LINK, 0}; fault->index < plan->links.count; fault->index++)
        TRY(throng_walk_add_link(*walk, &plan->links.items[fault->index], error));
    for (*fault = (floor_fault){IN_LANE, 0}; fault->index < plan->lanes.count; fault->index++)
        TRY(throng_walk_add_lane(*walk, &plan->lanes.items[fault->index], error));
    return THRONG_OK;
}

throng_status floor_plan_check_room(const floor_plan *plan, const throng_walk *walk, uint32_t entry,
                                    uint64_t agents, source_location where, throng_error *error) {
    uint32_t site = plan->first_gate + entry;
    size_t room = walk_room(walk, site, (float)plan->most_radius, agents);
    if (room < agents)
        return REFUSE_AT(error, where,
                         "the entry '%s' has room for %zu agents, but %llu start there; give it a "
                         "larger shape, or let them arrive by 'rate' or 'timetable'",
                         plan->sites.items[site].name, room, (unsigned long long)agents);
    return THRONG_OK;
}
