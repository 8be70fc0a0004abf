/* Following a route: from waypoint to waypoint across a zone, and through a hop to the next. */
#include "walk/routes/bends.h"

#define SHORT_CUT_RANGE 12.0F /* This near to a waypoint, the next may come into view. */
#define AIM_DEPTH 0.35F       /* How far into a site a walker aims. */
#define FAR_SIGHT 12.0F
#define NEAR_HOP 1.5F
#define INDIRECT_LEEWAY 2.0F
#define SHORT_OF_CLOSED_LINK 2.0F
#define HELD_BACK 0.5F
#define KEPT_IN 0.6F
#define ONCOMING_COSINE (-0.7F)
#define KEPT_IN_RANGE 4.0F
#define MOVING_OVER 0.5F

enum { DOOR_HALVINGS = 7, GRAZING_STEPS = 5 };

/* Two far points in much the same direction are compared only by the start of the way to them,
 * since a line along a wall costs as much to test as it is long. Returns the share of the way to
 * test. */
static float share_to_test(vec from, vec a, vec b) {
    float distance = vec_distance(from, a);
    return distance > FAR_SIGHT && vec_distance(a, b) < distance / 10 ? FAR_SIGHT / distance : 1;
}

static vec part_way(vec from, vec to, float share) {
    return share < 1 ? vec_along(from, vec_from(from, to), share) : to;
}

/* Aims at the nearest part of the site, so that all of a wide one is used. */
course step_into(const view *v, const site *site, vec waypoint) {
    vec inward, nearest = region_nearest(&site->region, v->at, &inward);
    vec inside = vec_along(nearest, inward, AIM_DEPTH);
    inside = vec_along(inside, vec_towards(inside, site->middle), REACHED);
    float share = share_to_test(v->at, inside, waypoint);
    vec end = part_way(v->at, inside, share);
    float cost =
        region_holds(&site->region, inside) ? terrain_cost(v->terrain, v->at, end) : INFINITY;
    bool is_direct = cost < INFINITY &&
                     (!v->terrain->index.has_ground ||
                      cost <= terrain_cost(v->terrain, v->at, part_way(v->at, waypoint, share)) +
                                  AIM_DEPTH + REACHED) &&
                     !roadmap_crosses_portal(&v->walk->roadmap, v->at, end);
    float leeway = MIN(vec_distance(v->at, nearest), MOST_LEEWAY);
    return is_direct ? (course){inside, leeway} : (course){waypoint, MIN(leeway, INDIRECT_LEEWAY)};
}

void note_passing(const view *v) {
    const roadmap *map = &v->walk->roadmap;
    walker *own = v->walker;
    if (!is_on_route(own) || own->hop == THRONG_NONE)
        return;
    const hop *exit = &map->hops.items[own->hop];
    if (own->waypoint != exit->from || link_of_bottleneck(map, exit->bottleneck) != THRONG_NONE ||
        !crosses_portal(&map->portals.items[exit->bottleneck / 2], waypoint_at(map, exit->from),
                        v->at))
        return;
    if (v->walk->delays.is_busy[exit->bottleneck])
        __atomic_fetch_add(&v->walk->delays.bottlenecks[exit->bottleneck].passed, 1,
                           __ATOMIC_RELAXED);
    bool is_near = vec_distance(v->at, waypoint_at(map, exit->to)) < NEAR_HOP;
    own->waypoint = is_near ? exit->to : THRONG_NONE;
    own->hop = THRONG_NONE;
    own->review = IS_NEW_TO_ZONE;
}

static bool can_keep_waypoint(const view *v, const zone_route *route) {
    return route->legs && v->walker->review == KEEPS_ROUTE &&
           leg_cost(leg_from(route, v->walker->waypoint)) < NO_ROUTE &&
           cost_of_first_metres(v, route, target_of(route, v->walker)) < SHUT;
}

static route_option choose_way(const view *v, uint32_t site, bool had_way) {
    const walker *own = v->walker;
    traveller t = traveller_to(v->walk, site, v->at, own->habits, v->row);
    t.delay = v->delay;
    bool has_crossed = own->review == IS_NEW_TO_ZONE && own->waypoint != THRONG_NONE;
    route_option best =
        has_crossed ? best_option_from(&t, own->waypoint) : (route_option){.cost = NO_ROUTE};
    if (best.cost >= SHUT)
        best = best_option(&t);
    if (best.cost == NO_ROUTE)
        return best;
    if (has_crossed || !had_way ||
        zone_of(&v->walk->roadmap, own->waypoint) != zone_of(&v->walk->roadmap, best.waypoint))
        return first_choice(&t, v->row, best);
    return keep_or_switch(&t, v->row, own->review == MUST_REVIEW ? MUST_REVIEW : MAY_REVIEW,
                          own->hop, best);
}

