#include "walk/bends.h"

/* Up to this width, a portal is crossed wherever it is nearest. */
#define NARROW_PORTAL 1.6F
#define PAST_PORTAL 0.5F /* A walker aims this far beyond, so that it does not brake. */
#define LAST_LOOK 1.5F   /* From this near, it looks next when it has crossed. */
#define KEPT_SHARE 0.9F  /* Of its margin, as it leaves a corner. */
#define LONGEST_CHORD 2.5F
#define NARROWING 0.6F /* What is left of a margin for which there is no room. */

enum { MARGIN_TRIES = 3, CROSSING_TRIES = 3 };

static void set_margin(walker *own, float metres) {
    own->margin = (uint8_t)clamped(metres * MARGINS_A_METRE, 0, UINT8_MAX);
}

/* A walker that is within the width that the stream needs keeps its distance from the wall. One who
 * joins from further out takes a share of that width by chance. */
static float share_of_spread(const view *v, float from_wall, float spread) {
    return from_wall <= spread
               ? from_wall
               : spread * (float)random_unit(draw(walk_salt(v->walk, FOR_MARGIN, 0), v->row));
}

/* A point on the tangent to a circle, which is on the left if `side` is 1 and on the right if it is
 * -1. A walker that is inside the circle keeps its distance from the centre. */
static vec aim_round(const view *v, vec centre, float radius, float side) {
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
    /* A margin is never wider than the rest of the way across the zone is long. */
    spread = MIN(spread, metres_in(leg_cost(leg_from(route, own->waypoint))));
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

/* A portal, as one who approaches it sees it. Distances along it are from its start. */
typedef struct portal_view {
    edge line;
    vec way;
    float width;
    float along, depth; /* Where the walker is. */
} portal_view;

static vec beside_portal(const portal_view *p, float along, float depth) {
    return vec_along(vec_along(p->line.a, p->way, along), vec_left(p->way), depth);
}

static float within_portal(const portal_view *p, float along, float room) {
    room = MIN(room, p->width / 2);
    return clamped(along, room, p->width - room);
}

/* Where the straight line to the first waypoint beyond the portal crosses it. */
static float best_crossing(const view *v, const portal_view *p, uint32_t site, uint32_t far_side) {
    traveller t = traveller_to(v->walk, site, waypoint_at(&v->walk->roadmap, far_side),
                               v->walker->habits, v->row);
    route_option onward = best_option_from(&t, far_side);
    zone_route route = zone_route_by(v->walk, site, far_side, onward.hop);
    vec beyond = vec_from(p->line.a, onward.cost < NO_ROUTE ? end_of_leg(&route, far_side) : t.at);
    float depth = MAX(-vec_cross(p->way, beyond), BESIDE_PORTAL);
    return p->along + (vec_dot(p->way, beyond) - p->along) * p->depth / (p->depth + depth);
}

static course go_through(const view *v, vec point) {
    float distance = vec_distance(v->at, point);
    return (course){vec_along(point, vec_towards(v->at, point), PAST_PORTAL),
                    distance > 2 * LAST_LOOK ? MIN(distance - LAST_LOOK, MOST_LEEWAY) : distance};
}

/* For a walker that comes from one side of a portal in a crowd. It turns round the nearer end.
 * Returns false once it can go straight through, at `*along`. */
static bool turn_into_portal(const view *v, const portal_view *p, float spread, float *along,
                             vec *aim) {
    walker *own = v->walker;
    if (own->margin == 0) {
        own->turns_at_start = p->along < p->width / 2;
        float nearest = own->turns_at_start ? *along : p->width - *along;
        set_margin(own, nearest + share_of_spread(v, p->depth, spread));
    }
    float radius = within_portal(p, margin_of(own), WAYPOINT_OFFSET);
    *along = own->turns_at_start ? radius : p->width - radius;
    *aim = own->turns_at_start ? aim_round(v, p->line.a, radius, -1)
                               : aim_round(v, p->line.b, radius, 1);
    return vec_cross(p->way, vec_from(p->line.a, *aim)) > 2 * BESIDE_PORTAL;
}

static bool can_cross_at(const view *v, const zone_route *route, const portal_view *p,
                         float along) {
    /* No wall comes into the circle round a portal. */
    bool is_close = p->depth > 0 && p->depth * p->depth < p->along * (p->width - p->along);
    if (is_close && !v->terrain->index.has_ground)
        return true;
    vec before = beside_portal(p, along, BESIDE_PORTAL);
    vec usual = waypoint_at(route->map, route->map->hops.items[route->hop].from);
    return is_as_good(v, route, before, usual) &&
           (!v->terrain->index.has_ground ||
            terrain_route_cost(v->terrain, before, beside_portal(p, along, -BESIDE_PORTAL)) <=
                v->walk->routes.tolls[0][route->hop] + 1);
}

bool cross_portal(const view *v, const zone_route *route, uint32_t site, course *next) {
    const hop *exit = &route->map->hops.items[route->hop];
    portal_view p = {.line = portal_of_bottleneck(route->map, exit->bottleneck)};
    p.way = vec_towards(p.line.a, p.line.b);
    p.width = vec_distance(p.line.a, p.line.b);
    p.along = vec_dot(p.way, vec_from(p.line.a, v->at));
    p.depth = MAX(vec_cross(p.way, vec_from(p.line.a, v->at)), 0);
    vec usual = waypoint_at(route->map, exit->from), aim;
    float along = within_portal(&p, p.along, WAYPOINT_OFFSET);
    float usual_along = vec_dot(p.way, vec_from(p.line.a, usual));
    if (p.width > NARROW_PORTAL) {
        float span = p.width - 2 * WAYPOINT_OFFSET;
        float spread = MIN(v->walk->delays.bottlenecks[exit->bottleneck].spread, span);
        float middle = spread < span && vec_distance(v->at, usual) < MOST_LEEWAY
                           ? best_crossing(v, &p, site, exit->to)
                           : usual_along;
        middle = within_portal(&p, middle, WAYPOINT_OFFSET + spread / 2);
        along = clamped(along, middle - spread / 2, middle + spread / 2);
        /* Those who face the portal go straight to it, or the two sides of a crowd would cross. */
        bool is_aside = spread > 1 && MAX(-p.along, p.along - p.width) > p.depth;
        if ((is_aside || v->walker->margin > 0) && turn_into_portal(v, &p, spread, &along, &aim) &&
            is_as_good(v, route, aim, usual)) {
            *next = head_for(v, aim);
            return true;
        }
    }
    /* From one side, the end of the portal hides the part next to it. */
    for (int i = 0; i < CROSSING_TRIES; i++) {
        float tried = along + (usual_along - along) * (float)i / CROSSING_TRIES;
        if (can_cross_at(v, route, &p, tried)) {
            *next = go_through(v, beside_portal(&p, tried, -BESIDE_PORTAL));
            return true;
        }
    }
    *next = vec_distance(v->at, usual) > 2 * REACHED
                ? head_for(v, usual)
                : go_through(v, waypoint_at(route->map, exit->to));
    return false;
}
