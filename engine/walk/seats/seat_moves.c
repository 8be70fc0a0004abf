/* The moves within a row that steering cannot make: sitting down, shuffling and squeezing past. */
#include "walk/seats/seat_pass.h"

#include "base/bits.h"

#define SHUFFLING_SPEED 0.5F
#define GRAZING 0.08F
#define PASSING_REACH 0.9F
#define NEAR_SEATS 1.0F
#define OPPOSITE (-0.3F) /* A cosine. */

void aim_among_seats(const seat_pass *pass, uint32_t row, vec aim) {
    const walkers *w = &pass->walk->walkers;
    uint32_t slot = w->slots[row];
    walker_at(pass, row)->queue_index = AMONG_SEATS;
    w->gait.aim_x[slot] = aim.x;
    w->gait.aim_y[slot] = aim.y;
    walkers_force_look(w, slot);
}

void sit_at(const seat_pass *pass, uint32_t row, vec seat) {
    walkers *w = &pass->walk->walkers;
    if (w->rows[row].intent == GOING) {
        bit_set(w->arrived, row);
        w->has_arrivals = true;
    }
    w->rows[row].intent = SETTLING;
    aim_among_seats(pass, row, seat);
}

/* Whether no wall is between two near points. Unlike a route, the line may graze a corner. */
bool sees_past_corners(const seat_pass *pass, vec from, vec to) {
    int count = (int)(vec_distance(from, to) / (2 * GRAZING)) + 1;
    for (int i = 1; i < count; i++)
        if (!terrain_has_room(&pass->walk->terrain,
                              vec_along(from, vec_from(from, to), (float)i / (float)count),
                              GRAZING))
            return false;
    return true;
}

typedef struct neighbours {
    const seat_pass *pass;
    uint32_t row;
    vec at, way;
    uint32_t found;
    float nearest;
} neighbours;

static void note_touching(void *context, uint32_t slot, vec at) {
    neighbours *n = context;
    const gait_columns *gait = &n->pass->walk->walkers.gait;
    if (gait->rows[slot] != n->row &&
        vec_distance(n->at, at) < gait->radius[slot] + radius_of(walker_at(n->pass, n->row)))
        n->found = MIN(n->found, gait->rows[slot]);
}

static bool has_sat_down(const throng_walk *walk, const walker *walker) {
    return walker->intent == STANDING && is_among_seats(walk, walker);
}

static bool is_moving_up(const seat_pass *pass, uint32_t row, vec way) {
    const walkers *w = &pass->walk->walkers;
    return row != THRONG_NONE && walker_at(pass, row)->intent == SETTLING &&
           vec_dot(way, vec_from(walk_point(pass->walk, row), slot_aim(w, w->slots[row]))) > 0;
}

/* Moves a walker a short step towards a point, without steering. If that cannot be done, it returns
 * false, and gives the row of whoever is in the way or else THRONG_NONE. */
bool shuffle_towards(const seat_pass *pass, uint32_t row, vec to, float step, uint32_t *blocker) {
    static const float slants[] = {0, 0.5F, -0.5F, 1.5F, -1.5F}; /* For getting round a corner. */
    const walkers *w = &pass->walk->walkers;
    uint32_t slot = w->slots[row];
    vec at = slot_position(w, slot), way = vec_towards(at, to);
    *blocker = THRONG_NONE;
    FOR_ARRAY(slant, slants, LENGTH(slants)) {
        vec turned = vec_towards((vec){0, 0}, vec_along(way, vec_left(way), *slant));
        vec next = *slant == 0 && vec_distance(at, to) <= step ? to : vec_along(at, turned, step);
        if (!terrain_has_room(&pass->walk->terrain, next,
                              MIN(w->gait.radius[slot], RADIUS_AT_WALLS)) ||
            vec_distance((vec){w->x[slot], w->y[slot]}, next) > LONGEST_STEP)
            continue;
        neighbours n = {pass, row, next, turned, THRONG_NONE, 0};
        walkers_visit(w, box_around(next, WIDEST_PAIR), note_touching, &n);
        *blocker = n.found;
        if (n.found != THRONG_NONE)
            return false;
        walk_shift(pass->walk, slot, next);
        return true;
    }
    return false;
}

/* Steering would keep people further apart than seats are, so the last of the way is shuffled. */
void take_seat(const seat_pass *pass, uint32_t row) {
    const walkers *w = &pass->walk->walkers;
    vec at = walk_point(pass->walk, row), seat = slot_aim(w, w->slots[row]);
    uint32_t blocker;
    float step =
        SHUFFLING_SPEED * (float)paces_between_guiding(pass->walk) * pass->walk->pace_seconds;
    bool has_moved = shuffle_towards(pass, row, seat, step, &blocker);
    if (has_moved ? squared_distance(walk_point(pass->walk, row), seat) > 0
                  : is_moving_up(pass, blocker, vec_towards(at, seat)))
        return;
    bool is_hemmed_in = pass->plan->seat_count > 1 && blocker != THRONG_NONE &&
                        site_holds(&pass->walk->sites.items[pass->site], at) &&
                        (has_sat_down(pass->walk, walker_at(pass, blocker)) ||
                         vec_distance(at, seat) < SIDLING_STEP);
    walker_at(pass, row)->intent = has_moved || is_hemmed_in ? STANDING : ENTERING;
    walkers_force_look(w, w->slots[row]);
}

/* A follower lets its leader by, and one who sits lets by those who want no seat here. Two who face
 * each other first try steering, if they have room. */
