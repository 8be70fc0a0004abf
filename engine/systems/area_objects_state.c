/* Carrying created, moved and destroyed areas through edits and snapshots. */
#include "systems/area_objects.h"
#include "systems/system.h"

/* With null lists, it only measures them. */
typedef struct object_writer {
    saved_objects *saved;
    size_t objects, text, coordinates;
} object_writer;

static range write_shape(object_writer *writer, throng_shape shape) {
    range written = {(uint32_t)writer->coordinates, 2 * (uint32_t)shape.corner_count};
    if (writer->saved->coordinates.items && written.count > 0)
        memcpy(writer->saved->coordinates.items + written.first, shape.xy,
               written.count * sizeof *shape.xy);
    writer->coordinates += written.count;
    return written;
}

static saved_object write_definition(object_writer *writer, throng_area_def def) {
    saved_object saved = {.weight = def.weight,
                          .flow = def.flow,
                          .batch_every = def.batch_every,
                          .capacity = def.capacity,
                          .longest_queue = def.longest_queue,
                          .batch_least = def.batch_least,
                          .level = def.level,
                          .holds = def.holds,
                          .line = write_shape(writer, def.line),
                          .text.first = (uint32_t)writer->text,
                          .counts_groups = def.counts_groups,
                          .keeps = def.keeps,
                          .when_closed = (uint8_t)def.when_closed,
                          .closed = def.closed};
    for (size_t i = 0; i < LENGTH(area_text_offsets); i++) {
        size_t size = strlen(*area_text(&def, i)) + 1;
        if (writer->saved->text.items)
            memcpy(writer->saved->text.items + writer->text, *area_text(&def, i), size);
        writer->text += size;
    }
    saved.text.count = (uint32_t)writer->text - saved.text.first;
    return saved;
}

static void write_objects(const throng_world *world, object_writer *writer) {
    const places *places = &world->places;
    for (uint32_t area = 0; area < places->venue->area_count; area++) {
        const area_object *object = &places->objects.items[area];
        const area_def *def = &places->venue->areas[area];
        if (!object->written && !object->moved_corners && !def->is_destroyed)
            continue;
        saved_object saved =
            object->written
                ? write_definition(writer, *object->written)
                : (saved_object){.written_location = world->scenario->venue.areas[area].location};
        saved.area = area;
        saved.id = places_area_id(places, area);
        saved.shape = write_shape(writer, def->shape);
        saved.is_destroyed = def->is_destroyed;
        saved.is_moved = object->moved_corners != NULL;
        saved.has_just_moved = object->has_just_moved;
        if (writer->saved->objects.items)
            writer->saved->objects.items[writer->objects] = saved;
        writer->objects++;
    }
}

static bool save_objects(const throng_world *world, arena *arena, saved_objects *saved) {
    const places *places = &world->places;
    object_writer sizes = {.saved = saved};
    write_objects(world, &sizes);
    if (MAX(sizes.text, sizes.coordinates) > UINT32_MAX ||
        !NEW_LIST(arena, &saved->objects, sizes.objects) ||
        !NEW_LIST(arena, &saved->text, sizes.text) ||
        !NEW_LIST(arena, &saved->coordinates, sizes.coordinates) ||
        !NEW_LIST(arena, &saved->free_slots, places->objects.free_count) ||
        !(saved->changed_actions.items = ARENA_NEW(arena, uint32_t, world->domain->action_count)))
        return false;
    write_objects(world, &(object_writer){.saved = saved});
    for (uint32_t i = 0, area = places->objects.first_free; i < saved->free_slots.count; i++) {
        saved->free_slots.items[i] = area - places->venue->first_created;
        area = places->objects.items[area].next_free;
    }
    for (uint32_t action = 0; action < world->domain->action_count; action++)
        if (places->open_areas[action].has_changed)
            saved->changed_actions.items[saved->changed_actions.count++] = action;
    return true;
}

static bool save_area_objects(const throng_world *world, arena *arena, saved_state *saved) {
    /* A world that is about to be rebuilt for its first area has the need, but no places yet. */
    const saved_venue venue = {venue_of(world)->has_reservations,
                               has_areas(world) ? world->area_needs : 0};
    if (!NEW_LIST(arena, &saved->places.venue, venue.has_anywhere || venue.needs))
        return false;
    FOR_EACH(item, saved->places.venue)
        *item = venue;
    return !world->places.objects.owns_venue || save_objects(world, arena, &saved->area_objects);
}

