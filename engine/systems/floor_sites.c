#include "systems/floor_sites.h"

#include "systems/area_objects.h"
#include "systems/floor_parts.h"

/* A site's number depends only on its area, so that a restored world has the same. */
static uint32_t site_number_for(const throng_world *world, uint32_t area) {
    const floor_plan *plan = &world->scenario->floor;
    bool is_planned =
        area < world->scenario->venue.written_count && plan->area_sites[area] != THRONG_NONE;
    return is_planned ? plan->area_sites[area] : plan->sites.count + area;
}

throng_status prepare_site(throng_world *world, uint32_t area, const throng_area_def *def,
                           throng_shape shape, new_site *site, throng_error *error) {
    const floor_plan *plan = &world->scenario->floor;
    *site = (new_site){.site.is_absent = true, .has_written_line = def->line.corner_count > 1};
    if (!world->floor.walk || shape.corner_count == 0)
        return THRONG_OK;
    TRY(check_floor_level(plan, def->level, (source_location){0}, error));
    arena scratch = {.memory = &world->memory};
    throng_area_def shaped = *def;
    shaped.shape = shape;
    throng_site_def site_def;
    throng_status status =
        MEMORY_STATUS(error, define_area_site(plan, &scratch, &shaped, &site_def));
    site_def.name = *def->name ? def->name : NULL;
    if (status == THRONG_OK)
        status = walk_prepare_site(world->floor.walk, site_number_for(world, area), &site_def,
                                   &site->site, error);
    arena_release(&scratch);
    return status;
}

/* The line that was written for the old place is of no use at the new one. */
throng_status prepare_moved_site(throng_world *world, uint32_t area, throng_shape shape,
                                 new_site *site, throng_error *error) {
    const throng_area_def def = {.name = name_of_area(world, area),
                                 .level = level_of_area(world, area)};
    return prepare_site(world, area, &def, shape, site, error);
}

throng_status check_site(throng_world *world, const throng_area_def *def, throng_shape shape,
                         throng_error *error) {
    new_site site;
    TRY(prepare_site(world, 0, def, shape, &site, error));
    if (!site.site.is_absent)
        site_release(&site.site, &world->floor.walk->memory);
    return THRONG_OK;
}

void put_site(throng_world *world, uint32_t area, const new_site *site) {
    floor_state *floor = &world->floor;
    if (!floor->walk)
        return;
    uint32_t number = site_number_for(world, area);
    bool replaces = walk_has_site(floor->walk, number);
    if (replaces || !site->site.is_absent)
        walk_put_site(floor->walk, number, &site->site);
    for (uint32_t row = 0; replaces && row < world->crowd.columns.used; row++)
        if (walker_of(world, row)->site == number) {
            walker_of(world, row)->site = THRONG_NONE;
            disturb_walker(world, row);
        }
    floor->area_sites[area] = site->site.is_absent ? THRONG_NONE : number;
    floor->has_written_line[area] = site->has_written_line;
    floor->densities[area] = 0;
    find_if_needs_density(world, area);
}

bool restore_sites(throng_world *world) {
    const places *places = &world->places;
    for (uint32_t area = 0; places->objects.owns_venue && area < places->venue->area_count;
         area++) {
        const area_object *object = &places->objects.items[area];
        throng_shape shape = places->venue->areas[area].shape;
        if (!object->moved_corners && !object->written)
            continue;
        new_site site;
        throng_status status = object->moved_corners
                                   ? prepare_moved_site(world, area, shape, &site, NULL)
                                   : prepare_site(world, area, object->written, shape, &site, NULL);
        if (status == THRONG_NO_MEMORY)
            return false;
        if (status == THRONG_OK)
            put_site(world, area, &site);
    }
    return true;
}
