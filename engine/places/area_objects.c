#include "places/area_objects.h"

#include "places/admission.h"
#include "places/area_tree.h"
#include "places/changes.h"
#include "places/travel.h"

static area_object *object_at(const places *places, uint32_t area) {
    return &places->objects.items[area];
}

static bool copy_venue(places *places) {
    venue *venue = &places->own_venue;
    area_def *shared = venue->areas;
    venue->areas = NULL;
    if (!places_add_array(places, &venue->areas, sizeof *venue->areas, 0)) {
        venue->areas = shared;
        return false;
    }
    memcpy(venue->areas, shared, venue->area_count * sizeof *shared);
    places->objects.owns_venue = true;
    places->objects.line_capacity = venue->line_count;
    places_track_visitors(places);
    return true;
}

bool places_reserve_areas(places *places, size_t count) {
    area_objects *objects = &places->objects;
    if (count > places->area_capacity &&
        !places_grow_arrays(places, (uint32_t)MAX(count, places->area_capacity * 3 / 2 + 16)))
        return false;
    return objects->owns_venue ||
           ((objects->items || places_add_array(places, &objects->items, sizeof(area_object), 0)) &&
            (places->ids || places_add_array(places, &places->ids, sizeof(uint32_t), 0)) &&
            tree_reserve(places, 0) && copy_venue(places));
}

static void release_object(const places *places, area_object *object) {
    memory_release(places->arena.memory, object->moved_corners);
    arena_release(&object->arena);
}

void places_release_objects(places *places) {
    area_objects *objects = &places->objects;
    FOR_ARRAY(object, objects->items, objects->items ? places->own_venue.area_count : 0)
        release_object(places, object);
    RELEASE_ALL(places->arena.memory, objects->names.slots, objects->moved.items);
}

static text name_of_object(const area_object *object) {
    return text_of(object->written ? object->written->name : NULL);
}

static bool has_name(const void *objects, uint32_t area, const void *name) {
    return text_same(name_of_object((const area_object *)objects + area), *(const text *)name);
}

static bool is_area(const void *objects, uint32_t area, const void *wanted) {
    (void)objects;
    return area == *(const uint32_t *)wanted;
}

uint32_t places_find_created(const places *places, text name) {
    const area_objects *objects = &places->objects;
    if (objects->name_count == 0)
        return THRONG_NONE;
    return index_set_find(objects->names, (uint32_t)text_hash(name), has_name, objects->items,
                          &name)
        ->index;
}

static void list_name(places *places, uint32_t area, bool is_listed) {
    area_objects *objects = &places->objects;
    text name = name_of_object(object_at(places, area));
    if (name.length == 0)
        return;
    uint32_t hash = (uint32_t)text_hash(name);
    index_slot *slot = index_set_find(objects->names, hash, is_area, NULL, &area);
    if (is_listed)
        *slot = (index_slot){hash, area};
    else
        index_set_remove(objects->names, slot);
    objects->name_count += is_listed ? 1 : UINT32_MAX;
}

/* Room for the actions to vary, and for so many more leaves. */
static bool reserve_leaves(places *places, numbers actions, size_t leaves) {
    FOR_EACH(action, actions)
        leaves += places->open_areas[*action].varies ? 0 : places->venue->areas_of[*action].count;
    return tree_reserve(places, leaves);
}

static void let_actions_vary(places *places, numbers actions) {
    FOR_EACH(action, actions) {
        bool varies = places_let_vary(places, *action);
        ASSERT(varies, "room for the trees was reserved");
        (void)varies;
    }
}

uint32_t places_next_slot(const places *places) {
    const area_objects *objects = &places->objects;
    return objects->free_count > 0 && visitor_count(places, objects->first_free) == 0
               ? objects->first_free
               : places->venue->area_count;
}

static bool reserve_lines(places *places, size_t more) {
    area_objects *objects = &places->objects;
    size_t wanted = places->venue->line_count + more;
    if (wanted <= objects->line_capacity)
        return true;
    if (!memory_extend(places->arena.memory, &places->lines, objects->line_capacity, 2 * wanted,
                       sizeof(line), 0xFF))
        return false;
    objects->line_capacity = 2 * wanted;
    return true;
}

bool places_reserve_objects(places *places, size_t count) {
    size_t slots = places->venue->area_count - places->venue->first_created;
    size_t more = count - MIN(count, slots), leaves = more;
    index_set *names = &places->objects.names;
    for (size_t before = SIZE_MAX; names->slot_count != before;) {
        before = names->slot_count;
        if (!index_set_reserve(names, places->arena.memory, count))
            return false;
    }
    for (uint32_t action = 0; action < places->domain->action_count; action++)
        leaves += places->open_areas[action].varies ? 0 : places->venue->areas_of[action].count;
    return reserve_lines(places, more) && tree_reserve(places, leaves);
}

bool places_prepare_to_add(places *places, const area_def *def) {
    memory *memory = places->arena.memory;
    return places_reserve_areas(places, (size_t)places_next_slot(places) + 1) &&
           reserve_lines(places, def->priority_count + 1) &&
           reserve_leaves(places, def->actions, def->actions.count) &&
           index_set_reserve(&places->objects.names, memory, places->objects.name_count) &&
           VECTOR_RESERVE(memory, &places->awaiting_globals,
                          places->awaiting_globals.count + (def->batch_when != NULL));
}

