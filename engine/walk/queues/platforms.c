/* Stepping off a vehicle, and walking to its door. Routes ignore people, and would lead straight
 * into those who wait. */
#include "walk/look.h"

#define CLEAR_OF_WAITERS 2.6F /* From the door, across the platform. */
#define TURN_IN 3.0F          /* This far along from its spot, a walker turns towards it. */
#define WALKWAY_STEP 0.7F
#define IDLING_RANGE 8.0F /* How far from the door those with nowhere to go may stand. */
#define NEAR_SPOT 0.8F    /* This is more than one who stands is pushed between two looks. */

enum { IDLING_TRIES = 16 };

bool step_off_vehicle(const view *v, const site *bound_for, course *next) {
    if (!walk_has_site(v->walk, v->walker->gate))
        return false;
    const site *door = &v->walk->sites.items[v->walker->gate];
    if (!door->is_vehicle_door || !is_in_path_of(door, v->at) ||
        is_in_path_of(door, bound_for->middle))
        return false;
    float left = CLEAR_OF_WAITERS - vec_dot(door->facing, vec_from(door->middle, v->at));
    *next =
        (course){vec_along(v->at, door->facing, left + 2 * REACHED), MAX(left / 2, LEAST_LEEWAY)};
    return left > 0 && terrain_is_clear(v->terrain, v->at, next->aim);
}

typedef struct door_search {
    const throng_walk *walk;
    vec at;
} door_search;

static bool is_door_behind(void *context, uint32_t number) {
    const door_search *s = context;
    const site *door = &s->walk->sites.items[number];
    return door->is_vehicle_door && is_in_path_of(door, s->at);
}

/* Doors by which people only get off are entries, which the tree lacks. A vehicle's are in a row.
 */
static bool blocks_a_door(const view *v, vec at) {
    door_search search = {v->walk, at};
    for (uint32_t door = MAX(v->walker->gate, 1) - 1; door <= v->walker->gate + 1; door++)
        if (walk_has_site(v->walk, door) && is_door_behind(&search, door))
            return true;
    return site_tree_find(walk_site_tree(v->walk), box_around(at, IDLING_RANGE), is_door_behind,
                          &search) != THRONG_NONE;
}

/* The first tries are behind those who wait to get on. A narrow platform has no room there. */
course stand_clear_of_door(const view *v) {
    if (v->walker->site != THRONG_NONE || !walk_has_site(v->walk, v->walker->gate))
        return stand(v);
    const site *door = &v->walk->sites.items[v->walker->gate];
    if (!door->is_vehicle_door)
        return stand(v);
    vec aim = slot_aim(&v->walk->walkers, v->slot);
    if (vec_distance(v->at, aim) > NEAR_SPOT && v->delay < STUCK && !blocks_a_door(v, aim))
        return (course){aim, 2 * LEAST_LEEWAY};
    if (!blocks_a_door(v, v->at))
        return stand(v);
    uint64_t salt = draw(walk_salt(v->walk, FOR_SPOT, vec_bits(v->at)), v->row);
    for (uint64_t i = 0; i < IDLING_TRIES; i++) {
        float share = (float)random_unit(draw(salt, 2 * i));
        float out = i < IDLING_TRIES / 2
                        ? CLEAR_OF_WAITERS + (IDLING_RANGE - CLEAR_OF_WAITERS) * share
                        : CLEAR_OF_WAITERS * share;
        float aside = IDLING_RANGE * (2 * (float)random_unit(draw(salt, 2 * i + 1)) - 1);
        vec spot =
            vec_along(vec_along(door->middle, door->facing, out), vec_left(door->facing), aside);
        if (!blocks_a_door(v, spot) && terrain_is_clear(v->terrain, v->at, spot))
            return (course){spot, LEAST_LEEWAY};
    }
    return stand(v);
}

vec pass_behind_waiters(const view *v, const site *door, vec spot) {
    vec along = vec_left(door->facing), to_spot = vec_from(v->at, spot);
    float ahead = vec_dot(along, to_spot);
    if (fabsf(ahead) < TURN_IN)
        return spot;
    vec onward = vec_along(v->at, along, ahead < 0 ? -TURN_IN : TURN_IN);
    float depth = MAX(CLEAR_OF_WAITERS, vec_dot(door->facing, vec_from(door->middle, spot)) + 1);
    float short_by = depth + WALKWAY_STEP - vec_dot(door->facing, vec_from(door->middle, v->at));
    for (int tries = (int)ceilf(short_by / WALKWAY_STEP); tries > 0; tries--) {
        vec aim = vec_along(onward, door->facing, MIN((float)tries * WALKWAY_STEP, short_by));
        if (terrain_is_clear(v->terrain, v->at, vec_along(aim, door->facing, WALKWAY_STEP / 2)))
            return aim;
    }
    return short_by > 0 && terrain_is_clear(v->terrain, v->at, onward) ? onward : spot;
}