static uint64_t first_created_of(const saved_state *saved) {
    return (uint64_t)saved->names.areas.count + saved_venue_of(&saved->places)->has_anywhere;
}

/* Every slot has an object, and those come last. */
static const saved_object *saved_slots(const saved_state *saved, uint32_t *count) {
    *count = saved->places.areas.count - (uint32_t)first_created_of(saved);
    return *count == 0
               ? NULL
               : saved->area_objects.objects.items + (saved->area_objects.objects.count - *count);
}

static bool fits(range part, uint32_t whole) {
    return part.first <= whole && part.count <= whole - part.first;
}

static bool object_is_valid(const saved_state *state, const saved_object *object) {
    const saved_objects *saved = &state->area_objects;
    uint64_t slot = object->area - first_created_of(state);
    bool is_created = (object->id & CREATED_AREA) && (object->id & SLOT_MASK) == slot;
    return (is_created || object->area < state->names.areas.count) &&
           object->area < state->places.areas.count && fits(object->text, saved->text.count) &&
           fits(object->shape, saved->coordinates.count) &&
           fits(object->line, saved->coordinates.count) &&
           (object->text.count == 0 ||
            saved->text.items[object->text.first + object->text.count - 1] == '\0');
}

static bool area_objects_are_valid(const saved_state *state) {
    const saved_objects *saved = &state->area_objects;
    const saved_venue *venue = saved_venue_of(&state->places);
    uint64_t slot_count = state->places.areas.count - first_created_of(state), created = 0;
    bool is_valid = venue->has_anywhere <= 1 && slot_count <= THRONG_MAX_CREATED_AREAS &&
                    ((venue->needs & NEEDS_PLACES) ||
                     (saved->objects.count | saved->changed_actions.count | venue->needs) == 0);
    FOR_EACH(object, saved->objects) {
        is_valid &= object_is_valid(state, object) &&
                    (object == saved->objects.items || object[-1].area < object->area);
        created += object->area >= first_created_of(state);
    }
    FOR_EACH(coordinate, saved->coordinates)
        is_valid &= fabs(*coordinate) <= FURTHEST_COORDINATE;
    FOR_EACH(action, saved->changed_actions)
        is_valid &= *action < state->names.domain.actions.count;
    FOR_EACH(slot, saved->free_slots)
        is_valid &= *slot < slot_count;
    return is_valid && created == slot_count;
}

static throng_shape read_shape(const saved_objects *saved, range coordinates) {
    return (throng_shape){coordinates.count ? saved->coordinates.items + coordinates.first : NULL,
                          coordinates.count / 2};
}

static throng_area_def read_definition(const saved_objects *saved, const saved_object *object) {
    throng_area_def def = {.size = sizeof def,
                           .shape = read_shape(saved, object->shape),
                           .weight = object->weight,
                           .capacity = object->capacity,
                           .counts_groups = object->counts_groups,
                           .flow = object->flow,
                           .longest_queue = object->longest_queue,
                           .batch_least = object->batch_least,
                           .batch_every = object->batch_every,
                           .keeps = object->keeps,
                           .when_closed = object->when_closed,
                           .closed = object->closed,
                           .level = object->level,
                           .holds = object->holds,
                           .line = read_shape(saved, object->line)};
    for (size_t i = 0, at = 0; i < LENGTH(area_text_offsets) && at < object->text.count; i++) {
        *area_text(&def, i) = saved->text.items + object->text.first + at;
        at += strlen(*area_text(&def, i)) + 1;
    }
    return def;
}

/* Only a forged definition is refused, and then the slot holds an area with no actions. */
static bool recompile(throng_world *world, const throng_area_def *def, new_area *area) {
    static const throng_area_def blank = {
        .name = "", .actions = "", .priority = "", .batch_when = "", .released_by = ""};
    throng_status status = compile_new_area(world, def, true, area, NULL);
    if (status == THRONG_OK && (needs_of_area(&area->def) & ~world->area_needs) == 0)
        return true;
    arena_release(&area->object.arena);
    *area = (new_area){bare_area(), {.written = &blank}};
    return status != THRONG_NO_MEMORY;
}