static bool lets_by(const neighbours *n, uint32_t slot, vec at) {
    const throng_walk *walk = n->pass->walk;
    const walker *other = walker_at(n->pass, walk->walkers.gait.rows[slot]);
    if (other->leader == n->row || is_seeker(n->pass, walker_at(n->pass, n->row)))
        return other->leader == n->row;
    if (has_sat_down(walk, other))
        return other->site == n->pass->site;
    bool is_in_row =
        site_holds(&walk->sites.items[n->pass->site], n->at) || is_among_seats(walk, other);
    return (is_in_row || walk_is_held_up(walk, n->row)) &&
           walk->walkers.gait.delay[slot] > SQUEEZING_DELAY / 2 &&
           vec_dot(n->way, vec_towards(at, slot_aim(&walk->walkers, slot))) < OPPOSITE &&
           box_holds(box_grown(walk->sites.items[n->pass->site].bounds, NEAR_SEATS), at);
}

static void note_one_ahead(void *context, uint32_t slot, vec at) {
    neighbours *n = context;
    const throng_walk *walk = n->pass->walk;
    uint32_t row = walk->walkers.gait.rows[slot];
    float distance = vec_distance(n->at, at);
    if ((distance < n->nearest || (distance == n->nearest && row < n->found)) &&
        vec_dot(n->way, vec_from(n->at, at)) > distance / 2 && lets_by(n, slot, at) &&
        sees_past_corners(n->pass, n->at, at)) {
        n->found = row;
        n->nearest = distance;
    }
}

typedef struct exchange {
    const walkers *walkers;
    uint32_t slots[2]; /* Of the wider body, and then of the other. */
    vec to[2];
    bool fits;
} exchange;

static void check_room_for_exchange(void *context, uint32_t slot, vec at) {
    exchange *e = context;
    const float *radii = e->walkers->gait.radius;
    for (int i = 0; i < 2 && slot != e->slots[0] && slot != e->slots[1]; i++)
        e->fits &= vec_distance(at, e->to[i]) >= radii[slot] + radii[e->slots[i]];
}

static bool has_room_for(const seat_pass *pass, exchange *e) {
    const walkers *w = e->walkers;
    e->fits = true;
    for (int i = 0; i < 2; i++) {
        uint32_t taken = e->slots[!i];
        e->fits &= vec_distance((vec){w->x[taken], w->y[taken]}, e->to[i]) <= LONGEST_STEP &&
                   terrain_has_room(&pass->walk->terrain, e->to[i],
                                    MIN(w->gait.radius[e->slots[i]], RADIUS_AT_WALLS));
    }
    walkers_visit(w, box_around(e->to[0], PASSING_REACH + WIDEST_PAIR), check_room_for_exchange, e);
    return e->fits;
}

/* The wider of two bodies may not fit where the other stood. Both places then move towards its own,
 * by up to the difference of the radii. Returns false if that does not help. */
static bool make_room_for_exchange(const seat_pass *pass, uint32_t a, uint32_t b) {
    const walkers *w = &pass->walk->walkers;
    float excess = w->gait.radius[a] - w->gait.radius[b];
    if (excess == 0)
        return true;
    exchange e = {w, .slots = {excess > 0 ? a : b, excess > 0 ? b : a}};
    vec wide = slot_position(w, e.slots[0]), narrow = slot_position(w, e.slots[1]);
    for (int halves = 0; halves <= 2; halves++) {
        float shift = fabsf(excess) * (float)halves / 2;
        e.to[0] = vec_along(narrow, vec_towards(narrow, wide), shift);
        e.to[1] = vec_along(wide, vec_towards(narrow, wide), shift);
        if (!has_room_for(pass, &e))
            continue;
        for (int i = 0; i < 2; i++)
            walk_shift(pass->walk, e.slots[!i], e.to[i]);
        return true;
    }
    return false;
}

/* No row has room for two abreast, so one who squeezes past changes places with the other. One who
 * sat then sits down again. */
void squeeze_past(const seat_pass *pass, uint32_t row) {
    const walkers *w = &pass->walk->walkers;
    uint32_t slot = w->slots[row];
    vec at = slot_position(w, slot);
    neighbours n = {pass, row, at, vec_towards(at, slot_aim(w, slot)), THRONG_NONE, PASSING_REACH};
    uint32_t goal = w->rows[row].site; /* Nobody beyond that is in the way. */
    if (goal != THRONG_NONE)
        n.nearest =
            MIN(n.nearest, vec_distance(at, pass->walk->sites.items[goal].middle) + SEAT_WIDTH / 2);
    walkers_visit(w, box_around(at, PASSING_REACH), note_one_ahead, &n);
    if (n.found == THRONG_NONE || !make_room_for_exchange(pass, slot, w->slots[n.found]))
        return;
    uint32_t other = w->slots[n.found];
    walk_swap(pass->walk, slot, other);
    w->gait.delay[other] = SQUEEZING_DELAY / 2;
    w->gait.delay[slot] = 0;
    if (is_seated(pass->walk, walker_at(pass, n.found)))
        walker_at(pass, n.found)->intent = ENTERING;
}

static void note_nearest(void *context, uint32_t slot, vec at) {
    neighbours *n = context;
    const throng_walk *walk = n->pass->walk;
    if (!is_seated(walk, walker_at(n->pass, walk->walkers.gait.rows[slot])))
        n->nearest = MIN(n->nearest, vec_distance(n->at, at));
}

/* Whether the walker is near a seat, and nobody else stands nearer and in the way of it. */
bool is_first_at_seat(const seat_pass *pass, uint32_t row, vec seat) {
    neighbours n = {pass, row, seat, {0, 0}, THRONG_NONE, INFINITY};
    float distance = vec_distance(seat, walk_point(pass->walk, row));
    if (distance >= SEAT_REACH)
        return false;
    walkers_visit(&pass->walk->walkers, box_around(seat, SEAT_WIDTH), note_nearest, &n);
    return n.nearest >= MIN(distance, SEAT_WIDTH);
}
