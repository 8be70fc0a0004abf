/* Walkers at the edge of a road, and among cars. Routes know nothing of cars, so a walker's course
 * is corrected here, a few steps at a time. */
#include "walk/look.h"

#define KERB_SIGHT 0.7F
#define LOOKING_SECONDS 1.0F
/* Cars give way to one who has found no gap for this long, as they do at a crossing. */
#define LONGEST_WAIT_SECONDS 30.0F

/* These are metres from the middle of a lane. */
#define CLEAR_OF_PATH (PATH_HALF_WIDTH + 0.15F)
#define ROADSIDE (PATH_HALF_WIDTH + 0.6F)
#define NEAR_LANE 3.0F

#define CORNER_ROOM 0.5F /* Between a car and those who go round it. */
#define JOSTLED 0.2F
#define SPREADING 3.0F
#define CAR_SIGHT 2.0F
#define ACROSS 0.5F /* The least sine of the angle at which a walker counts as crossing a lane. */

static uint32_t paces_of(const view *v, float seconds) {
    return (uint32_t)(seconds / v->walk->pace_seconds);
}

/* Stops at the kerb, looks both ways, and waits until nothing is coming. */
static course wait_at_kerb(const view *v, course wanted) {
    walker *walker = v->walker;
    float sight = MIN(KERB_SIGHT, vec_distance(v->at, wanted.aim));
    vec ahead = vec_along(v->at, vec_towards(v->at, wanted.aim), sight);
    throng_ground_use use = terrain_use_at(v->terrain, ahead);
    bool is_waiting = walker->kerb == AT_ROAD || walker->kerb == AT_CROSSING;
    if (use == THRONG_FOOTWAY) {
        if (is_waiting || terrain_use_at(v->terrain, v->at) == THRONG_FOOTWAY)
            walker->kerb = NOT_AT_KERB;
    } else if (walker->kerb == NOT_AT_KERB) {
        walker->kerb = use == THRONG_CROSSING ? AT_CROSSING : AT_ROAD;
        walker->ready = (uint32_t)v->walk->paces + paces_of(v, LOOKING_SECONDS);
    } else if (is_ready(v->walk, walker)) {
        bool has_waited = is_waiting && (uint32_t)v->walk->paces - walker->ready >
                                            paces_of(v, LONGEST_WAIT_SECONDS);
        bool is_given_way = use == THRONG_CROSSING || has_waited || walker->kerb >= AT_CROSSING;
        is_waiting = is_waiting && traffic_is_coming(&v->walk->traffic, v->at, walker->speed);
        walker->kerb = is_given_way ? (is_waiting ? AT_CROSSING : ON_CROSSING)
                                    : (is_waiting ? AT_ROAD : ON_ROAD);
    }
    return walker->kerb == AT_ROAD || walker->kerb == AT_CROSSING ? (course){v->at, 0.05F} : wanted;
}

/* A walker and its aim, in metres ahead of a car's front and to the left of it. */
typedef struct encounter {
    const view *view;
    const traffic_lane *lane;
    const car *car;
    vec at, aim;
} encounter;

static vec in_plane(const encounter *e, vec point) {
    vec along = vec_along(e->lane->start, e->lane->way, e->car->front + point.x);
    return vec_along(along, vec_left(e->lane->way), point.y);
}

static bool can_walk_to(const encounter *e, vec point) {
    vec to = in_plane(e, point);
    return box_holds(terrain_bounds(e->view->terrain), to) &&
           terrain_is_clear(e->view->terrain, e->view->at, to);
}

/* Where a walker goes to let a car by: to the nearer side that has room, or else on ahead of it. */
static vec way_out(const encounter *e) {
    float ahead = MAX(e->at.x, CORNER_ROOM);
    const float sides[] = {ROADSIDE, CLEAR_OF_PATH, -ROADSIDE, -CLEAR_OF_PATH};
    FOR_ARRAY(side, sides, LENGTH(sides)) {
        vec point = {ahead, e->at.y < 0 ? -*side : *side};
        if (can_walk_to(e, point))
            return point;
    }
    return (vec){ahead + CAR_SIGHT, copysignf(ROADSIDE, e->at.y)};
}

