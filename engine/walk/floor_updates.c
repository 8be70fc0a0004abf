/* Keeping the terrain's index, the roadmap and the routes up to date. A walk that has a base uses
 * the base's own while their grounds are in the same states, and otherwise works out its own. */
#include "walk/walk.h"

#define IS_SHARED(walk, member) ((walk)->base && (walk)->member == (walk)->base->member)

static bool is_same_state(throng_ground_state a, throng_ground_state b) {
    return a.cost == b.cost && a.closed == b.closed && a.way.x == b.way.x && a.way.y == b.way.y;
}

static bool has_terrain_of_base(const throng_walk *walk) {
    bool matches = walk->base;
    for (size_t i = 0; matches && i < walk->terrain.grounds.count; i++)
        matches = is_same_state(walk->terrain.grounds.items[i].state,
                                walk->base->terrain.grounds.items[i].state);
    for (size_t i = 0; matches && i < walk->links.count; i++)
        matches = walk->links.items[i].is_open == walk->base->links.items[i].is_open;
    return matches;
}

void walk_set_ground(throng_walk *walk, uint32_t ground, throng_ground_state state) {
    walk->is_terrain_stale |= !is_same_state(walk->terrain.grounds.items[ground].state, state);
    walk->terrain.grounds.items[ground].state = state;
}

void walk_set_link_open(throng_walk *walk, uint32_t link, bool is_open) {
    walk->is_roadmap_stale |= walk->links.items[link].is_open != is_open;
    walk->links.items[link].is_open = is_open;
}

void walk_want_route(throng_walk *walk, uint32_t site) {
    if (!walk->sites.items[site].is_wanted)
        walk->sites.items[site].is_wanted = walk->are_routes_stale = true;
}

static void release_index(throng_walk *walk) {
    if (!IS_SHARED(walk, terrain.index.busy))
        terrain_index_release(&walk->terrain.index, &walk->memory);
}

void walk_release_route(throng_walk *walk, uint32_t site) {
    if (walk->sites.items[site].is_own || walk->sites.items[site].is_absent ||
        !IS_SHARED(walk, sites.items[site].route))
        memory_release(&walk->memory, walk->sites.items[site].route);
    walk->sites.items[site].route = NULL;
}

static void release_roadmap(throng_walk *walk) {
    for (uint32_t site = 0; site < walk->sites.count; site++)
        walk_release_route(walk, site);
    if (!IS_SHARED(walk, roadmap.approaches))
        roadmap_release(&walk->roadmap, &walk->memory);
    walk->roadmap = (roadmap){0};
}

void walk_release_routing(throng_walk *walk) {
    release_roadmap(walk);
    release_index(walk);
}

bool walk_update_terrain(throng_walk *walk) {
    if (!walk->is_terrain_stale)
        return true;
    terrain_index index;
    if (has_terrain_of_base(walk)) {
        index = walk->base->terrain.index;
    } else if (!terrain_index_init(&index, &walk->memory, &walk->terrain)) {
        terrain_index_release(&index, &walk->memory);
        return false;
    }
    release_index(walk);
    walk->terrain.index = index;
    walk->is_terrain_stale = false;
    walk->is_roadmap_stale = true;
    return true;
}

static bool replace_roadmap(throng_walk *walk) {
    release_roadmap(walk);
    walk->are_routes_stale = true;
    for (size_t row = 0; row < walk->walkers.row_capacity; row++)
        walk->walkers.rows[row].waypoint = THRONG_NONE;
    for (size_t slot = 0; slot < walk->walkers.count; slot++)
        walkers_force_look(&walk->walkers, (uint32_t)slot);
    if (walk->has_own_sites || !has_terrain_of_base(walk))
        return roadmap_build(&walk->roadmap, &walk->memory, walk->team, &walk->terrain,
                             &walk->sites);
    walk->roadmap = walk->base->roadmap;
    for (size_t i = 0; i < walk->sites.count; i++) {
        const site *shared = &walk->base->sites.items[i];
        walk->sites.items[i].waypoint = shared->waypoint;
        walk->sites.items[i].route = shared->route;
        walk->sites.items[i].is_in_reach_of_all = shared->is_in_reach_of_all;
    }
    return true;
}

bool walk_update_routes(throng_walk *walk) {
    if (!walk_update_terrain(walk))
        return false;
    if (walk->is_roadmap_stale)
        walk->is_roadmap_stale = !replace_roadmap(walk);
    if (!walk->is_roadmap_stale && walk->are_routes_stale) {
        walk->are_routes_stale = !routes_find(&walk->roadmap, &walk->memory, walk->team,
                                              &walk->terrain, &walk->sites, &walk->links);
        walk->route_version++;
    }
    return !walk->are_routes_stale;
}
