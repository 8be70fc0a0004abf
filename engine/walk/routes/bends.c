#include "walk/routes/bends.h"

#define KEPT_SHARE 0.9F /* Of its margin, as it leaves a corner. */
#define LONGEST_CHORD 2.5F
#define NARROWING 0.6F /* What is left of a margin for which there is no room. */

enum { MARGIN_TRIES = 3 };

float share_of_spread(const view *v, float from_wall, float spread) {
    return from_wall <= spread
               ? from_wall
               : spread * (float)random_unit(draw(walk_salt(v->walk, FOR_MARGIN, 0), v->row));
}

vec aim_round(const view *v, vec centre, float radius, float side) {
    float distance = vec_distance(v->at, centre), sine = MIN(radius / (distance + 1e-6F), 1);
    float cosine = sqrtf(1 - sine * sine);
    vec way = vec_towards(v->at, centre);
    way = vec_along(vec_scale(way, cosine), vec_left(way), -side * sine);
    return vec_along(v->at, way, MAX(distance * cosine, MIN(0.5F + radius / 4, LONGEST_CHORD)));
}

bool is_as_good(const view *v, const zone_route *route, vec aim, vec usual) {
    route_cost cost = cost_of_first_metres(v, route, aim);
    if (cost >= SHUT || !v->terrain->index.has_ground)
        return cost < SHUT;
    float length = MIN(vec_distance(v->at, aim), MOST_LEEWAY);
    float usual_length = MIN(vec_distance(v->at, usual), MOST_LEEWAY);
    return metres_in(cost) * usual_length <=
           1.05F * (metres_in(cost_of_first_metres(v, route, usual)) + 0.02F) * length;
}

bool keeps_margin(const view *v, vec corner, vec next) {
    if (v->walker->margin == 0)
        return true;
    float least = KEPT_SHARE * MIN(margin_of(v->walker),
                                   MIN(vec_distance(v->at, corner), vec_distance(next, corner)));
    return squared_distance_between(v->at, next, corner) >= least * least;
}

/* The distance from a square corner whose diagonal points `outward`. */
static float distance_from_corner(vec offset, vec outward) {
    vec diagonal = vec_towards((vec){0, 0}, outward);
    float ahead = vec_dot(offset, diagonal), aside = fabsf(vec_cross(diagonal, offset));
    float first = MAX(ahead + aside, 0), second = MAX(ahead - aside, 0);
    return sqrtf((first * first + second * second) / 2);
}

/* A stream has to narrow to its portal, or to a point, by the end of its way across the zone. */
static float widest_margin(const zone_route *route, uint32_t corner) {
    float rest = metres_in(leg_cost(leg_from(route, corner)));
    if (!leaves_by_portal(route))
        return rest;
    edge portal = portal_of_bottleneck(route->map, route->map->hops.items[route->hop].bottleneck);
    return MAX(rest, vec_distance(portal.a, portal.b));
}

course round_corner(const view *v, const zone_route *route) {
    walker *own = v->walker;
    waypoint corner = route->map->waypoints.items[own->waypoint];
    float spread = (float)v->walk->delays.spreads[own->waypoint] / MARGINS_A_METRE;
    if (own->margin == 0 && spread == 0)
        return head_for(v, corner.at);
    vec offset = vec_from(corner.at, v->at);
    vec onward = vec_from(corner.at, end_of_leg(route, own->waypoint));
    float side = vec_cross(onward, corner.outward) < 0 ? 1 : -1;
    bool is_before = vec_cross(onward, offset) * side > 0;
    spread = MIN(spread, widest_margin(route, own->waypoint));
    if (own->margin == 0 && is_before)
        set_margin(own, share_of_spread(v, distance_from_corner(offset, corner.outward), spread));
    if (own->margin > 0 && !is_before && vec_dot(onward, offset) > 0) {
        own->review = MUST_REVIEW;
        return (course){vec_add(v->at, onward), LEAST_LEEWAY};
    }
    for (int i = 0; i < MARGIN_TRIES && own->margin > 0; i++) {
        vec aim = aim_round(v, corner.at, margin_of(own), side);
        if (is_as_good(v, route, aim, corner.at))
            return head_for(v, aim);
        set_margin(own, NARROWING * MIN(margin_of(own), vec_distance(v->at, corner.at)));
    }
    return head_for(v, corner.at);
}
