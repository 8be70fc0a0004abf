/* A site's table holds the cost from the end of each hop. It is repaired in the two steps of
 * Ramalingam and Reps: entries that no longer have a way at their cost are cleared, and then
 * Dijkstra's search fills them and spreads whatever has become cheaper. */
#include "walk/walk.h"

typedef struct table_repair {
    const roadmap *map;
    const zone_routes *zones;
    const site_routes *site;
    route_prices prices;
    route_cost *onward;
    frontier queue;
    uint32_t *cleared;
    uint32_t cleared_count;
} table_repair;

/* The cost from the start of a hop, as the table has it. */
static route_cost cost_through(const table_repair *r, uint32_t hop) {
    uint32_t bottleneck = r->map->hops.items[hop].bottleneck;
    return r->prices.tolls[hop] + published_delay(&r->prices, bottleneck) + r->onward[hop];
}

/* The least cost from the end of a hop, by the entries that follow it. */
static route_cost best_onward(const table_repair *r, uint32_t hop) {
    uint32_t end = r->map->hops.items[hop].to, index = zone_of(r->map, end);
    const zone *zone = &r->map->zones.items[index];
    const leg *to_site = legs_to_site(r->site, index);
    end -= zone->waypoints.first;
    route_cost best = to_site ? leg_cost(to_site[end]) : NO_ROUTE;
    FOR_RANGE(exit, zone->exits) {
        route_cost cost =
            leg_cost(legs_to_exit(&r->zones[index], zone, exit)[end]) + cost_through(r, exit);
        best = MIN(best, cost);
    }
    return best;
}

/* The entrances of the zone in which a hop starts, and the legs from them to it. */
typedef struct ways_to_hop {
    range entrances;
    const leg *legs;
    route_cost beyond;
} ways_to_hop;

static ways_to_hop ways_to(const table_repair *r, uint32_t hop) {
    uint32_t index = zone_of(r->map, r->map->hops.items[hop].from);
    const zone *zone = &r->map->zones.items[index];
    return (ways_to_hop){zone->entrances, legs_to_exit(&r->zones[index], zone, hop),
                         cost_through(r, hop)};
}

static void doubt(table_repair *r, uint32_t hop) {
    if (r->onward[hop] < NO_ROUTE)
        frontier_offer(&r->queue, hop, r->onward[hop]);
}

static void clear_unfounded(table_repair *r) {
    while (r->queue.count > 0) {
        uint32_t hop = frontier_take(&r->queue);
        if (best_onward(r, hop) <= r->onward[hop])
            continue;
        ways_to_hop ways = ways_to(r, hop);
        r->onward[hop] = NO_ROUTE;
        r->cleared[r->cleared_count++] = hop;
        FOR_SLICE(before, r->map->entrances, ways.entrances)
            if (r->onward[before->hop] >= leg_cost(ways.legs[before->waypoint]) + ways.beyond)
                doubt(r, before->hop);
    }
}

static void lower(table_repair *r, uint32_t hop, route_cost cost) {
    if (cost >= r->onward[hop])
        return;
    r->onward[hop] = cost;
    frontier_offer(&r->queue, hop, cost);
}

static void lower_entrances(table_repair *r, uint32_t zone) {
    FOR_SLICE(entrance, r->map->entrances, r->map->zones.items[zone].entrances)
        lower(r, entrance->hop, best_onward(r, entrance->hop));
}

static void spread_lower_costs(table_repair *r) {
    while (r->queue.count > 0) {
        ways_to_hop ways = ways_to(r, frontier_take(&r->queue));
        FOR_SLICE(before, r->map->entrances, ways.entrances)
            lower(r, before->hop, leg_cost(ways.legs[before->waypoint]) + ways.beyond);
    }
}

void repair_table(const throng_walk *walk, uint32_t site, unsigned habits, const zone_list *changed,
                  uint32_t worker) {
    const roadmap *map = &walk->roadmap;
    table_repair r = {.map = map,
                      .zones = walk->routes.zones,
                      .site = &walk->routes.sites.items[site],
                      .prices = prices_for(walk, site, habits),
                      .onward = walk->routes.sites.items[site].onward[habits],
                      .queue = frontier_for(&walk->routes, worker)};
    r.cleared = r.queue.positions + walk->routes.search_size;
    if (changed) {
        FOR_EACH(zone, *changed)
            FOR_SLICE(entrance, map->entrances, map->zones.items[*zone].entrances)
                doubt(&r, entrance->hop);
        clear_unfounded(&r);
        FOR_ARRAY(hop, r.cleared, r.cleared_count)
            lower(&r, *hop, best_onward(&r, *hop));
        FOR_EACH(zone, *changed)
            lower_entrances(&r, *zone);
    } else {
        FOR_ARRAY(cost, r.onward, map->hops.count)
            *cost = NO_ROUTE;
        FOR_EACH(part, r.site->zones)
            lower_entrances(&r, part->zone);
    }
    spread_lower_costs(&r);
}
