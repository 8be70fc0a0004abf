/* Where the routes to a site end. Its points are no waypoints, so a new site changes no other
 * route. */
#include "walk/routes/routes.h"

/* A point this near to a waypoint that the site holds would add nothing. */
#define SAME_END 0.1F

static bool add_zone(site_routes *routes, memory *memory, uint32_t zone) {
    size_t at = position_of_zone(routes, zone);
    if (at < routes->zones.count && routes->zones.items[at].zone == zone)
        return true;
    if (!VECTOR_RESERVE(memory, &routes->zones, routes->zones.count + 1))
        return false;
    site_zone *items = routes->zones.items;
    memmove(items + at + 1, items + at, (routes->zones.count++ - at) * sizeof *items);
    items[at] = (site_zone){zone, 0};
    return true;
}

static bool locate_points(site_routes *routes, memory *memory, const roadmap *map,
                          const terrain *terrain, const site *site) {
    size_t kept = 0;
    FOR_EACH(point, routes->points) {
        uint32_t nearest = roadmap_nearest(map, terrain, point->at, terrain_sees);
        if (nearest == THRONG_NONE || !site_holds(site, point->at) ||
            (vec_distance(point->at, waypoint_at(map, nearest)) < SAME_END &&
             site_holds(site, waypoint_at(map, nearest))))
            continue;
        routes->points.items[kept++] = (waypoint){point->at, .zone = zone_of(map, nearest)};
        if (!add_zone(routes, memory, zone_of(map, nearest)))
            return false;
    }
    routes->points.count = MIN(kept, NO_NEXT - TO_SITE_POINT);
    return true;
}

bool find_site_points(site_routes *routes, memory *memory, const roadmap *map,
                      const terrain *terrain, const site *site) {
    routes->points.count = routes->zones.count = routes->leg_count = 0;
    if (!VECTOR_PUSH(memory, &routes->points, (waypoint){.at = site->middle}) ||
        !waypoints_add_inside(&routes->points, &map->grid, memory, terrain, &site->region) ||
        !locate_points(routes, memory, map, terrain, site))
        return false;
    FOR_EDGES_IN_BOX(spot, &map->grid, site->bounds)
    if (site_holds(site, spot->a) && !add_zone(routes, memory, zone_of(map, spot->tag)))
        return false;
    FOR_EACH(part, routes->zones) {
        part->first_leg = routes->leg_count;
        routes->leg_count += map->zones.items[part->zone].waypoints.count;
    }
    routes->has_points = true;
    return true;
}
