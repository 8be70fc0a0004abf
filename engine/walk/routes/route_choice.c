/* Which way a walker takes out of its zone: the one with the least walk, wait and onward cost. */
#include "walk/routes/zone_routes.h"

/* Walkers count from this share of a wait to all of it, so that they do not all turn together. */
#define LEAST_HEED 0.85F
/* To one who is held up, each of the first few metres to a bottleneck adds this to the wait. */
#define SECONDS_A_JAMMED_METRE 3.0F
#define JAM_METRES 8.0F

traveller traveller_to(const throng_walk *walk, uint32_t site, vec at, unsigned habits,
                       uint32_t row) {
    habits &= walk->routes.habits;
    route_cost *const *tables = walk->routes.sites.items[site].onward;
    traveller t = {.walk = walk,
                   .site = site,
                   .at = at,
                   .prices = prices_for(walk, site, habits),
                   .onward = tables[habits] ? tables[habits] : tables[habits | IGNORES_CROWDS],
                   .onward_alone = tables[habits | IGNORES_CROWDS],
                   .heed = 1};
    if (t.prices.queues)
        t.heed -= (1 - LEAST_HEED) * (float)random_unit(draw(walk_salt(walk, FOR_HEED, 0), row));
    return t;
}

/* No wait counts for more than the tables have it.
 * Otherwise leaving the zone and coming back might seem to jump the queue. */
route_cost with_own_wait(const traveller *t, uint32_t hop, route_cost walk) {
    uint32_t index = t->walk->roadmap.hops.items[hop].bottleneck;
    route_cost most = with_wait(walk, queue_at(&t->prices, index)) - walk;
    if (most == 0)
        return walk;
    float metres = metres_to(t, hop);
    float wait = wait_from(&t->walk->delays.bottlenecks[index], metres) +
                 SECONDS_A_JAMMED_METRE * t->delay * t->delay * MIN(metres, JAM_METRES);
    return walk + cost_of_seconds(t->heed * MIN(wait, seconds_in(most)));
}

/* The traveller is taken to walk straight to the end of the waypoint's leg. */
static route_cost cost_across(const traveller *t, const zone_route *route, uint32_t waypoint) {
    route_cost cost = route->legs ? leg_cost(leg_from(route, waypoint)) : NO_ROUTE;
    if (cost == NO_ROUTE)
        return NO_ROUTE;
    vec next = end_of_leg(route, waypoint);
    float further =
        vec_distance(t->at, next) - vec_distance(waypoint_at(route->map, waypoint), next);
    return (cost & ~(SHUT - 1)) + cost_of_metres(MAX(metres_in(cost) + further, 0));
}

route_option option_by(const traveller *t, uint32_t waypoint, uint32_t hop) {
    zone_route route = zone_route_by(t->walk, t->site, waypoint, hop);
    route_cost in_zone = cost_across(t, &route, waypoint);
    if (in_zone == NO_ROUTE)
        return (route_option){waypoint, hop, NO_ROUTE, NO_ROUTE};
    in_zone = hop == THRONG_NONE ? in_zone : with_own_wait(t, hop, in_zone);
    return (route_option){waypoint, hop, cost_sum(in_zone, cost_beyond(t, hop)), in_zone};
}

route_option option_under_way(const traveller *t, const zone_route *route, const walker *walker) {
    route_option option = option_by(t, walker->waypoint, walker->hop);
    vec target = target_of(route, walker), next = end_of_leg(route, walker->waypoint);
    float detour =
        vec_distance(t->at, target) + vec_distance(target, next) - vec_distance(t->at, next);
    option.cost = cost_sum(option.cost, cost_of_metres(MAX(detour, 0)));
    return option;
}

route_option best_option_from(const traveller *t, uint32_t waypoint) {
    const roadmap *map = &t->walk->roadmap;
    const zone *zone = &map->zones.items[zone_of(map, waypoint)];
    const zone_routes *routes = &t->walk->routes.zones[zone_of(map, waypoint)];
    /* The traveller is at most this much further on than the waypoint. */
    route_cost head_start = cost_of_metres(vec_distance(t->at, waypoint_at(map, waypoint))) + 1;
    route_option best = option_by(t, waypoint, THRONG_NONE);
    FOR_RANGE(exit, zone->exits) {
        route_cost beyond = cost_beyond(t, exit);
        if (beyond >= best.cost ||
            beyond + leg_cost(legs_to_exit(routes, zone, exit)[waypoint - zone->waypoints.first]) >=
                best.cost + head_start)
            continue;
        route_option option = option_by(t, waypoint, exit);
        best = option.cost < best.cost ? option : best;
    }
    return best;
}

/* The nearest waypoint may have no open way though another has. At the end of a one-way passage,
 * that other may even lie across a portal. */
static route_option try_other_waypoints(const traveller *t, route_option best) {
    FOR_WAYPOINTS_AROUND(other, &t->walk->roadmap.grid, t->at) {
        route_option option = best_option_from(t, other->tag);
        if (option.cost / SHUT >= best.cost / SHUT)
            continue;
        route_cost approach = terrain_route_cost(&t->walk->terrain, t->at, other->a);
        option.cost =
            approach == NO_ROUTE ? NO_ROUTE : cost_sum(option.cost, approach / SHUT * SHUT);
        best = option.cost < best.cost ? option : best;
    }
    return best;
}

route_option best_option(const traveller *t) {
    uint32_t nearest =
        roadmap_nearest(&t->walk->roadmap, &t->walk->terrain, t->at, terrain_is_open);
    route_option best = nearest == THRONG_NONE
                            ? (route_option){THRONG_NONE, THRONG_NONE, NO_ROUTE, NO_ROUTE}
                            : best_option_from(t, nearest);
    return best.cost < SHUT ? best : try_other_waypoints(t, best);
}
