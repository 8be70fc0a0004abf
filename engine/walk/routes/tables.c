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

/* The ways to one hop across the zone where it starts, and on from there as the table has it. */
typedef struct ways_to_hop {
    range entrances;
    const leg *legs;
    published_queue queue;
    route_cost beyond;
} ways_to_hop;

static inline ways_to_hop ways_to(const table_repair *r, uint32_t zone_index, uint32_t hop) {
    const zone *zone = &r->map->zones.items[zone_index];
    return (ways_to_hop){zone->entrances, legs_to_exit(&r->zones[zone_index], zone, hop),
                         queue_at(&r->prices, r->map->hops.items[hop].bottleneck),
                         r->prices.tolls[hop] + r->onward[hop]};
}

static inline route_cost cost_by(const ways_to_hop *ways, uint32_t waypoint) {
    return with_wait(leg_cost(ways->legs[waypoint]), ways->queue) + ways->beyond;
}

static uint32_t zone_before(const table_repair *r, uint32_t hop) {
    return zone_of(r->map, r->map->hops.items[hop].from);
}

/* The least cost from the end of a hop, by the entries that follow it. */
static route_cost best_onward(const table_repair *r, uint32_t hop) {
    uint32_t end = r->map->hops.items[hop].to, index = zone_of(r->map, end);
    const zone *zone = &r->map->zones.items[index];
    const leg *to_site = legs_to_site(r->site, index);
    end -= zone->waypoints.first;
    route_cost best = to_site ? leg_cost(to_site[end]) : NO_ROUTE;
    FOR_RANGE(exit, zone->exits) {
        ways_to_hop ways = ways_to(r, index, exit);
        best = MIN(best, cost_by(&ways, end));
    }
    return best;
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
        ways_to_hop ways = ways_to(r, zone_before(r, hop), hop);
        r->onward[hop] = NO_ROUTE;
        r->cleared[r->cleared_count++] = hop;
        FOR_SLICE(before, r->map->entrances, ways.entrances)
            if (r->onward[before->hop] >= cost_by(&ways, before->waypoint))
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
        uint32_t hop = frontier_take(&r->queue);
        ways_to_hop ways = ways_to(r, zone_before(r, hop), hop);
        FOR_SLICE(before, r->map->entrances, ways.entrances)
            lower(r, before->hop, cost_by(&ways, before->waypoint));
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
