/* How a stream of walkers uses the width of a bend or a portal. One who is alone cuts the corner.
 * In a crowd, each keeps its distance from the corner, which is its margin, all the way round. */
#ifndef WALK_ROUTES_BENDS_H
#define WALK_ROUTES_BENDS_H

#include "walk/look.h"
#include "walk/routes/zone_routes.h"

/* Up to this width, a portal is crossed wherever it is nearest. */
#define NARROW_PORTAL 1.6F

/* A portal, as one who approaches it sees it. Distances along it are from its start. */
typedef struct portal_view {
    edge line;
    vec way;
    float width;
    float along, depth; /* Where the walker is. */
} portal_view;

/* The course to the walker's waypoint. */
course round_corner(const view *v, const zone_route *route);

/* portal_crossing.c: gives the course through the portal at the end of the route. Returns false if
 * it found no clear way, and has fallen back on the start of the hop. */
bool cross_portal(const view *v, const zone_route *route, uint32_t site, course *next);

/* skirting.c. The first is for a census, and the second for a walker that it has turned aside. */
skirting choose_skirting(const throng_walk *walk, uint32_t slot);
course skirt_crowd(const view *v, const zone_route *route, course wanted);

/* Whether the way to an aim is open, and on ground that is no dearer than the way to `usual`. */
bool is_as_good(const view *v, const zone_route *route, vec aim, vec usual);
/* A walker that is within the width that the stream needs keeps its distance from the wall. One who
 * joins from further out takes a share of that width by chance. */
float share_of_spread(const view *v, float from_wall, float spread);
/* A point on the tangent to a circle, which is on the left if `side` is 1 and on the right if it is
 * -1. A walker that is inside the circle keeps its distance from the centre. */
vec aim_round(const view *v, vec centre, float radius, float side);
/* Whether a walker may head for the next waypoint, without cutting in towards the corner. */
bool keeps_margin(const view *v, vec corner, vec next);

static inline portal_view view_portal(const roadmap *map, uint32_t bottleneck, vec at) {
    portal_view p = {.line = portal_of_bottleneck(map, bottleneck)};
    p.width = vec_distance(p.line.a, p.line.b);
    p.way = vec_scale(vec_from(p.line.a, p.line.b), 1 / p.width);
    p.along = vec_dot(p.way, vec_from(p.line.a, at));
    p.depth = MAX(vec_cross(p.way, vec_from(p.line.a, at)), 0);
    return p;
}

static inline approach_side side_of_approach(const portal_view *p) {
    return p->along < 0 ? FROM_START : p->along > p->width ? FROM_END : FROM_FRONT;
}

static inline float margin_of(const walker *walker) {
    return (float)walker->margin / MARGINS_A_METRE;
}

static inline void set_margin(walker *own, float metres) {
    own->margin = (uint8_t)clamped(metres * MARGINS_A_METRE, 0, UINT8_MAX);
}

/* A walker looks again before it has gone further than this towards a point. */
static inline route_cost cost_of_first_metres(const view *v, const zone_route *route, vec point) {
    float distance = vec_distance(v->at, point);
    vec end = distance > MOST_LEEWAY
                  ? vec_along(v->at, vec_from(v->at, point), MOST_LEEWAY / distance)
                  : point;
    return roadmap_cost_within(route->map, v->terrain, route->zone, v->at, end);
}

#endif
