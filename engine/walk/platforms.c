/* Stepping off a vehicle, and walking to its door. Routes ignore people, and would lead straight
 * into those who wait. */
#include "walk/look.h"

#define CLEAR_OF_WAITERS 2.6F /* From the door, across the platform. */
#define TURN_IN 3.0F          /* This far along from its spot, a walker turns towards it. */
#define WALKWAY_STEP 0.7F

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
