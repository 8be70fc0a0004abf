/* A sample of the places to stand in a site, with one in each part that walls cut off. */
#include "walk/walk.h"

static bool is_in(const site *site, vec at) {
    return box_holds(site->bounds, at) && region_holds(&site->region, at);
}

bool walk_list_footholds(const throng_walk *walk, uint32_t site_index, float radius, memory *memory,
                         foothold_list *list) {
    const site *site = &walk->sites.items[site_index];
    const terrain *terrain = &walk->terrain;
    list->count = 0;
    bool done =
        VECTOR_PUSH(memory, list, (foothold){site->middle.x, site->middle.y, site->waypoint});
    for (uint32_t i = 0; i < walk->roadmap.waypoints.count && done; i++) {
        vec at = walk->roadmap.waypoints.items[i].at;
        done = !is_in(site, at) || VECTOR_PUSH(memory, list, (foothold){at.x, at.y, i});
    }
    /* A slot may be too narrow for a waypoint, and still hold a body. */
    float berth = MIN(radius, RADIUS_AT_WALLS);
    for (size_t i = 0; i < terrain->barriers.count && done; i++) {
        edge wall = terrain->barriers.items[i];
        vec at = vec_along(vec_scale(vec_add(wall.a, wall.b), 0.5F),
                           vec_left(vec_towards(wall.a, wall.b)), 1.02F * berth);
        if (is_in(site, at) && terrain_has_room(terrain, at, berth))
            done = VECTOR_PUSH(
                memory, list,
                (foothold){at.x, at.y, roadmap_nearest(&walk->roadmap, terrain, at, NULL)});
    }
    return done;
}

bool walk_is_on_route(const throng_walk *walk, foothold from, uint32_t site) {
    return from.waypoint != THRONG_NONE &&
           walk->sites.items[site].route[from.waypoint].cost < INFINITY;
}

bool walk_can_join_route(const throng_walk *walk, foothold from, uint32_t site_index) {
    const site *site = &walk->sites.items[site_index];
    vec at = {from.x, from.y};
    return is_in(site, at) ||
           roadmap_nearest(&walk->roadmap, &walk->terrain, at, site->route) != THRONG_NONE;
}

throng_position walk_foothold_position(const throng_walk *walk, foothold foothold) {
    return terrain_position(&walk->terrain, (vec){foothold.x, foothold.y});
}
