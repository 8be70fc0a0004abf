/* Keeping the terrain's index, the roadmap and the routes up to date. A walk that has a base uses
 * the base's own wherever they would be the same. */
#include "walk/walk.h"

#define DOOR_SIGHT 25.0F

static bool is_same_state(throng_ground_state a, throng_ground_state b) {
    return a.cost == b.cost && a.closed == b.closed && a.way.x == b.way.x && a.way.y == b.way.y;
}

bool has_ground_of_base(const throng_walk *walk, uint32_t ground) {
    return is_same_state(walk->terrain.grounds.items[ground].state,
                         walk->base->terrain.grounds.items[ground].state);
}

bool has_link_of_base(const throng_walk *walk, uint32_t link) {
    return walk->links.items[link].is_open == walk->base->links.items[link].is_open;
}

static bool has_obstacle_of_base(const throng_walk *walk, uint32_t ground) {
    return is_obstacle(&walk->terrain.grounds.items[ground]) ==
           is_obstacle(&walk->base->terrain.grounds.items[ground]);
}

static bool all_match_base(const throng_walk *walk, size_t count,
                           bool (*matches)(const throng_walk *walk, uint32_t index)) {
    bool all = walk->base;
    for (uint32_t i = 0; all && i < count; i++)
        all = matches(walk, i);
    return all;
}

bool has_floor_of_base(const throng_walk *walk) {
    return all_match_base(walk, walk->terrain.grounds.count, has_ground_of_base) &&
           all_match_base(walk, walk->links.count, has_link_of_base);
}

static void stop_facing_door(void *context, uint32_t slot, vec at) {
    (void)at;
    const walkers *w = context;
    w->rows[w->gait.rows[slot]].faces_door = false;
}

void walk_set_ground(throng_walk *walk, uint32_t index, throng_ground_state state) {
    ground *ground = &walk->terrain.grounds.items[index];
    if (is_same_state(ground->state, state))
        return;
    bool was_obstacle = is_obstacle(ground);
    /* Those who wait see the change only at their next look, and a run must not end before. */
    if (ground->waits_when_closed && ground->state.closed)
        walkers_visit(&walk->walkers, box_grown(ground->region.bounds, DOOR_SIGHT),
                      stop_facing_door, &walk->walkers);
    ground->state = state;
    walk->is_terrain_stale = true;
    walk_wake_within(walk, box_grown(ground->region.bounds, WALL_REACH));
    walk->is_roadmap_stale |= is_obstacle(ground) != was_obstacle;
    if (!walk->is_roadmap_stale)
        routes_note_ground(walk, index);
}

void walk_set_link_open(throng_walk *walk, uint32_t link, bool is_open) {
    if (walk->links.items[link].is_open != is_open && !walk->is_roadmap_stale)
        routes_note_link(walk, link);
    walk->links.items[link].is_open = is_open;
}

void walk_want_route(throng_walk *walk, uint32_t site) {
    if (!walk->sites.items[site].is_wanted)
        walk->sites.items[site].is_wanted = walk->are_routes_stale = true;
}

static void release_index(throng_walk *walk) {
    if (!walk->base || walk->terrain.index.busy != walk->base->terrain.index.busy)
        terrain_index_release(&walk->terrain.index, &walk->memory);
}

static void release_roadmap(throng_walk *walk) {
    routes_release(walk);
    delays_release(&walk->delays, &walk->memory);
    if (!shared_routes(walk))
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
    if (all_match_base(walk, walk->terrain.grounds.count, has_ground_of_base)) {
        index = walk->base->terrain.index;
    } else if (!terrain_index_init(&index, &walk->memory, &walk->terrain)) {
        terrain_index_release(&index, &walk->memory);
        return false;
    }
    release_index(walk);
    walk->terrain.index = index;
    walk->is_terrain_stale = false;
    return true;
}

static bool replace_roadmap(throng_walk *walk) {
    release_roadmap(walk);
    for (size_t row = 0; row < walk->walkers.row_capacity; row++)
        walk->walkers.rows[row].waypoint = THRONG_NONE;
    for (size_t slot = 0; slot < walk->walkers.count; slot++)
        walkers_force_look(&walk->walkers, (uint32_t)slot);
    if (all_match_base(walk, walk->terrain.grounds.count, has_obstacle_of_base))
        walk->roadmap = walk->base->roadmap;
    else if (!roadmap_build(&walk->roadmap, &walk->memory, &walk->terrain, &walk->sites,
                            &walk->links))
        return false;
    return routes_init(walk) && delays_init(&walk->delays, &walk->memory, &walk->roadmap,
                                            terrain_bounds(&walk->terrain));
}

bool walk_update_routes(throng_walk *walk) {
    if (!walk_update_terrain(walk))
        return false;
    if (walk->is_roadmap_stale)
        walk->is_roadmap_stale = !replace_roadmap(walk);
    if (!walk->is_roadmap_stale && walk->are_routes_stale) {
        walk->are_routes_stale = !routes_update(walk);
        walk->route_version++;
    }
    return walk_is_up_to_date(walk);
}
