/* Walkers at the edge of a road. */
#include "walk/look.h"

#define KERB_SIGHT 0.7F
#define LOOKING_SECONDS 1.0F

/* Stops at the kerb, looks both ways, and waits until nothing is coming. */
course wait_for_traffic(const view *v, course wanted) {
    walker *walker = v->walker;
    float sight = MIN(KERB_SIGHT, vec_distance(v->at, wanted.aim));
    vec ahead = vec_along(v->at, vec_towards(v->at, wanted.aim), sight);
    throng_ground_use use = terrain_use_at(v->terrain, ahead);
    wanted.leeway = MIN(wanted.leeway, KERB_SIGHT / 2);
    if (use == THRONG_FOOTWAY) {
        walker->kerb = NOT_AT_KERB;
    } else if (walker->kerb == NOT_AT_KERB) {
        walker->kerb = use == THRONG_CROSSING ? AT_CROSSING : AT_ROAD;
        walker->ready =
            (uint32_t)v->walk->paces + (uint32_t)(LOOKING_SECONDS / v->walk->pace_seconds);
    } else if (is_ready(v->walk, walker) &&
               !traffic_is_coming(&v->walk->traffic, v->at, walker->speed)) {
        walker->kerb = use == THRONG_CROSSING ? ON_CROSSING : ON_ROAD;
    }
    return walker->kerb == AT_ROAD || walker->kerb == AT_CROSSING ? (course){v->at, 0.05F} : wanted;
}
