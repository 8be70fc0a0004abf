/* Stepping off a vehicle. Routes ignore people, and would lead straight into those who wait. */
#include "walk/look.h"

#define CLEAR_OF_WAITERS 2.6F /* From the door, across the platform. */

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
