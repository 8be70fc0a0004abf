/* A walker looks at its route only now and then: when it has used up its leeway, which is a share
 * of the way to its aim. Looks run on all threads, and each writes only to its own walker. */
#include "walk/walk.h"

#define LEAST_LEEWAY 0.25F
#define MOST_LEEWAY 10.0F
#define SHORT_CUT_RANGE 12.0F /* This near to a waypoint, the next may come into view. */
#define DIRECT_RANGE 20.0F    /* This near, a leader or a spot in line is walked to directly. */
#define AIM_DEPTH 0.35F       /* How far into a site a walker aims. */
#define BESIDE 0.7F           /* How close a follower comes. */
#define KERB_SIGHT 0.7F
#define LOOKING_SECONDS 1.0F
#define MARGIN_WHEN_STILL 10.0F
#define MOST_MARGIN 3.0F
#define WIDEST_SPREAD 64.0F

enum { SPOT_TRIES = 8, MARGIN_TRIES = 3, MOST_LEADERS = 16 };

typedef struct view {
    const throng_walk *walk;
    const terrain *terrain;
    uint32_t row, slot;
    walker *walker;
    vec at;
    float delay;
    sighting *found;
} view;

typedef struct course {
    vec aim;
    float leeway;
} course;

static course stand(const view *v) {
    return (course){v->at, 0.5F};
}

static course head_for(const view *v, vec aim) {
    return (course){aim, clamped(0.8F * vec_distance(v->at, aim), LEAST_LEEWAY, MOST_LEEWAY)};
}

static bool is_in_direct_range(const view *v, vec point) {
    return vec_distance(v->at, point) < DIRECT_RANGE && terrain_is_clear(v->terrain, v->at, point);
}

