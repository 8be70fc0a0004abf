/* A walker's way across the zone that it is in, and the choice of that way. All of these calls may
 * run on many threads, and need the routes up to date. */
#ifndef WALK_ROUTES_ZONE_ROUTES_H
#define WALK_ROUTES_ZONE_ROUTES_H

#include "walk/walk.h"

/* The legs across a zone to one of its exits, or to the site itself. */
typedef struct zone_route {
    const roadmap *map;
    const zone *zone;
    const leg *legs;        /* Null if there are none. */
    const waypoint *points; /* Of the site at which they end, if any. */
    uint32_t hop;           /* THRONG_NONE for the site itself. */
} zone_route;

/* One who chooses a way to a site. */
typedef struct traveller {
    const throng_walk *walk;
    uint32_t site;
    vec at;
    route_prices prices;
    const route_cost *onward, *onward_alone; /* The site's tables, with and without the crowd. */
    float heed;  /* The share of a wait in its own zone that it counts. */
    float delay; /* The share of its speed that it is losing. */
} traveller;

typedef struct route_option {
    uint32_t waypoint; /* Where it starts. */
    uint32_t hop;
    route_cost cost;
    route_cost cost_in_zone; /* The walk to the exit, and the wait there. */
} route_option;

/* route_choice.c. A `row` gives the traveller its own view of waits. */
traveller traveller_to(const throng_walk *walk, uint32_t site, vec at, unsigned habits,
                       uint32_t row);
/* The way by one hop, and the best by any, for one who can walk straight to the waypoint. */
route_option option_by(const traveller *t, uint32_t waypoint, uint32_t hop);
route_option best_option_from(const traveller *t, uint32_t waypoint);
/* The way that a walker is on, by the point that it is heading for. */
route_option option_under_way(const traveller *t, const zone_route *route, const walker *walker);
/* The best way from wherever the traveller is. */
route_option best_option(const traveller *t);
/* Adds the wait to the cost of the walk to a hop. */
route_cost with_own_wait(const traveller *t, uint32_t hop, route_cost walk);

/* switching.c. Given the best way, these return the one that a walker takes: on coming into a zone,
 * and when it is on its way to a hop. */
route_option first_choice(const traveller *t, uint32_t row, route_option best);
route_option keep_or_switch(const traveller *t, uint32_t row, review why, uint32_t hop,
                            route_option best);
/* A quick test by straight lines, which may say yes where a look at the route will say no. */
bool might_switch(const throng_walk *walk, uint32_t slot, review why);

/* The straight line to a hop. */
static inline float metres_to(const traveller *t, uint32_t hop) {
    const roadmap *map = &t->walk->roadmap;
    return hop == THRONG_NONE ? INFINITY
                              : vec_distance(t->at, waypoint_at(map, map->hops.items[hop].from));
}

/* From the start of a hop to the site. */
static inline route_cost cost_beyond(const traveller *t, uint32_t hop) {
    return hop == THRONG_NONE ? 0 : cost_sum(t->prices.tolls[hop], t->onward[hop]);
}

static inline zone_route zone_route_by(const throng_walk *walk, uint32_t site, uint32_t waypoint,
                                       uint32_t hop) {
    const roadmap *map = &walk->roadmap;
    uint32_t index = zone_of(map, waypoint);
    const site_routes *sites = walk->routes.sites.items;
    zone_route route = {map, &map->zones.items[index], .hop = hop};
    if (hop == THRONG_NONE) {
        route.legs = legs_to_site(&sites[site], index);
        route.points = sites[site].points.items;
    } else if (range_holds(route.zone->exits, hop)) {
        uint32_t link = link_of_bottleneck(map, map->hops.items[hop].bottleneck);
        route.legs = legs_to_exit(&walk->routes.zones[index], route.zone, hop);
        route.points =
            link == THRONG_NONE ? NULL : sites[walk->links.items[link].from].points.items;
    }
    return route;
}

static inline bool leaves_by_portal(const zone_route *route) {
    return route->hop != THRONG_NONE &&
           link_of_bottleneck(route->map, route->map->hops.items[route->hop].bottleneck) ==
               THRONG_NONE;
}

static inline leg leg_from(const zone_route *route, uint32_t waypoint) {
    ASSERT(route->legs, "the route has legs");
    return route->legs[waypoint - route->zone->waypoints.first];
}

static inline vec end_of_leg(const zone_route *route, uint32_t waypoint) {
    uint32_t next = leg_index(leg_from(route, waypoint));
    if (next < TO_SITE_POINT)
        return waypoint_at(route->map, route->zone->waypoints.first + next);
    ASSERT(next == NO_NEXT || route->points, "only legs to a site end at a point");
    return next == NO_NEXT ? waypoint_at(route->map, waypoint)
                           : route->points[next - TO_SITE_POINT].at;
}

/* The site that a walker's route leads to. */
static inline uint32_t routed_site(const walker *walker) {
    return walker->leader == THRONG_NONE ? walker->site : walker->followed_site;
}

/* This has no legs if the walker is on no route. */
static inline zone_route zone_route_of(const throng_walk *walk, const walker *walker) {
    return is_on_route(walker) && walk_has_route(walk, routed_site(walker))
               ? zone_route_by(walk, routed_site(walker), walker->waypoint, walker->hop)
               : (zone_route){0};
}

/* The point that a walker is heading for. */
static inline vec target_of(const zone_route *route, const walker *walker) {
    return walker->is_on_last_leg ? end_of_leg(route, walker->waypoint)
                                  : waypoint_at(route->map, walker->waypoint);
}

#endif
