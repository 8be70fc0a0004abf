#include "systems/area_objects.h"

#include "systems/floor_sites.h"
#include "systems/targets.h"

uint32_t level_of_area(const throng_world *world, uint32_t area) {
    return area < world->places.venue->first_created
               ? throng_level_of_place(world->scenario, THRONG_AREA, area)
               : world->places.objects.items[area].written->level;
}

const char *name_of_area(const throng_world *world, uint32_t area) {
    const venue *venue = world->places.venue;
    return area < venue->written_count ? throng_name(world->scenario, THRONG_AREA, area)
           : area == venue->anywhere   ? ""
                                       : world->places.objects.items[area].written->name;
}

double *copy_corners(throng_world *world, throng_shape shape) {
    double *corners = memory_allocate(&world->memory, shape.corner_count, 2 * sizeof(double));
    if (corners && shape.corner_count > 0)
        memcpy(corners, shape.xy, shape.corner_count * 2 * sizeof(double));
    return corners;
}

void note_changed_action(throng_world *world, uint32_t action) {
    open_areas *open = &world->places.open_areas[action];
    if (open->has_changed)
        return;
    open->has_changed = true;
    require_area(world, action);
    refresh_method_scores(world);
}

static void note_changed_actions(throng_world *world, uint32_t area) {
    FOR_EACH(action, world->places.venue->areas[area].actions)
        note_changed_action(world, *action);
}

/* The densities move when the arrays grow, even if a later array cannot. */
static bool follow_densities(throng_world *world, bool is_reserved) {
    if (world->floor.walk)
        world->places.distances.densities = world->floor.densities;
    return is_reserved;
}

bool reserve_areas(throng_world *world, size_t count) {
    return follow_densities(world, places_reserve_areas(&world->places, count));
}

throng_status create_area(throng_world *world, const new_area *area, uint32_t *index,
                          throng_error *error) {
    places *places = &world->places;
    uint32_t slot = places_next_slot(places);
    if (slot - places->venue->first_created == THRONG_MAX_CREATED_AREAS)
        return FAIL(error, THRONG_LIMIT, "a world has room for %d created areas",
                    THRONG_MAX_CREATED_AREAS);
    TRY_MEMORY(error, follow_densities(world, places_prepare_to_add(places, &area->def)));
    new_site site;
    TRY(prepare_site(world, slot, area->object.written, area->def.shape, &site, error));
    *index = places_add_area(places, area->def, area->object);
    put_site(world, *index, &site);
    note_changed_actions(world, *index);
    return THRONG_OK;
}

throng_status move_area(throng_world *world, uint32_t area, throng_shape shape,
                        throng_error *error) {
    places *places = &world->places;
    if (world->floor.walk && shape.corner_count == 0)
        return REFUSE(error, "on a floor, an area can be moved only to a shape with corners");
    TRY_MEMORY(error,
               places_prepare_to_change(places, area) && places_find_visitors(places, &area, 1));
    double *corners = copy_corners(world, shape);
    TRY_MEMORY(error, corners);
    new_site site;
    throng_status status = prepare_moved_site(world, area, shape, &site, error);
    if (status != THRONG_OK) {
        memory_release(&world->memory, corners);
        return status;
    }
    places_move_area(places, area, corners, shape.corner_count, level_of_area(world, area));
    put_site(world, area, &site);
    note_changed_actions(world, area);
    return THRONG_OK;
}

/* Whatever agents hold of an area, other than a visit, ends here. Visits end in the next tick. */
static void let_go_of_area(throng_world *world, uint32_t area) {
    if (world->places.venue->areas[area].keeps)
        places_release_claims_at(&world->places, area);
    lose_referent(world, referent_of(THRONG_AREA_TARGET, area));
}

bool destroy_area(throng_world *world, uint32_t area) {
    places *places = &world->places;
    size_t holders = count_holders(world, referent_of(THRONG_AREA_TARGET, area));
    if (!places_prepare_to_change(places, area) || !crowd_prepare_orders(&world->crowd, holders))
        return false;
    places_destroy_area(places, area);
    places_free_slot(places, area);
    let_go_of_area(world, area);
    note_changed_actions(world, area);
    return true;
}
