/* The ways across one zone, by Dijkstra's search outward from where they end. As in Lazy Theta*
 * (Nash, Koenig and Tovey), a waypoint skips the next one whenever it can, so routes run at any
 * angle and turn only where they must. */
#include "walk/walk.h"

#define SETTLED UINT32_MAX

/* A straight leg wins even if rounding makes it this many centimetres dearer. */
enum { ROUNDING = 2 };

/* The sectors are centred on the axes, along which most walls run. */
static unsigned sector_of(vec way) {
    float rise = way.y / (fabsf(way.x) + fabsf(way.y) + 1e-9F);
    float quarters = way.x >= 0 ? 4 + rise : 2 - rise;
    return (unsigned)(quarters * (SECTORS / 4.0F) + 0.5F) % SECTORS;
}

void join_waypoint(const throng_walk *walk, uint32_t index) {
    const roadmap *map = &walk->roadmap;
    const zone *zone = &map->zones.items[zone_of(map, index)];
    uint32_t first = zone->waypoints.first;
    leg *best = walk->routes.zones[zone_of(map, index)].legs + (size_t)(index - first) * SECTORS;
    vec at = waypoint_at(map, index);
    for (size_t sector = 0; sector < SECTORS; sector++)
        best[sector] = leg_to(0, NO_ROUTE);
    FOR_WAYPOINTS_AROUND(other, &map->grid, at) {
        float distance = vec_distance(at, other->a);
        /* Links that share a landing have waypoints on one spot. Others join only the first of
         * those, so each is joined by the next. */
        if (!range_holds(zone->waypoints, other->tag) || (distance == 0 && other->tag <= index))
            continue;
        leg *held = &best[sector_of(vec_from(at, other->a))];
        if (cost_of_metres(distance * walk->routes.least_rate) > leg_cost(*held))
            continue;
        route_cost cost = roadmap_cost_within(map, &walk->terrain, zone, other->a, at);
        *held = MIN(*held, leg_to(other->tag - first, cost));
    }
}

typedef struct leg_search {
    const throng_walk *walk;
    const zone *zone;
    const waypoint *waypoints; /* The zone's. */
    const waypoint *points;    /* The site's. */
    const leg *approaches;
    leg *legs;
    frontier queue;
} leg_search;

static leg_search start_search(const throng_walk *walk, uint32_t zone_index, leg *legs,
                               frontier queue) {
    const zone *zone = &walk->roadmap.zones.items[zone_index];
    for (uint32_t i = 0; i < zone->waypoints.count; i++) {
        legs[i] = leg_to(NO_NEXT, NO_ROUTE);
        queue.positions[i] = 0;
    }
    return (leg_search){.walk = walk,
                        .zone = zone,
                        .waypoints = walk->roadmap.waypoints.items + zone->waypoints.first,
                        .approaches = walk->routes.zones[zone_index].legs,
                        .legs = legs,
                        .queue = queue};
}

static void offer(leg_search *s, uint32_t from, uint32_t next, route_cost cost) {
    if (cost >= leg_cost(s->legs[from]) || s->queue.positions[from] == SETTLED)
        return;
    s->legs[from] = leg_to(next, cost);
    frontier_offer(&s->queue, from, cost);
}

static route_cost cost_between(const leg_search *s, vec from, vec to) {
    return roadmap_cost_within(&s->walk->roadmap, &s->walk->terrain, s->zone, from, to);
}

static void straighten(const leg_search *s, uint32_t index) {
    uint32_t next = leg_index(s->legs[index]);
    uint32_t beyond = next < TO_SITE_POINT ? leg_index(s->legs[next]) : NO_NEXT;
    if (beyond == NO_NEXT)
        return;
    vec at = s->waypoints[index].at;
    route_cost cost =
        beyond < TO_SITE_POINT
            ? cost_sum(cost_between(s, at, s->waypoints[beyond].at), leg_cost(s->legs[beyond]))
            : cost_between(s, at, s->points[beyond - TO_SITE_POINT].at);
    if (cost <= leg_cost(s->legs[index]) + ROUNDING)
        s->legs[index] = leg_to(beyond, cost);
}

static void finish_search(leg_search *s) {
    while (s->queue.count > 0) {
        uint32_t index = frontier_take(&s->queue);
        s->queue.positions[index] = SETTLED;
        straighten(s, index);
        route_cost cost = leg_cost(s->legs[index]);
        FOR_ARRAY(approach, s->approaches + (size_t)index * SECTORS, SECTORS)
            offer(s, leg_index(*approach), index, cost + leg_cost(*approach));
    }
}

static void offer_point(leg_search *s, uint32_t number) {
    vec point = s->points[number].at;
    FOR_WAYPOINTS_AROUND(other, &s->walk->roadmap.grid, point) {
        uint32_t from = other->tag - s->zone->waypoints.first;
        float least = vec_distance(other->a, point) * s->walk->routes.least_rate;
        if (from < s->zone->waypoints.count && cost_of_metres(least) < leg_cost(s->legs[from]))
            offer(s, from, TO_SITE_POINT + number, cost_between(s, other->a, point));
    }
}

static void end_at_site(leg_search *s, uint32_t zone, uint32_t site) {
    const waypoint_list *points = &s->walk->routes.sites.items[site].points;
    s->points = points->items;
    for (uint32_t i = 0; i < s->zone->waypoints.count; i++)
        if (site_holds(&s->walk->sites.items[site], s->waypoints[i].at))
            offer(s, i, NO_NEXT, 0);
    for (uint32_t i = 0; i < points->count; i++)
        if (points->items[i].zone == zone)
            offer_point(s, i);
}

void find_legs_to_exit(const throng_walk *walk, uint32_t index, frontier queue) {
    const roadmap *map = &walk->roadmap;
    const hop *hop = &map->hops.items[index];
    uint32_t zone = zone_of(map, hop->from);
    uint32_t link = link_of_bottleneck(map, hop->bottleneck);
    leg *legs = legs_to_exit(&walk->routes.zones[zone], &map->zones.items[zone], index);
    leg_search s = start_search(walk, zone, legs, queue);
    offer(&s, hop->from - s.zone->waypoints.first, NO_NEXT, 0);
    if (link != THRONG_NONE)
        end_at_site(&s, zone, walk->links.items[link].from);
    finish_search(&s);
}

void find_legs_to_site(const throng_walk *walk, uint32_t site, site_zone part, frontier queue) {
    leg *legs = walk->routes.sites.items[site].legs + part.first_leg;
    leg_search s = start_search(walk, part.zone, legs, queue);
    end_at_site(&s, part.zone, site);
    finish_search(&s);
}
