/* Those who stand give way, but those in a line keep their spots. A walker can therefore be caught
 * for good between a wall and a line, with open floor beside it. A detour breaks that. */
#include "walk/walk.h"

#define LEAST_DETOUR 1.0F
#define MOST_DETOUR 3.0F

enum { DETOUR_TRIES = 16, KERB_SAMPLES = 12 };

/* A walker on a detour does not look out for cars. */
static bool keeps_to_footway(const terrain *terrain, vec from, vec offset) {
    for (int i = 0; i <= KERB_SAMPLES; i++)
        if (terrain_use_at(terrain, vec_along(from, offset, (float)i / KERB_SAMPLES)) !=
            THRONG_FOOTWAY)
            return false;
    return true;
}

static bool can_take_detour(const throng_walk *walk, const walker *walker, vec from, vec offset) {
    vec to = vec_along(from, offset, 1);
    float length = vec_distance(from, to);
    return length > LEAST_DETOUR && length < MOST_DETOUR &&
           box_holds(terrain_bounds(&walk->terrain), to) &&
           terrain_is_clear(&walk->terrain, from, to) && walk_has_room(walk, to, walker) &&
           (walk->traffic.lanes.count == 0 || keeps_to_footway(&walk->terrain, from, offset));
}

static float any_offset(uint64_t salt, uint64_t index) {
    return MOST_DETOUR * (2 * (float)random_unit(draw(salt, index)) - 1);
}

/* The walker keeps its waypoint, and looks at its route again once its leeway is used up. */
void walk_take_detour(throng_walk *walk, uint32_t row) {
    walkers *w = &walk->walkers;
    const walker *walker = &w->rows[row];
    if (!walk_is_on_level(walk, row) || walker->leader != THRONG_NONE ||
        walker->waypoint == THRONG_NONE || (walker->intent != GOING && walker->intent != ENTERING))
        return;
    uint64_t salt = draw(walk_salt(walk, FOR_DETOUR, walk->paces), row);
    vec at = walk_point(walk, row);
    for (uint64_t i = 0; i < DETOUR_TRIES; i++) {
        vec offset = {any_offset(salt, 2 * i), any_offset(salt, 2 * i + 1)};
        if (!can_take_detour(walk, walker, at, offset))
            continue;
        vec aim = vec_along(at, offset, 1);
        uint32_t slot = w->slots[row];
        w->gait.aim_x[slot] = aim.x;
        w->gait.aim_y[slot] = aim.y;
        w->gait.leeway[slot] = vec_distance(at, aim);
        return;
    }
}
