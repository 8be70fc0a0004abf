/* The public calls that create, move, destroy and find areas. */
#include "base/definition.h"
#include "domain/lookup.h"
#include "scenario/compile_area.h"
#include "snapshot/snapshot.h"
#include "systems/area_objects.h"
#include "systems/floor_sites.h"

static uint32_t find_by_name(const throng_world *world, text name) {
    uint32_t area =
        places_area_index(&world->places, names_find(&world->scenario->area_names, name));
    return area != THRONG_NONE ? area : places_find_created(&world->places, name);
}

static area_needs features_had(const throng_world *world) {
    return (has_areas(world) ? NEEDS_PLACES : 0) |
           (has_areas(world) && claim_at(&world->places, 0) ? NEEDS_CLAIMS : 0) |
           (has_patience(world) ? NEEDS_PATIENCE : 0);
}

/* A world that lacks some columns gets them by building its systems again. */
static bool provide_for(throng_world *world, area_needs needs) {
    area_needs before = world->area_needs, lacking = needs & ~features_had(world);
    world->area_needs |= needs;
    if (lacking == 0 || rebuild_in_place(world))
        return true;
    world->area_needs = before;
    return false;
}

static throng_status add_to_world(throng_world *world, const new_area *area, uint32_t *id,
                                  throng_error *error) {
    const char *name = area->object.written->name;
    if (*name && find_by_name(world, text_of(name)) != THRONG_NONE)
        return REFUSE(error, "two areas are named '%s'", name);
    area_needs needs = needs_of_area(&area->def);
    if (needs & ~world->area_needs) /* An area that is refused must not give the world columns. */
        TRY(check_site(world, area->object.written, area->def.shape, error));
    TRY_MEMORY(error, provide_for(world, needs));
    uint32_t index;
    TRY(create_area(world, area, &index, error));
    if (id)
        *id = places_area_id(&world->places, index);
    return THRONG_OK;
}

throng_status throng_create_area(throng_world *world, const throng_area_def *def, uint32_t *id,
                                 throng_error *error) {
    REQUIRE_BETWEEN_TICKS(error, world);
    ACCEPT_DEF(error, def, throng_default_area());
    new_area area;
    TRY(compile_new_area(world, def, false, &area, error));
    throng_status status = add_to_world(world, &area, id, error);
    if (status != THRONG_OK)
        arena_release(&area.object.arena);
    return status;
}

throng_status throng_move_area(throng_world *world, uint32_t area, const double *xy, size_t count,
                               throng_error *error) {
    REQUIRE_BETWEEN_TICKS(error, world);
    const throng_shape shape = {xy, count};
    TRY(find_area_by_id(world, area, &area, error));
    TRY(draft_check_shape(&(draft){0}, &shape, error));
    TRY_MEMORY(error, provide_for(world, NEEDS_PLACES));
    return move_area(world, area, shape, error);
}

throng_status throng_destroy_area(throng_world *world, uint32_t area, throng_error *error) {
    REQUIRE_BETWEEN_TICKS(error, world);
    TRY(find_area_by_id(world, area, &area, error));
    return MEMORY_STATUS(error, provide_for(world, NEEDS_PLACES) && destroy_area(world, area));
}

throng_status throng_reserve_areas(throng_world *world, size_t areas, throng_error *error) {
    REQUIRE_BETWEEN_TICKS(error, world);
    REQUIRE(error, areas <= THRONG_MAX_CREATED_AREAS);
    return MEMORY_STATUS(error, provide_for(world, NEEDS_PLACES) &&
                                    reserve_areas(world, venue_of(world)->first_created + areas) &&
                                    places_reserve_objects(&world->places, areas));
}

size_t throng_list_areas(const throng_world *world, uint32_t *ids, size_t room) {
    size_t count = 0;
    const venue *venue = world ? venue_of(world) : NULL;
    for (uint32_t area = 0; venue && area < venue->area_count; area++) {
        if (area == venue->anywhere || venue->areas[area].is_destroyed)
            continue;
        if (ids && count < room)
            ids[count] = places_area_id(&world->places, area);
        count++;
    }
    return count;
}

static uint32_t index_of_area(const throng_world *world, uint32_t id) {
    return world ? places_area_index(&world->places, id) : THRONG_NONE;
}

bool throng_has_area(const throng_world *world, uint32_t area) {
    return index_of_area(world, area) != THRONG_NONE;
}

throng_status throng_find_area(const throng_world *world, const char *name, uint32_t *id,
                               throng_error *error) {
    REQUIRE(error, world && name && id);
    name_buffer buffer;
    text wanted = normal_name(world->domain->normaliser, text_trim(text_of(name)), &buffer);
    uint32_t area = find_by_name(world, wanted);
    if (area != THRONG_NONE) {
        *id = places_area_id(&world->places, area);
        return THRONG_OK;
    }
    TRY(throng_find(world->scenario, THRONG_AREA, name, &area, error));
    return REFUSE(error, "the area '%.*s' has been destroyed", QUOTE(wanted));
}

const char *throng_area_name(const throng_world *world, uint32_t area) {
    uint32_t index = index_of_area(world, area);
    return index == THRONG_NONE ? NULL : name_of_area(world, index);
}

throng_shape throng_area_shape(const throng_world *world, uint32_t area) {
    uint32_t index = index_of_area(world, area);
    return index == THRONG_NONE ? (throng_shape){0} : world->places.venue->areas[index].shape;
}

uint32_t throng_area_level(const throng_world *world, uint32_t area) {
    uint32_t index = index_of_area(world, area);
    return index == THRONG_NONE ? 0 : level_of_area(world, index);
}
