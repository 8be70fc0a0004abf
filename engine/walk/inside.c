#include "walk/walk.h"

enum { PREFETCH_ROWS = 32 };

void walk_join_team(throng_walk *walk, team *team) {
    walk->team = team;
}

bool walk_reserve(throng_walk *walk, size_t rows, size_t more) {
    return walkers_reserve_rows(&walk->walkers, &walk->memory, rows) &&
           walkers_reserve_newcomers(&walk->walkers, &walk->memory, more);
}

uint32_t walk_row_limit(const throng_walk *walk) {
    return (uint32_t)walk->walkers.row_capacity;
}

bool walk_has(const throng_walk *walk, uint32_t row) {
    return slot_of(&walk->walkers, row) != ABSENT;
}

throng_point walk_facing(const throng_walk *walk, uint32_t row) {
    const walkers *w = &walk->walkers;
    uint32_t slot = w->slots[row];
    vec way = vec_towards(slot_position(w, slot), (vec){w->gait.aim_x[slot], w->gait.aim_y[slot]});
    return (throng_point){way.x, way.y};
}

bool walk_is_held_up(const throng_walk *walk, uint32_t row) {
    uint32_t slot = slot_of(&walk->walkers, row);
    return slot < OUTSIDE && walk->walkers.gait.delay[slot] > STUCK;
}

bool walk_is_lost(const throng_walk *walk, uint32_t row) {
    return slot_of(&walk->walkers, row) < OUTSIDE &&
           walk->walkers.rows[row].waypoint == THRONG_NONE;
}

size_t walk_room(const throng_walk *walk, uint32_t site, float radius, size_t enough) {
    scatter points = scatter_over(&walk->sites.items[site], radius, 0);
    size_t room = 0;
    for (vec point; room < enough && scatter_next(&points, &point);)
        room += terrain_has_room(&walk->terrain, point, MIN(radius, RADIUS_AT_WALLS));
    return room;
}

float walk_frontage(const throng_walk *walk, uint32_t site) {
    box bounds = walk->sites.items[site].bounds;
    return MAX(bounds.high.x - bounds.low.x, bounds.high.y - bounds.low.y);
}

throng_ground_state walk_ground_state(const throng_walk *walk, uint32_t ground) {
    return walk->terrain.grounds.items[ground].state;
}

uint32_t *walk_line_length(const throng_walk *walk, uint32_t site) {
    return &walk->sites.items[site].line_length;
}

void walk_want_route(throng_walk *walk, uint32_t site) {
    walk->are_routes_stale |= !walk->sites.items[site].is_wanted;
    walk->sites.items[site].is_wanted = true;
}

static vec whereabouts(const throng_walk *walk, uint32_t row) {
    const walkers *w = &walk->walkers;
    return w->slots[row] == OUTSIDE ? walk->sites.items[w->rows[row].gate].middle
                                    : slot_position(w, w->slots[row]);
}

void walk_copy_positions(const throng_walk *walk, uint32_t first, uint32_t end, throng_point origin,
                         void *xy, size_t stride) {
    for (uint32_t row = first; row < end; row++) {
        uint32_t soon = slot_of(&walk->walkers, row + PREFETCH_ROWS);
        if (soon < OUTSIDE) {
            __builtin_prefetch(&walk->walkers.next_x[soon]);
            __builtin_prefetch(&walk->walkers.next_y[soon]);
        }
        if (!walk_has(walk, row))
            continue;
        throng_position at = terrain_position(&walk->terrain, whereabouts(walk, row));
        vec shifted = {(float)(at.x - origin.x), (float)(at.y - origin.y)};
        memcpy((char *)xy + row * stride, &shifted, sizeof shifted);
    }
}

uint64_t walk_routings(const throng_walk *walk) {
    return walk->routings;
}

bool walk_routes_agree(const throng_walk *walk, uint32_t site_count) {
    const site *sites = walk->sites.items;
    for (uint32_t i = 1; i < site_count; i++)
        for (size_t at = 0; at < walk->roadmap.waypoints.count; at++)
            if ((sites[i].route[at].cost == INFINITY) != (sites[0].route[at].cost == INFINITY))
                return false;
    return true;
}

uint32_t walk_locate(const throng_walk *walk, uint32_t row) {
    if (!walk_has(walk, row) || walk->are_routes_stale)
        return THRONG_NONE;
    return roadmap_nearest(&walk->roadmap, &walk->terrain, whereabouts(walk, row), NULL);
}

float walk_distance_from(const throng_walk *walk, uint32_t row, uint32_t located, uint32_t site) {
    if (located == THRONG_NONE)
        return INFINITY;
    const struct site *goal = &walk->sites.items[site];
    vec at = whereabouts(walk, row);
    return region_holds(&goal->region, at) ? 0
                                           : route_cost(&walk->roadmap, goal->route, at, located);
}
