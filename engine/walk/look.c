/* A walker looks at its route only now and then: when it has used up its leeway, which is a share
 * of the way to its aim. Looks run on all threads, and each writes only to its own walker. */
#include "walk/look.h"

#include "walk/queues/ticket_gates.h"
#include "walk/seats/seating.h"

#define DIRECT_RANGE 20.0F    /* This near, a leader or a spot in line is walked to directly. */
#define BESIDE 0.7F           /* How close a follower comes. */
#define PLATFORM_RANGE 300.0F /* The same for a spot beside a vehicle's door. */
#define WIDEST_SPREAD 64.0F

/* Giving way in a line. */
#define NUDGED 0.02F
#define MOST_GIVEN_WAY 1.0F
#define PASSER_RANGE 0.9F
#define PASSER_DELAY 0.4F

enum { SPOT_TRIES = 8, MOST_LEADERS = 16, TAIL_SPOTS = 6 };

static bool is_in_direct_range(const view *v, vec point) {
    return vec_distance(v->at, point) < DIRECT_RANGE && terrain_is_clear(v->terrain, v->at, point);
}

/* Cuts a span into equal stretches that are not too long, and keeps the one that holds `at`. */
static void cut_span(float *low, float *high, float at) {
    float count = ceilf((*high - *low) / WIDEST_SPREAD), length = (*high - *low) / count;
    *low += clamped(floorf((at - *low) / length), 0, count - 1) * length;
    *high = *low + length;
}

/* Each walker has its own spot in a site, so those who wait spread out and keep their seats. */
static course settle(const view *v, const site *site) {
    if (has_seats(site)) {
        v->walker->intent = ENTERING;
        return (course){slot_aim(&v->walk->walkers, v->slot), LEAST_LEEWAY};
    }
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
    if (vec_distance(v->at, spot) > 2 * REACHED &&
        (v->delay < STUCK || walk_is_leaving_gate(v->walk, v->row)))
        return (course){spot, 2 * LEAST_LEEWAY};
    v->walker->intent = STANDING;
    return stand(v);
}

static course join_line(const view *v) {
    *v->found = HAS_ARRIVED;
    v->walker->intent = STANDING;
    return stand(v);
}

/* The end of a line may be just round a corner, and come in and out of sight. A walker would then
 * go to and fro, unless it made for the last part of the line that it can see. */
static course seek_tail(const view *v, const site *site, uint32_t tail) {
    for (uint32_t back = 2; back <= MIN(tail, TAIL_SPOTS) && !site->is_vehicle_door; back += 2) {
        vec spot = site->line.items[tail - back];
        if (!is_in_direct_range(v, spot))
            continue;
        float distance = vec_distance(v->at, spot);
        return distance > 1 ? (course){spot, distance / 2} : join_line(v);
    }
    return follow_route(v, v->walker->site);
}

static course go_to_site(const view *v) {
    const site *site = &v->walk->sites.items[v->walker->site];
    bool reports = v->walker->intent == GOING;
    bool has_tail = reports && site->line.count > 0 &&
                    (site->line_length > 0 || site->role == VEHICLE_DOOR_SITE);
    course off;
    if (reports && step_off_vehicle(v, site, &off))
        return off;
    if (is_ticket_gate(site) && !has_tail)
        return approach_gate(v, &site->passage);
    if (is_at_site(v->walk, site, v->walker, v->at)) {
        if (reports)
            *v->found = HAS_ARRIVED;
        return settle(v, site);
    }
    if (!has_tail)
        return follow_route(v, v->walker->site);
    uint32_t placed = MIN(site->line_length, (uint32_t)site->line.count - 1);
    vec tail = site->line.items[placed];
    /* Those for whom the line has no spot stand around its end. */
    float tail_radius = 1 + 0.6F * sqrtf((float)(site->line_length - placed));
    float distance = vec_distance(v->at, tail);
    float range = site->is_vehicle_door ? PLATFORM_RANGE : DIRECT_RANGE;
    if (distance > tail_radius + range)
        return follow_route(v, v->walker->site);
    if (!terrain_is_clear(v->terrain, v->at, tail))
        return seek_tail(v, site, placed);
    if (distance > tail_radius && site->is_vehicle_door)
        return (course){pass_behind_waiters(v, site, tail), MIN((distance - tail_radius) / 2, 2)};
    if (distance > tail_radius)
        return (course){tail, (distance - tail_radius) / 2};
    return join_line(v);
}