/* Returns a route with no legs if there is no way, even through closed doors. */
static zone_route find_way(const view *v, uint32_t site, bool had_way) {
    walker *own = v->walker;
    route_option way = choose_way(v, site, had_way);
    own->waypoint = way.cost < NO_ROUTE ? way.waypoint : THRONG_NONE;
    if (!had_way || way.hop != own->hop)
        own->skirting = GOES_STRAIGHT;
    own->hop = way.hop;
    own->is_cut_off = way.cost >= SHUT;
    own->is_on_last_leg = false;
    own->margin = 0;
    own->review = KEEPS_ROUTE;
    return way.cost < NO_ROUTE ? zone_route_by(v->walk, site, way.waypoint, way.hop)
                               : (zone_route){0};
}

static bool is_at_end(const zone_route *route, const walker *own) {
    return own->is_on_last_leg || leg_index(leg_from(route, own->waypoint)) == NO_NEXT;
}

static bool can_skip(const view *v, const zone_route *route, float range) {
    const walker *own = v->walker;
    vec here = waypoint_at(route->map, own->waypoint);
    float distance = vec_distance(v->at, here);
    if (is_at_end(route, own) || distance > range + margin_of(own))
        return false;
    vec next = end_of_leg(route, own->waypoint);
    /* A walker slides along a wall that it cuts too close to, but would wait at closed ground. */
    if (distance < REACHED)
        return !v->terrain->index.has_closed_doors || distance < REACHED / 4 ||
               terrain_is_clear(v->terrain, v->at, next) ||
               leg_cost(leg_from(route, own->waypoint)) >= SHUT;
    if (!keeps_margin(v, here, next))
        return false;
    route_cost direct = roadmap_cost_within(route->map, v->terrain, route->zone, v->at, next);
    if (direct == NO_ROUTE || !v->terrain->index.has_ground)
        return direct < NO_ROUTE;
    leg first = leg_from(route, own->waypoint);
    if (direct >= SHUT && leg_cost(first) < SHUT)
        return false;
    route_cost rest =
        leg_index(first) < TO_SITE_POINT ? leg_cost(route->legs[leg_index(first)]) : 0;
    return direct + rest <=
           terrain_route_cost(v->terrain, v->at, here) + leg_cost(first) + cost_of_metres(REACHED);
}

/* A margin lasts through the corners of one bend. */
static void skip_waypoint(const view *v, const zone_route *route) {
    walker *own = v->walker;
    uint32_t next = leg_index(leg_from(route, own->waypoint));
    if (next >= TO_SITE_POINT || leg_index(route->legs[next]) == NO_NEXT ||
        vec_distance(waypoint_at(route->map, own->waypoint), end_of_leg(route, own->waypoint)) >
            margin_of(own))
        own->margin = 0;
    if (next < TO_SITE_POINT)
        own->waypoint = route->zone->waypoints.first + next;
    else
        own->is_on_last_leg = true;
}

/* Whether someone is held up on the closed ground, or on its way from there. Its aim may be
 * changing on another thread, so its site shows which way it goes. */
static bool is_kept_in(const view *v, uint32_t slot, vec at, const void *context) {
    (void)context;
    const throng_walk *walk = v->walk;
    if (walk->walkers.gait.delay[slot] < KEPT_IN)
        return false;
    uint32_t theirs = walk->walkers.rows[walk->walkers.gait.rows[slot]].site, own = v->walker->site;
    if (theirs == own || !walk_has_site(walk, theirs) || !walk_has_site(walk, own))
        return false;
    const ground *ground = terrain_ground_or_door_at(v->terrain, at);
    return (ground && ground->state.closed) ||
           (vec_dot(vec_towards(at, walk->sites.items[theirs].middle),
                    vec_towards(at, walk->sites.items[own].middle)) < ONCOMING_COSINE &&
            terrain_is_clear(v->terrain, v->at, at));
}

/* Those who cannot get to a closed door stand for a while, so that the crowd does not press. They
 * move over to the right for anyone whom they keep from leaving a crossing. */
static course wait_before(const view *v, vec door, bool is_there) {
    bool stands = is_there || v->delay > HELD_BACK;
    v->walker->faces_door = stands || v->faced_door;
    vec way = vec_towards(v->at, door);
    if (stands && sees_neighbour(v, KEPT_IN_RANGE, is_kept_in, NULL))
        return (course){vec_along(v->at, vec_left(way), -MOVING_OVER), LEAST_LEEWAY};
    return stands ? stand(v) : (course){door, MIN(head_for(v, door).leeway, INDIRECT_LEEWAY)};
}