/* Aims at the nearest part of the site, so that all of a wide one is used. */
static course step_into(const view *v, const site *site, vec waypoint) {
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

static course follow_route(const view *v, uint32_t site_index) {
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
        site = &walk->sites.items[walk->links.items[next - RIDE].from];
    if (!is_at_site(walk, site, v->walker, v->at))
        return step_into(v, site, ahead.at);
    if (next == ARRIVED)
        return stand(v);
    v->walker->gate = next - RIDE;
    *v->found = ASKS_TO_BOARD;
    return (course){site->middle, 0};
}

/* Cuts a span into equal stretches that are not too long, and keeps the one that holds `at`. */
static void cut_span(float *low, float *high, float at) {
    float count = ceilf((*high - *low) / WIDEST_SPREAD), length = (*high - *low) / count;
    *low += clamped(floorf((at - *low) / length), 0, count - 1) * length;
    *high = *low + length;
}

/* Each walker has its own spot in a site, so those who wait spread out and keep their seats. */
static course settle(const view *v, const site *site) {
    uint64_t salt = draw(walk_salt(v->walk, FOR_SPOT, vec_bits(site->middle)), v->row);
    box near = site->bounds;
    cut_span(&near.low.x, &near.high.x, v->at.x);
    cut_span(&near.low.y, &near.high.y, v->at.y);
    vec size = box_size(near);
    v->walker->intent = SETTLING;
    for (uint64_t i = 0; i < SPOT_TRIES; i++) {
        vec spot = {near.low.x + size.x * (float)random_unit(draw(salt, 2 * i)),
                    near.low.y + size.y * (float)random_unit(draw(salt, 2 * i + 1))};
        if (region_holds(&site->region, spot) && terrain_is_clear(v->terrain, v->at, spot))
            return (course){spot, LEAST_LEEWAY};
    }
    return stand(v);
}

static course keep_settling(const view *v) {
    vec spot = slot_aim(&v->walk->walkers, v->slot);
    if (vec_distance(v->at, spot) > 2 * REACHED && v->delay < STUCK)
        return (course){spot, 2 * LEAST_LEEWAY};
    v->walker->intent = STANDING;
    return stand(v);
}

static course go_to_site(const view *v) {
    const site *site = &v->walk->sites.items[v->walker->site];
    bool reports = v->walker->intent == GOING;
    if (is_at_site(v->walk, site, v->walker, v->at)) {
        if (reports)
            *v->found = HAS_ARRIVED;
        return settle(v, site);
    }
    if (!reports || site->line_length == 0 || site->line.count == 0)
        return follow_route(v, v->walker->site);
    uint32_t placed = MIN(site->line_length, (uint32_t)site->line.count - 1);
    vec tail = site->line.items[placed];
    /* Those for whom the line has no spot stand around its end. */
    float tail_radius = 1 + 0.6F * sqrtf((float)(site->line_length - placed));
    float distance = vec_distance(v->at, tail);
    if (distance > tail_radius + DIRECT_RANGE || !terrain_is_clear(v->terrain, v->at, tail))
        return follow_route(v, v->walker->site);
    if (distance > tail_radius)
        return (course){tail, (distance - tail_radius) / 2};
    *v->found = HAS_ARRIVED;
    v->walker->intent = STANDING;
    return stand(v);
}

/* Aims at the walker's spot in line, or else at the nearest ahead of that which it can see. */
static course line_up(const view *v) {
    const site *site = &v->walk->sites.items[v->walker->site];
    if (v->walker->queue_index >= site->line.count)
        return stand(v);
    for (int64_t index = v->walker->queue_index; index >= 0; index -= 2)
        if (is_in_direct_range(v, site->line.items[index]))
            return (course){site->line.items[index], 1};
    return follow_route(v, v->walker->site);
}

/* A leader who is out of sight is sought where it is going. */
static course seek_leader(const view *v) {
    const walkers *w = &v->walk->walkers;
    const walker *leader = &w->rows[v->walker->leader];
    for (int i = 0; i < MOST_LEADERS && slot_of(w, leader->leader) != ABSENT; i++)
        leader = &w->rows[leader->leader];
    if (leader->site == THRONG_NONE)
        return stand(v);
    if (v->walker->followed_site != leader->site)
        v->walker->waypoint = THRONG_NONE;
    v->walker->followed_site = leader->site;
    course onward = follow_route(v, leader->site);
    return (course){onward.aim, MIN(onward.leeway, 1)};
}

static course follow_leader(const view *v) {
    const walkers *w = &v->walk->walkers;
    uint32_t slot = w->slots[v->walker->leader];
    if (slot == ABSENT)
        return stand(v);
    if (slot == OUTSIDE || !is_in_direct_range(v, (vec){w->x[slot], w->y[slot]}))
        return seek_leader(v);
    vec leader = {w->x[slot], w->y[slot]};
    float distance = vec_distance(v->at, leader);
    v->walker->waypoint = THRONG_NONE;
    w->gait.speed[v->slot] =
        MIN(v->walker->speed * clamped(distance - 0.2F, 1, 1.25F), THRONG_MAX_WALKING_SPEED);
    return (course){vec_along(v->at, vec_towards(v->at, leader), MAX(distance - BESIDE, 0)), 0.1F};
}

static course choose_course(const view *v) {
    if (v->walker->leader != THRONG_NONE)
        return follow_leader(v);
    switch (v->walker->intent) {
    case GOING:
    case ENTERING:
        return go_to_site(v);
    case SETTLING:
        return keep_settling(v);
    case LINING_UP:
        return line_up(v);
    default:
        return stand(v);
    }
}

/* Stops at the kerb, looks both ways, and waits until nothing is coming. */
static course wait_for_traffic(const view *v, course wanted) {
    walker *walker = v->walker;
    float sight = MIN(KERB_SIGHT, vec_distance(v->at, wanted.aim));
    vec ahead = vec_along(v->at, vec_towards(v->at, wanted.aim), sight);
    throng_ground_use use = terrain_use_at(v->terrain, ahead);
    wanted.leeway = MIN(wanted.leeway, KERB_SIGHT / 2);
    if (use == THRONG_FOOTWAY) {
        walker->kerb = NOT_AT_KERB;
    } else if (walker->kerb == NOT_AT_KERB) {
        walker->kerb = use == THRONG_CROSSING ? AT_CROSSING : AT_ROAD;
        walker->ready =
            (uint32_t)v->walk->paces + (uint32_t)(LOOKING_SECONDS / v->walk->pace_seconds);
    } else if (is_ready(v->walk, walker) &&
               !traffic_is_coming(&v->walk->traffic, v->at, walker->speed)) {
        walker->kerb = use == THRONG_CROSSING ? ON_CROSSING : ON_ROAD;
    }
    return walker->kerb == AT_ROAD || walker->kerb == AT_CROSSING ? (course){v->at, 0.05F} : wanted;
}

sighting walk_look(const throng_walk *walk, uint32_t slot) {
    const walkers *w = &walk->walkers;
    uint32_t row = w->gait.rows[slot];
    sighting found = NOTHING_NEW;
    view v = {.walk = walk,
              .terrain = &walk->terrain,
              .row = row,
              .slot = slot,
              .walker = &w->rows[row],
              .at = {w->x[slot], w->y[slot]},
              .delay = w->gait.delay[slot],
              .found = &found};
    w->gait.speed[slot] = v.walker->speed;
    course next = choose_course(&v);
    if (walk->traffic.lanes.count > 0)
        next = wait_for_traffic(&v, next);
    w->gait.aim_x[slot] = next.aim.x;
    w->gait.aim_y[slot] = next.aim.y;
    w->gait.leeway[slot] = next.leeway;
    return found;
}
