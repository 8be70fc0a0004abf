/* Which way a walker takes out of its zone: the one with the least walk, wait and onward cost. */
#include "walk/zone_routes.h"

/* Walkers count from this share of a wait to all of it, so that they do not all turn together. */
#define LEAST_HEED 0.85F
/* To one who is held up, each of the first few metres to a bottleneck adds this to the wait. */
#define SECONDS_A_JAMMED_METRE 3.0F
#define JAM_METRES 8.0F
/* A walker that has come this near to a better exit takes it at once. */
#define NEAR_EXIT 3.0F
/* A walker keeps to its way unless another saves these seconds, and this share of its time in the
 * zone. Even then it switches only by chance, which grows with the saving up to the third. */
#define LEAST_SAVING_SECONDS 2.0F
#define LEAST_SAVING_SHARE 0.12F
#define MOST_SWITCHING 0.6F

traveller traveller_to(const throng_walk *walk, uint32_t site, vec at, unsigned habits,
                       uint32_t row) {
    habits &= walk->routes.habits;
    route_cost *const *tables = walk->routes.sites.items[site].onward;
    traveller t = {walk,
                   site,
                   at,
                   prices_for(walk, site, habits),
                   tables[habits] ? tables[habits] : tables[habits | IGNORES_CROWDS],
                   1,
                   0};
    if (t.prices.delays)
        t.heed -= (1 - LEAST_HEED) * (float)random_unit(draw(walk_salt(walk, FOR_HEED, 0), row));
    return t;
}

static float metres_to(const traveller *t, uint32_t hop) {
    const roadmap *map = &t->walk->roadmap;
    return hop == THRONG_NONE ? INFINITY
                              : vec_distance(t->at, waypoint_at(map, map->hops.items[hop].from));
}

/* No wait counts for more than its published delay. Otherwise leaving the zone and coming back
 * might seem to jump the queue. */
static route_cost wait_at(const traveller *t, uint32_t index) {
    const hop *exit = &t->walk->roadmap.hops.items[index];
    route_cost published = published_delay(&t->prices, exit->bottleneck);
    if (published == 0)
        return 0;
    float metres = metres_to(t, index);
    float wait = wait_from(&t->walk->delays.bottlenecks[exit->bottleneck], metres);
    wait += SECONDS_A_JAMMED_METRE * t->delay * t->delay * MIN(metres, JAM_METRES);
    return cost_of_seconds(t->heed * MIN(wait, seconds_in(published)));
}

static route_cost cost_beyond(const traveller *t, uint32_t hop) {
    return hop == THRONG_NONE ? 0 : cost_sum(t->prices.tolls[hop], t->onward[hop]);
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
    in_zone += hop == THRONG_NONE ? 0 : wait_at(t, hop);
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
    route_option best = option_by(t, waypoint, THRONG_NONE);
    FOR_RANGE(exit, map->zones.items[zone_of(map, waypoint)].exits) {
        if (cost_beyond(t, exit) >= best.cost)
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

bool is_worth_switching(const traveller *t, uint32_t row, review why, route_option present,
                        route_option other) {
    if (other.cost >= present.cost || present.cost - other.cost >= SHUT / 2)
        return other.cost < present.cost;
    if (metres_to(t, other.hop) < MIN(NEAR_EXIT, metres_to(t, present.hop)))
        return true;
    float saving = seconds_in(present.cost - other.cost),
          in_zone = seconds_in(present.cost_in_zone);
    if (saving < LEAST_SAVING_SECONDS + LEAST_SAVING_SHARE * in_zone)
        return false;
    uint64_t salt = walk_salt(t->walk, FOR_SWITCH, t->walk->paces / paces_a_census(t->walk));
    return why != MAY_REVIEW ||
           (float)random_unit(draw(salt, row)) < MOST_SWITCHING * saving / (saving + in_zone);
}

bool might_switch(const throng_walk *walk, uint32_t slot, review why) {
    uint32_t row = walk->walkers.gait.rows[slot];
    const walker *own = &walk->walkers.rows[row];
    zone_route route = zone_route_of(walk, own);
    if (!route.legs || route.zone->exits.count == 0)
        return false;
    traveller t =
        traveller_to(walk, routed_site(own), slot_position(&walk->walkers, slot), own->habits, row);
    t.delay = walk->walkers.gait.delay[slot];
    route_option present = option_under_way(&t, &route, own), best = present;
    if (own->hop != THRONG_NONE && zone_route_by(walk, t.site, own->waypoint, THRONG_NONE).legs) {
        vec nearest = box_nearest(walk->sites.items[t.site].bounds, t.at);
        route_cost cost = cost_of_metres(vec_distance(t.at, nearest));
        best = cost < best.cost ? (route_option){.hop = THRONG_NONE, .cost = cost} : best;
    }
    FOR_RANGE(exit, route.zone->exits) {
        route_cost cost = cost_beyond(&t, exit);
        if (exit == own->hop || cost >= best.cost)
            continue;
        cost += cost_of_metres(metres_to(&t, exit)) + wait_at(&t, exit);
        best = cost < best.cost ? (route_option){.hop = exit, .cost = cost} : best;
    }
    return is_worth_switching(&t, row, why, present, best);
}