static course head_for_link(const view *v, uint32_t link, vec target) {
    float distance = vec_distance(v->at, target);
    if (v->walk->links.items[link].is_open)
        return distance > 2 * SHORT_CUT_RANGE ? head_for(v, target)
                                              : approach_link(v, link, target);
    return wait_before(v, target, distance < SHORT_OF_CLOSED_LINK);
}

/* Gives the course for the last leg in a zone. Returns whether it has found the way clear. */
static bool leave_zone(const view *v, const zone_route *route, uint32_t site_index, course *next) {
    const site *site = &v->walk->sites.items[site_index];
    vec target = target_of(route, v->walker);
    if (route->hop == THRONG_NONE) {
        *next = is_at_site(v->walk, site, v->walker, v->at) ? stand(v) : step_into(v, site, target);
        return vec_bits(next->aim) != vec_bits(target);
    }
    uint32_t link = link_of_bottleneck(route->map, route->map->hops.items[route->hop].bottleneck);
    if (link == THRONG_NONE)
        return cross_portal(v, route, site_index, next);
    *next = head_for_link(v, link, target);
    return false;
}

static course stop_at_door(const view *v, course wanted) {
    vec way = vec_towards(v->at, wanted.aim);
    float blocked = MIN(vec_distance(v->at, wanted.aim), MOST_LEEWAY + 2 * REACHED), clear = 0;
    vec end = vec_along(v->at, way, blocked);
    if (terrain_is_clear(v->terrain, v->at, end) ||
        terrain_route_cost(v->terrain, v->at, end) == NO_ROUTE)
        return wanted;
    for (int i = 0; i < DOOR_HALVINGS; i++) {
        float middle = (clear + blocked) / 2;
        *(terrain_is_clear(v->terrain, v->at, vec_along(v->at, way, middle)) ? &clear : &blocked) =
            middle;
    }
    /* One who has been pushed close to closed ground may only graze it. */
    for (int i = 1; i <= GRAZING_STEPS; i++)
        if (!terrain_has_room(v->terrain, vec_along(v->at, way, clear + (float)i * REACHED / 2),
                              REACHED / 2))
            return wait_before(v, vec_along(v->at, way, clear), clear < REACHED);
    return clear < REACHED ? wanted : wait_before(v, vec_along(v->at, way, clear), false);
}

/* Most looks are on the last leg, where finding the aim shows that the waypoint will still do. */
static bool can_go_straight_on(const view *v, const zone_route *route, uint32_t site,
                               course *next) {
    return route->legs && v->walker->review == KEEPS_ROUTE && is_at_end(route, v->walker) &&
           (route->hop == THRONG_NONE || leaves_by_portal(route)) &&
           leave_zone(v, route, site, next);
}

/* Leaves the route with no legs if there is no way. */
static course review_route(const view *v, zone_route *route, uint32_t site) {
    bool is_new = !can_keep_waypoint(v, route);
    course next = stand(v);
    if (is_new)
        *route = find_way(v, site, route->legs);
    if (!route->legs)
        return next;
    for (; can_skip(v, route, is_new ? INFINITY : SHORT_CUT_RANGE); is_new = false)
        skip_waypoint(v, route);
    if (!is_at_end(route, v->walker))
        return round_corner(v, route);
    leave_zone(v, route, site, &next);
    return next;
}

/* One in a crowd may be held back short of the corner beyond which it would see the door. */
static bool is_held_before_door(const view *v, const zone_route *route) {
    const walker *own = v->walker;
    vec from = target_of(route, own), to = from;
    if (v->delay <= HELD_BACK && !v->faced_door && vec_distance(v->at, from) > REACHED)
        return false;
    if (!is_at_end(route, own))
        to = end_of_leg(route, own->waypoint);
    else if (leaves_by_portal(route))
        to = waypoint_at(route->map, route->map->hops.items[route->hop].to);
    to = part_way(from, to, MOST_LEEWAY / MAX(vec_distance(from, to), MOST_LEEWAY));
    return !terrain_is_clear(v->terrain, from, to) &&
           terrain_route_cost(v->terrain, from, to) != NO_ROUTE;
}

course follow_route(const view *v, uint32_t site) {
    walker *own = v->walker;
    zone_route route = own->waypoint == THRONG_NONE
                           ? (zone_route){0}
                           : zone_route_by(v->walk, site, own->waypoint, own->hop);
    course next;
    if (!can_go_straight_on(v, &route, site, &next))
        next = review_route(v, &route, site);
    if (!route.legs)
        return next;
    if (own->skirting != GOES_STRAIGHT)
        next = skirt_crowd(v, &route, next);
    if (!v->terrain->index.has_closed_doors)
        return next;
    next = stop_at_door(v, next);
    if (own->faces_door || !is_held_before_door(v, &route))
        return next;
    return wait_before(v, next.aim, vec_distance(v->at, target_of(&route, own)) < REACHED);
}