/* Returns the id that the slot's next area has. */
static uint32_t take_slot(places *places, uint32_t area) {
    area_objects *objects = &places->objects;
    if (area == places->venue->area_count) {
        places->own_venue.area_count++;
        return CREATED_AREA | (area - places->venue->first_created);
    }
    objects->first_free = object_at(places, area)->next_free;
    objects->free_count--;
    release_object(places, object_at(places, area));
    return places->ids[area] + (UINT32_C(1) << SLOT_BITS);
}

uint32_t places_add_area(places *places, area_def def, area_object object) {
    venue *venue = &places->own_venue;
    uint32_t area = places_next_slot(places), id = take_slot(places, area);
    const area_object *former = object_at(places, area);
    bool has_lines = def.priority_count < former->line_room;
    def.first_line = has_lines ? venue->areas[area].first_line : venue->line_count;
    object.line_room = has_lines ? former->line_room : (uint8_t)(def.priority_count + 1);
    venue->line_count += has_lines ? 0 : object.line_room;
    object.is_awaiting = former->is_awaiting || def.batch_when;
    if (object.is_awaiting && !former->is_awaiting)
        places->awaiting_globals.items[places->awaiting_globals.count++] = area;

    places_blank_area(places, area);
    places->ids[area] = id;
    venue->areas[area] = def;
    *object_at(places, area) = object;
    list_name(places, area, true);
    let_actions_vary(places, def.actions);
    places_start_area(places, area);
    places_add_to_trees(places, area);
    return area;
}

bool places_prepare_to_change(places *places, uint32_t area) {
    area_objects *objects = &places->objects;
    return places_reserve_areas(places, 0) &&
           reserve_leaves(places, places->venue->areas[area].actions, 0) &&
           VECTOR_RESERVE(places->arena.memory, &objects->moved, objects->moved.count + 1);
}

void places_set_shape(places *places, uint32_t area, double *corners, size_t count,
                      uint32_t level) {
    area_def *def = &places->own_venue.areas[area];
    area_object *object = object_at(places, area);
    let_actions_vary(places, def->actions);
    places_remove_from_trees(places, area);
    memory_release(places->arena.memory, object->moved_corners);
    def->shape = (throng_shape){object->moved_corners = corners, count};
    places->centres[area] = def->centre = centre_of(places->venue, def->shape, &def->square_metres);
    def->location = location_of(def->shape, level);
    places_add_to_trees(places, area);
    note_change(places, area);
}

void places_note_move(places *places, uint32_t area) {
    area_objects *objects = &places->objects;
    if (!object_at(places, area)->has_just_moved)
        objects->moved.items[objects->moved.count++] = area;
    object_at(places, area)->has_just_moved = true;
}

void places_move_area(places *places, uint32_t area, double *corners, size_t count,
                      uint32_t level) {
    FOR_EACH(row, places->found_visitors)
        visitor_at(places, *row)->at = places_position(places, *row);
    places_set_shape(places, area, corners, count, level);
    places_note_move(places, area);
    FOR_EACH(row, places->found_visitors) {
        visitor *visitor = visitor_at(places, *row);
        if (visitor->stage != TRAVELLING) {
            move_to_area(places, visitor);
            report_change(places, *row);
            continue;
        }
        set_arrival_tick(places, *row, NEVER);
        places_redirect(places, *row, visitor->at, visitor->speed);
    }
}

bool places_announce_moves(places *places) {
    area_objects *objects = &places->objects;
    if (objects->moved.count == 0)
        return true;
    size_t kept = 0;
    FOR_EACH(area, objects->moved)
        if (object_at(places, *area)->has_just_moved)
            objects->moved.items[kept++] = *area;
    objects->moved.count = kept;
    if (!places_find_visitors(places, objects->moved.items, kept) ||
        !VECTOR_RESERVE(places->arena.memory, &places->visits,
                        places->visits.count + places->found_visitors.count))
        return false;
    FOR_EACH(row, places->found_visitors) {
        const visitor *visitor = visitor_at(places, *row);
        if (visitor->stage == TRAVELLING &&
            places->columns->serials[*row] != (uint32_t)places->tick)
            places->visits.items[places->visits.count++] =
                visit_of(places, *row, visitor->area, THRONG_DIVERTED);
    }
    FOR_EACH(area, objects->moved)
        object_at(places, *area)->has_just_moved = false;
    objects->moved.count = 0;
    return true;
}

void places_destroy_area(places *places, uint32_t area) {
    area_def *def = &places->own_venue.areas[area];
    let_actions_vary(places, def->actions);
    places_remove_from_trees(places, area);
    def->is_destroyed = true;
    def->waits_when_closed = false;
    object_at(places, area)->has_just_moved = false;
    list_name(places, area, false);
    places_set_open(places, area, false);
    places_note_closing(places, area);
}

void places_free_slot(places *places, uint32_t area) {
    area_objects *objects = &places->objects;
    if (area < places->venue->first_created || is_last_generation(places->ids[area]))
        return;
    *(objects->free_count++ == 0 ? &objects->first_free
                                 : &object_at(places, objects->last_free)->next_free) = area;
    objects->last_free = area;
}