/* During looks, x and y are where walkers stand, so walkers_visit would not do. */
bool sees_neighbour(const view *v, float metres, neighbour_test *passes, const void *context) {
    const walkers *w = &v->walk->walkers;
    uint32_t last = MIN(strip_of(v->at.y + metres), w->strip_count - 1);
    for (uint32_t strip = strip_of(MAX(v->at.y - metres, 0)); strip <= last; strip++)
        for (uint32_t slot = walkers_first_from(w, strip, v->at.x - metres);
             slot < w->strip_starts[strip + 1] && w->x[slot] < v->at.x + metres; slot++) {
            vec at = {w->x[slot], w->y[slot]};
            if (vec_distance(v->at, at) < metres && passes(v, slot, at, context))
                return true;
        }
    return false;
}

static bool is_held_up_passing(const view *v, uint32_t slot, vec at, const void *context) {
    (void)at, (void)context;
    const walkers *w = &v->walk->walkers;
    return w->gait.delay[slot] > PASSER_DELAY &&
           w->rows[w->gait.rows[slot]].site != v->walker->site;
}

/* One who is in line lets itself be pushed off its spot, while someone who is bound elsewhere is
 * held up beside it. */
static course keep_spot(const view *v, vec spot) {
    float distance = vec_distance(v->at, spot);
    if (distance < NUDGED || distance > MOST_GIVEN_WAY)
        return (course){spot, 1};
    return (course){sees_neighbour(v, PASSER_RANGE, is_held_up_passing, NULL) ? v->at : spot,
                    LEAST_LEEWAY};
}

/* Aims at the walker's spot in line, or else at the nearest ahead of that which it can see. */
static course line_up(const view *v) {
    const site *site = &v->walk->sites.items[v->walker->site];
    if (is_ticket_gate(site) && v->walker->queue_index >= ASIDE)
        return approach_gate(v, &site->passage);
    if (v->walker->queue_index >= site->line.count)
        return stand(v);
    for (int64_t index = v->walker->queue_index; index >= 0; index -= 2)
        if (is_in_direct_range(v, site->line.items[index]))
            return keep_spot(v, site->line.items[index]);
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
    course onward;
    if (slot == OUTSIDE && follow_aboard(v, &onward))
        return onward;
    if (slot == OUTSIDE || !is_in_direct_range(v, (vec){w->x[slot], w->y[slot]}))
        return seek_leader(v);
    vec leader = {w->x[slot], w->y[slot]};
    float distance = vec_distance(v->at, leader);
    v->walker->waypoint = THRONG_NONE;
    w->gait.speed[v->slot] =
        MIN(v->walker->speed * clamped(distance - 0.2F, 1, 1.25F), THRONG_MAX_WALKING_SPEED);
    return (course){vec_along(v->at, vec_towards(v->at, leader), MAX(distance - BESIDE, 0)), 0.1F};
}

/* Among seats a walker keeps the aim that seating.c gives it. */
static course keep_to_seats(const view *v) {
    if (is_seated(v->walk, v->walker))
        v->walk->walkers.gait.speed[v->slot] = 0;
    if (v->walker->intent == GOING && site_holds(&v->walk->sites.items[v->walker->site], v->at)) {
        *v->found = HAS_ARRIVED;
        v->walker->intent = ENTERING;
    }
    return v->walker->intent == STANDING
               ? stand(v)
               : (course){slot_aim(&v->walk->walkers, v->slot), LEAST_LEEWAY};
}

static course choose_course(const view *v) {
    if (is_among_seats(v->walk, v->walker) &&
        box_holds(v->walk->sites.items[v->walker->site].seats->bounds, v->at))
        return keep_to_seats(v);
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
        return stand_clear_of_door(v);
    }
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
              .faced_door = w->rows[row].faces_door,
              .found = &found};
    w->gait.speed[slot] = v.walker->speed;
    v.walker->faces_door = false;
    note_passing(&v);
    course next = choose_course(&v);
    if (walk->traffic.lanes.count > 0)
        next = wait_for_traffic(&v, next);
    if (walk->terrain.changes_speed)
        next = suit_ground(&v, next);
    w->gait.aim_x[slot] = next.aim.x;
    w->gait.aim_y[slot] = next.aim.y;
    w->gait.leeway[slot] = next.leeway;
    return found;
}
