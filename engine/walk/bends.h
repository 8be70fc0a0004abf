/* How a stream of walkers uses the width of a bend or a portal. One who is alone cuts the corner.
 * In a crowd, each keeps its distance from the corner, which is its margin, all the way round. */
#ifndef WALK_BENDS_H
#define WALK_BENDS_H

#include "walk/look.h"
#include "walk/zone_routes.h"

/* The course to the walker's waypoint. */
course round_corner(const view *v, const zone_route *route);
/* Gives the course through the portal at the end of the route. Returns false if it found no clear
 * way, and has fallen back on the start of the hop. */
bool cross_portal(const view *v, const zone_route *route, uint32_t site, course *next);

/* skirting.c. The first is for a census, and the second for a walker that it has turned aside. */
skirting choose_skirting(const throng_walk *walk, uint32_t slot);
course skirt_crowd(const view *v, const zone_route *route, course wanted);

/* Whether the way to an aim is open, and on ground that is no dearer than the way to `usual`. */
bool is_as_good(const view *v, const zone_route *route, vec aim, vec usual);
/* Whether a walker may head for the next waypoint, without cutting in towards the corner. */
bool keeps_margin(const view *v, vec corner, vec next);

static inline float margin_of(const walker *walker) {
    return (float)walker->margin / MARGINS_A_METRE;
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