/* Those who are on their way over a road finish crossing it, so that it empties. */
static bool must_make_way(const encounter *e) {
    float side = fabsf(e->at.y);
    if (e->at.x < 0 || e->at.x >= claim_of(e->car) || side > ROADSIDE + CORNER_ROOM)
        return false;
    vec way = vec_towards(e->at, e->aim);
    bool is_crossing = fabsf(way.y) > ACROSS && fabsf(e->aim.y) > CLEAR_OF_PATH;
    bool is_leaving = way.y * e->at.y > 0;
    if (e->aim.y * e->at.y > 0 && fabsf(e->aim.y) > CLEAR_OF_PATH &&
        (side > CLEAR_OF_PATH || (vec_distance(e->at, e->aim) < CAR_LENGTH && !is_overdue(e->car))))
        return false;
    if (side < CLEAR_OF_PATH)
        return !is_crossing || (!is_leaving && is_overdue(e->car));
    kerb kerb = e->view->walker->kerb;
    bool may_finish = (kerb == ON_ROAD || kerb == ON_CROSSING) && !is_overdue(e->car);
    return way.y * e->at.y < 0 ? !(is_crossing && may_finish)
                               : !is_leaving && side < ROADSIDE - REACHED;
}

/* Whether the next few steps would take the walker into the car. */
static bool is_blocked(const encounter *e) {
    const box body = {{-CAR_LENGTH - REACHED, -PATH_HALF_WIDTH}, {REACHED, PATH_HALF_WIDTH}};
    float length = MIN(vec_distance(e->at, e->aim), CAR_SIGHT);
    vec way = vec_towards(e->at, e->aim);
    for (int step = 1; (float)step * REACHED < length; step++)
        if (box_holds(body, vec_along(e->at, way, (float)step * REACHED)))
            return true;
    return false;
}

/* Finds the corner to make for: from beside a car the end that is less of a detour, and from one of
 * its ends the side that the walker is bound for. */
static bool find_corner(const encounter *e, vec *corner) {
    const float back = -CAR_LENGTH - CORNER_ROOM, side = CAR_HALF_WIDTH + CORNER_ROOM;
    vec first, second;
    if (e->at.x > -CAR_LENGTH - REACHED && e->at.x < REACHED && fabsf(e->at.y) > CAR_HALF_WIDTH) {
        float passing = e->at.x + clamped(e->aim.x - e->at.x, -1, 1);
        bool is_behind = passing < -CAR_LENGTH / 2 || e->car->turn_seconds > 0;
        first = (vec){is_behind ? back : CORNER_ROOM, copysignf(side, e->at.y)};
        second = (vec){is_behind ? CORNER_ROOM : back, first.y};
    } else {
        float bound_for = fabsf(e->aim.y) > CAR_HALF_WIDTH ? e->aim.y : e->at.y;
        first = (vec){e->at.x < -CAR_LENGTH / 2 ? back : CORNER_ROOM, copysignf(side, bound_for)};
        second = (vec){first.x, -first.y};
    }
    *corner = can_walk_to(e, first) ? first : second;
    return can_walk_to(e, *corner);
}

/* Making way comes before going round, and leaving a lane before waiting beside another. */
static vec aim_among_cars(const view *v, vec aim) {
    vec best = aim, corner;
    float nearest = INFINITY;
    FOR_EACH(lane, v->walk->traffic.lanes) {
        vec at = in_lane(lane, v->at), to = in_lane(lane, aim);
        FOR_ARRAY(c, lane->cars.items, fabsf(at.y) < NEAR_LANE ? lane->cars.count : 0) {
            const encounter e = {v, lane, c, {at.x - c->front, at.y}, {to.x - c->front, to.y}};
            float rank = fabsf(at.y);
            if (rank < nearest && must_make_way(&e)) {
                best = in_plane(&e, way_out(&e));
                nearest = rank;
            } else if (rank + NEAR_LANE < nearest && c->speed < SLOW_CAR &&
                       fabsf(e.at.x + CAR_LENGTH / 2) < CAR_LENGTH / 2 + CAR_SIGHT &&
                       is_blocked(&e) && find_corner(&e, &corner)) {
                best = in_plane(&e, corner);
                nearest = rank + NEAR_LANE;
            }
        }
    }
    return best;
}

/* Routes keep to as little of a costly road as they can, but those who are held up there take more
 * of it. Each bears right if it can, so that two streams come apart. */
static vec spread_out(const view *v, vec aim) {
    if (v->delay < JOSTLED)
        return aim;
    vec way = vec_towards(v->at, aim);
    vec right = vec_along(vec_along(v->at, way, CAR_SIGHT), vec_left(way), -SPREADING * v->delay);
    return box_holds(terrain_bounds(v->terrain), right) &&
                   terrain_is_clear(v->terrain, v->at, right)
               ? right
               : aim;
}

course wait_for_traffic(const view *v, course wanted) {
    wanted.leeway = MIN(wanted.leeway, KERB_SIGHT / 2);
    wanted = wait_at_kerb(v, wanted);
    if (v->walker->kerb == ON_ROAD)
        wanted.aim = spread_out(v, wanted.aim);
    wanted.aim = aim_among_cars(v, wanted.aim);
    return wanted;
}
