/* Following a route. */
#include "walk/look.h"

#define SHORT_CUT_RANGE 12.0F /* This near to a waypoint, the next may come into view. */
#define AIM_DEPTH 0.35F       /* How far into a site a walker aims. */
#define MARGIN_WHEN_STILL 10.0F
#define MOST_MARGIN 3.0F

enum { MARGIN_TRIES = 3 };

/* Aims at the nearest part of the site, so that all of a wide one is used. */
course step_into(const view *v, const site *site, vec waypoint) {
    vec inward, nearest = region_nearest(&site->region, v->at, &inward);
    vec inside = vec_along(nearest, inward, AIM_DEPTH);
    inside = vec_along(inside, vec_towards(inside, site->middle), REACHED);
    float cost =
        region_holds(&site->region, inside) ? terrain_cost(v->terrain, v->at, inside) : INFINITY;
    bool is_direct =
        cost < INFINITY && cost <= terrain_cost(v->terrain, v->at, waypoint) + AIM_DEPTH + REACHED;
    return (course){is_direct ? inside : waypoint, MIN(vec_distance(v->at, nearest), MOST_LEEWAY)};
}

/* In a crowd each passes a corner at a margin of its own, so the whole width is used. */
static course round_waypoint(const view *v, waypoint corner) {
    vec way = vec_towards(v->at, corner.at), left = vec_left(way);
    float side = vec_dot(left, corner.outward), distance = vec_distance(v->at, corner.at);
    if (side == 0 || distance > SHORT_CUT_RANGE)
        return head_for(v, corner.at);
    float share = (float)random_unit(draw(walk_salt(v->walk, FOR_MARGIN, 0), v->row));
    float margin = MIN(share * MIN(MARGIN_WHEN_STILL * v->delay, MOST_MARGIN), 0.8F * distance);
    for (int i = 0; i < MARGIN_TRIES && margin > REACHED; i++) {
        vec aim = vec_along(corner.at, left, side < 0 ? -margin : margin);
        if (terrain_is_clear(v->terrain, aim, vec_along(aim, way, 1)) &&
            terrain_is_clear(v->terrain, v->at, aim) &&
            terrain_ground_at(v->terrain, aim) == terrain_ground_at(v->terrain, corner.at))
            return head_for(v, aim);
        margin *= 0.6F;
    }
    return head_for(v, corner.at);
}

static bool can_keep_waypoint(const view *v, const leg *route) {
    uint32_t index = v->walker->waypoint;
    if (index == THRONG_NONE || route[index].cost == INFINITY)
        return false;
    vec aim = v->walk->roadmap.waypoints.items[index].at;
    float reach = MIN(vec_distance(v->at, aim), MOST_LEEWAY);
    return terrain_is_clear(v->terrain, v->at, vec_along(v->at, vec_towards(v->at, aim), reach));
}

static bool can_skip(const view *v, const leg *route, uint32_t index) {
    const waypoint *waypoints = v->walk->roadmap.waypoints.items;
    leg here = route[index];
    float distance = vec_distance(v->at, waypoints[index].at);
    if (here.next >= RIDE || distance > SHORT_CUT_RANGE)
        return false;
    if (distance < REACHED)
        return true;
    float direct = terrain_cost(v->terrain, v->at, waypoints[here.next].at);
    if (direct == INFINITY || v->terrain->grounds.count == 0)
        return direct < INFINITY;
    return direct + route[here.next].cost <=
           terrain_cost(v->terrain, v->at, waypoints[index].at) + here.cost + REACHED;
}

course follow_route(const view *v, uint32_t site_index) {
    const throng_walk *walk = v->walk;
    const site *site = &walk->sites.items[site_index];
    uint32_t *index = &v->walker->waypoint;
    if (!can_keep_waypoint(v, site->route))
        *index = roadmap_nearest(&walk->roadmap, v->terrain, v->at, site->route);
    if (*index == THRONG_NONE)
        return stand(v);
    while (can_skip(v, site->route, *index))
        *index = site->route[*index].next;

    uint32_t next = site->route[*index].next;
    waypoint ahead = walk->roadmap.waypoints.items[*index];
    if (next < RIDE || vec_distance(v->at, ahead.at) > 2 * SHORT_CUT_RANGE)
        return round_waypoint(v, ahead);
    if (next != ARRIVED)
        return approach_link(v, next - RIDE, ahead.at);
    return is_at_site(walk, site, v->walker, v->at) ? stand(v) : step_into(v, site, ahead.at);
}
