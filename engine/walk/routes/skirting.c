/* Going round a crowd. Routes run straight, so a stream would never widen, and those who head for a
 * door beyond a crowd would join that crowd. So one who is slowed turns to where it is thinner. */
#include "walk/routes/bends.h"

#define SLOWED 0.15F
#define LEAST_DISTANCE 2.5F /* From its aim, for a walker to turn aside. */
/* A walker compares the crowd this far ahead with that as far away to each side. */
#define SIGHT 2.0F
#define SINE 0.7F
#define COSINE 0.7F
#define THINNER 0.5F
#define LEAST_CROWD 2.0F /* People in a cell. Steering gets a walker past one or two. */
#define SKIRTING_LEEWAY 1.0F

static vec turned(vec ahead, skirting side) {
    return vec_along(vec_scale(ahead, COSINE), vec_left(ahead), side == SKIRTS_LEFT ? SINE : -SINE);
}

/* One who stands in the queue for its bottleneck gains nothing by going round. */
static bool is_free_to_skirt(const throng_walk *walk, const walker *own) {
    return is_on_route(own) && own->intent != LINING_UP && !(own->habits & IGNORES_CROWDS) &&
           (own->hop == THRONG_NONE ||
            !walk->delays.bottlenecks[walk->roadmap.hops.items[own->hop].bottleneck].has_queue);
}

skirting choose_skirting(const throng_walk *walk, uint32_t slot) {
    const walkers *w = &walk->walkers;
    const walker *own = &w->rows[w->gait.rows[slot]];
    vec at = slot_position(w, slot), aim = slot_aim(w, slot), ahead = vec_towards(at, aim);
    if (w->gait.delay[slot] < SLOWED || !is_free_to_skirt(walk, own))
        return GOES_STRAIGHT;
    if (own->skirting != GOES_STRAIGHT)
        ahead = turned(ahead, own->skirting == SKIRTS_LEFT ? SKIRTS_RIGHT : SKIRTS_LEFT);
    const density_map *density = &walk->delays.density;
    float crowd = density_at(density, vec_along(at, ahead, SIGHT)), most = THINNER * crowd;
    skirting best = GOES_STRAIGHT;
    for (skirting side = SKIRTS_LEFT; side <= SKIRTS_RIGHT && crowd > LEAST_CROWD; side++) {
        vec way = turned(ahead, side);
        float there = density_at(density, vec_along(at, way, SIGHT));
        if (there < most && terrain_is_clear(&walk->terrain, at, vec_along(at, way, 2 * SIGHT))) {
            most = there;
            best = side;
        }
    }
    return best;
}

course skirt_crowd(const view *v, const zone_route *route, course wanted) {
    vec aim = vec_along(v->at, turned(vec_towards(v->at, wanted.aim), v->walker->skirting), SIGHT);
    if (vec_distance(v->at, wanted.aim) > LEAST_DISTANCE && is_as_good(v, route, aim, wanted.aim))
        return (course){aim, SKIRTING_LEEWAY};
    v->walker->skirting = GOES_STRAIGHT;
    return wanted;
}
