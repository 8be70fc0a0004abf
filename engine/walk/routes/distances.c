/* How far sites are, and whether there is a way to them. */
#include "walk/routes/zone_routes.h"

#include <stdatomic.h>

static float metres_or_infinity(route_cost cost) {
    return cost < SHUT ? metres_in(cost) : INFINITY;
}

uint32_t walk_locate(const throng_walk *walk, uint32_t row) {
    if (!walk_has(walk, row) || walk->is_roadmap_stale)
        return THRONG_NONE;
    return roadmap_nearest(&walk->roadmap, &walk->terrain, walk_point_or_gate(walk, row),
                           terrain_is_open);
}

static route_cost cost_from(const throng_walk *walk, uint32_t row, uint32_t nearest, uint32_t site,
                            unsigned habits) {
    if (nearest == THRONG_NONE)
        return NO_ROUTE;
    vec at = walk_point_or_gate(walk, row);
    if (site_holds(&walk->sites.items[site], at))
        return 0;
    traveller t = traveller_to(walk, site, at, walk->walkers.rows[row].habits | habits, row);
    return best_option_from(&t, nearest).cost;
}

float walk_distance_from(const throng_walk *walk, uint32_t row, uint32_t nearest, uint32_t site) {
    return metres_or_infinity(cost_from(walk, row, nearest, site, IGNORES_CROWDS));
}

float walk_delay_from(const throng_walk *walk, uint32_t row, uint32_t nearest, uint32_t site) {
    if (!delays_for(&walk->delays, site))
        return 0;
    route_cost alone = cost_from(walk, row, nearest, site, IGNORES_CROWDS);
    return alone < SHUT ? seconds_in(cost_from(walk, row, nearest, site, 0) - alone) : 0;
}

bool walk_expects_delay(const throng_walk *walk, uint32_t row) {
    const walker *own = &walk->walkers.rows[row];
    if (!walk_is_on_level(walk, row) || own->hop == THRONG_NONE || !zone_route_of(walk, own).legs)
        return false;
    vec at = walk_point(walk, row);
    traveller in_crowd = traveller_to(walk, routed_site(own), at, own->habits, row);
    traveller alone = traveller_to(walk, in_crowd.site, at, own->habits | IGNORES_CROWDS, row);
    return in_crowd.prices.queues && option_by(&in_crowd, own->waypoint, own->hop).cost >
                                         option_by(&alone, own->waypoint, own->hop).cost;
}

bool walk_waypoint_reaches(const throng_walk *walk, uint32_t waypoint, uint32_t site,
                           unsigned habits) {
    const roadmap *map = &walk->roadmap;
    traveller t = traveller_to(walk, site, waypoint_at(map, waypoint), habits | IGNORES_CROWDS, 0);
    zone_route route = zone_route_by(walk, site, waypoint, THRONG_NONE);
    if (route.legs && leg_cost(leg_from(&route, waypoint)) < SHUT)
        return true;
    FOR_RANGE(exit, route.zone->exits) {
        zone_route onward = zone_route_by(walk, site, waypoint, exit);
        if (leg_cost(leg_from(&onward, waypoint)) + t.prices.tolls[exit] + t.onward[exit] < SHUT)
            return true;
    }
    return false;
}

static route_cost cost_alone(const throng_walk *walk, vec from, uint32_t site, unsigned habits) {
    if (site_holds(&walk->sites.items[site], from))
        return 0;
    traveller t = traveller_to(walk, site, from, habits | IGNORES_CROWDS, 0);
    return best_option(&t).cost;
}

bool walk_can_reach(const throng_walk *walk, vec from, uint32_t site) {
    return cost_alone(walk, from, site, 0) < SHUT ||
           (walk->routes.habits & AVOIDS_STEPS &&
            cost_alone(walk, from, site, AVOIDS_STEPS) < SHUT);
}

bool walk_has_no_way(const throng_walk *walk, uint32_t row, uint32_t site) {
    if (!walk_is_up_to_date(walk) || !walk_is_on_level(walk, row))
        return false;
    const walker *own = &walk->walkers.rows[row];
    bool is_settled = is_on_route(own) && routed_site(own) == site && own->review == KEEPS_ROUTE &&
                      !walk->delays.totals.must_review;
    return (!is_settled || own->is_cut_off) &&
           cost_alone(walk, walk_point(walk, row), site, own->habits) >= SHUT;
}

/* Whether the second site is in reach from wherever, in the zones of the first, that one is. */
static bool leads_on(const throng_walk *walk, uint32_t first, uint32_t second, unsigned habits) {
    const site_routes *routes = &walk->routes.sites.items[first];
    FOR_EACH(part, routes->zones) {
        const leg *legs = routes->legs + part->first_leg;
        range waypoints = walk->roadmap.zones.items[part->zone].waypoints;
        for (uint32_t i = 0; i < waypoints.count; i++)
            if (leg_index(legs[i]) >= TO_SITE_POINT && leg_cost(legs[i]) < SHUT &&
                !walk_waypoint_reaches(walk, waypoints.first + i, second, habits))
                return false;
    }
    return true;
}

typedef struct comparing {
    const throng_walk *walk;
    uint32_t site_count, first;
    atomic_bool differ;
} comparing;

static bool is_compared(const comparing *job, size_t site) {
    return site < job->site_count ? walk_has_site(job->walk, (uint32_t)site)
                                  : job->walk->sites.items[site].is_own;
}

static void compare_with_first(void *context, size_t begin, size_t end, uint32_t worker) {
    (void)worker;
    comparing *job = context;
    for (uint32_t i = MAX((uint32_t)begin, job->first + 1); i < end && !job->differ; i++)
        for (unsigned habits = 0; habits <= (job->walk->routes.habits & AVOIDS_STEPS); habits++)
            if (is_compared(job, i) && !(leads_on(job->walk, job->first, i, habits) &&
                                         leads_on(job->walk, i, job->first, habits)))
                job->differ = true;
}

bool walk_routes_agree(const throng_walk *walk, uint32_t site_count) {
    comparing job = {walk, site_count, 0, false};
    size_t count = walk->sites.count;
    while (job.first < count && !is_compared(&job, job.first))
        job.first++;
    parallel_for(walk->team, count, count * walk->roadmap.largest_zone, compare_with_first, &job);
    return !job.differ;
}

throng_status throng_walk_distance(throng_walk *walk, throng_position from, uint32_t site,
                                   double *distance, throng_error *error) {
    REQUIRE(error, walk && distance && site < walk->sites.count);
    REQUIRE(error, from.level < walk->terrain.levels.count);
    walk_want_route(walk, site);
    TRY_MEMORY(error, walk_update_routes(walk));
    vec at = terrain_point(&walk->terrain, (throng_point){from.x, from.y}, from.level);
    *distance = region_holds(&walk->terrain.levels.items[from.level], at)
                    ? metres_or_infinity(cost_alone(walk, at, site, 0))
                    : INFINITY;
    return THRONG_OK;
}