static bool add_saved_area(throng_world *world, const saved_objects *saved,
                           const saved_object *object) {
    const throng_area_def def = read_definition(saved, object);
    new_area area;
    if (!recompile(world, &def, &area))
        return false;
    if (!places_prepare_to_add(&world->places, &area.def)) {
        arena_release(&area.object.arena);
        return false;
    }
    uint32_t index = places_add_area(&world->places, area.def, area.object);
    world->places.ids[index] = object->id;
    return true;
}

/* A scenario's area stays where a host moved it, unless an edit has moved it since. */
static bool change_as_saved(throng_world *world, const saved_objects *saved,
                            const saved_object *object, uint32_t area) {
    places *places = &world->places;
    if (places->venue->areas[area].is_destroyed)
        return true; /* A forged snapshot may name an area twice. */
    if (!places_prepare_to_change(places, area))
        return false;
    if (object->is_moved && (area >= places->venue->first_created ||
                             places->venue->areas[area].location == object->written_location)) {
        throng_shape shape = read_shape(saved, object->shape);
        double *corners = copy_corners(world, shape);
        if (!corners)
            return false;
        places_set_shape(places, area, corners, shape.corner_count, level_of_area(world, area));
        if (object->has_just_moved)
            places_note_move(places, area);
    }
    if (object->is_destroyed)
        places_destroy_area(places, area);
    FOR_EACH(action, places->venue->areas[area].actions)
        if (places->open_areas[*action].varies)
            note_changed_action(world, *action);
    return true;
}

/* So far only the scenario's areas are matched, by name. */
static bool match_other_areas(const throng_world *world, migration *from) {
    const saved_state *saved = from->saved;
    uint32_t written = saved->names.areas.count, first_created = (uint32_t)first_created_of(saved);
    uint32_t *areas = ARENA_NEW(from->arena, uint32_t, saved->places.areas.count);
    if (!areas)
        return false;
    memcpy(areas, from->areas, written * sizeof *areas);
    for (uint32_t was = written; was < saved->places.areas.count; was++)
        areas[was] = was < first_created ? venue_of(world)->anywhere
                                         : venue_of(world)->first_created + (was - first_created);
    from->areas = areas;
    return true;
}

static bool free_saved_slots(throng_world *world, const migration *from) {
    uint32_t count;
    const saved_object *slots = saved_slots(from->saved, &count);
    bool *is_free = ARENA_NEW(from->arena, bool, count);
    FOR_EACH(slot, from->saved->area_objects.free_slots)
        if (is_free && slots[*slot].is_destroyed && !is_free[*slot]) {
            is_free[*slot] = true;
            places_free_slot(&world->places, world->places.venue->first_created + *slot);
        }
    return is_free;
}

static bool prepare_area_objects(throng_world *world, migration *from) {
    const saved_objects *saved = &from->saved->area_objects;
    if (!match_other_areas(world, from))
        return false;
    if (!(world->area_needs & NEEDS_PLACES))
        return true;
    uint32_t slot_count, first_created = world->places.venue->first_created;
    saved_slots(from->saved, &slot_count);
    if (!reserve_areas(world, (size_t)first_created + slot_count))
        return false;
    FOR_EACH(was, saved->changed_actions) {
        uint32_t action = from->crowd.translation.actions[*was];
        if (action == THRONG_NONE)
            continue;
        if (!places_let_vary(&world->places, action))
            return false;
        note_changed_action(world, action);
    }
    FOR_EACH(object, saved->objects) {
        uint32_t area = from->areas[object->area];
        if (area != THRONG_NONE &&
            ((area >= first_created && !add_saved_area(world, saved, object)) ||
             !change_as_saved(world, saved, object, area)))
            return false;
    }
    return free_saved_slots(world, from);
}

const system_def area_objects_system = {
    .parts = {PART(120, places.venue), PART(121, area_objects.objects),
              PART(122, area_objects.text), PART(123, area_objects.coordinates),
              PART(124, area_objects.free_slots), PART(125, area_objects.changed_actions)},
    .save = save_area_objects,
    .is_valid = area_objects_are_valid,
    .prepare = prepare_area_objects};
