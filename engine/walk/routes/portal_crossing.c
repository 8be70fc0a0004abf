/* Where a walker crosses a portal. One who is alone takes the shortest line. In a crowd each has a
 * place of its own, which it keeps as its margin from one end. */
#include "walk/routes/bends.h"

#define PAST_PORTAL 0.5F /* A walker aims this far beyond, so that it does not brake. */
#define LAST_LOOK 1.5F   /* From this near, it looks next when it has crossed. */
/* A stream that needs less width than this, or has under this share coming from the sides, sorts
 * itself out. */
#define LEAST_SPREAD 1.0F
#define FEW_FROM_ASIDE 0.2F
#define HELD_UP 0.6F

enum { CROSSING_TRIES = 3 };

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

/* A walker's place across a stream, from 0 at the portal's start to 1 at its end. Those from each
 * side have a part in proportion to their number, and the nearer to the wall they are, the nearer
 * to that end they cross. So no two ways cross. */
static float place_in_stream(const view *v, const portal_view *p, const stream *stream,
                             approach_side side) {
    float out = share_of_spread(v, p->depth / (2 * stream->depth + BESIDE_PORTAL), 1);
    if (side == FROM_START)
        return stream->from_start * out;
    if (side == FROM_END)
        return 1 - stream->from_end * out;
    return stream->from_start + (1 - stream->from_start - stream->from_end) * p->along / p->width;
}

/* Gives the walker a place in the stretch from `first`, unless it can simply go straight on. */
static void choose_place(const view *v, const portal_view *p, const stream *stream, float first,
                         float spread) {
    approach_side side = side_of_approach(p);
    if (spread < LEAST_SPREAD ||
        (side == FROM_FRONT &&
         (stream->from_start + stream->from_end < FEW_FROM_ASIDE || p->depth < LAST_LOOK)))
        return;
    float along = first + spread * place_in_stream(v, p, stream, side);
    v->walker->approach = side & 3;
    set_margin(v->walker, side == FROM_END ? p->width - along : along);
}

/* One who comes from the side turns round the end of the portal, until it can go straight through.
 */
static bool turn_into_portal(const view *v, const portal_view *p, vec *aim) {
    float radius = within_portal(p, margin_of(v->walker), WAYPOINT_OFFSET);
    if (v->walker->approach == FROM_FRONT)
        return false;
    *aim = v->walker->approach == FROM_START ? aim_round(v, p->line.a, radius, -1)
                                             : aim_round(v, p->line.b, radius, 1);
    return vec_cross(p->way, vec_from(p->line.a, *aim)) > 2 * BESIDE_PORTAL;
}

/* Where a walker is to cross a wide portal. */
static float choose_crossing(const view *v, const portal_view *p, const zone_route *route,
                             uint32_t site) {
    const hop *exit = &route->map->hops.items[route->hop];
    const stream *stream = &v->walk->delays.bottlenecks[exit->bottleneck].stream;
    /* One who is held up right before the portal goes through where it is. */
    if (p->depth < LAST_LOOK && v->delay > HELD_UP && side_of_approach(p) == FROM_FRONT)
        v->walker->margin = 0;
    if (v->walker->margin == 0) {
        vec usual = waypoint_at(route->map, exit->from);
        float span = p->width - 2 * WAYPOINT_OFFSET, spread = MIN(stream->spread, span);
        float middle = spread < span && vec_distance(v->at, usual) < MOST_LEEWAY
                           ? best_crossing(v, p, site, exit->to)
                           : vec_dot(p->way, vec_from(p->line.a, usual));
        float first = within_portal(p, middle, WAYPOINT_OFFSET + spread / 2) - spread / 2;
        choose_place(v, p, stream, first, spread);
        if (v->walker->margin == 0)
            return clamped(p->along, first, first + spread);
    }
    float margin = within_portal(p, margin_of(v->walker), WAYPOINT_OFFSET);
    return v->walker->approach == FROM_END ? p->width - margin : margin;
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
    portal_view p = view_portal(route->map, exit->bottleneck, v->at);
    vec usual = waypoint_at(route->map, exit->from), aim;
    float usual_along = vec_dot(p.way, vec_from(p.line.a, usual));
    float along = p.width > NARROW_PORTAL ? choose_crossing(v, &p, route, site)
                                          : within_portal(&p, p.along, WAYPOINT_OFFSET);
    if (v->walker->margin > 0 && turn_into_portal(v, &p, &aim) &&
        is_as_good(v, route, aim, usual)) {
        *next = head_for(v, aim);
        return true;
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
