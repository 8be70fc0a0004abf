/* Two who are stuck face to face turn sideways and change places, where neither can back out. That
 * is so before a landing, since those who have come off a link have nowhere to back into. It is
 * also so in a passage just two bodies wide, where they wedge each other against the walls. */
#include "walk/links/squeezing.h"

#include "walk/links/connectors.h"

#define SQUEEZING_RANGE 24.0F
#define SQUEEZING_SECONDS 0.5F
#define WEDGED_SECONDS 2.0F
#define SNUG 0.2F      /* How far a passage that wedges may be from two bodies wide, as a share. */
#define HELD_FAST 0.8F /* The share of their speed that both are losing. */
#define ARMS_LENGTH 0.25F /* The most that lies between their bodies. */
#define LEAST_SHIFT 0.02F
#define AHEAD 0.3F            /* The cosine of the angle within which each has the other. */
#define AFTER_SQUEEZING 0.75F /* Their delay then, so that neither does it again at once. */

enum { RINGS = 4, SPOKES = 8 };

typedef struct pairing {
    const throng_walk *walk;
    vec landing;
    bool must_be_wedged;
    uint32_t slot;          /* The walker in hand, who heads away from the landing. */
    uint32_t leaver, comer; /* The slots of the pair with the least rows so far. */
} pairing;

typedef struct fit_check {
    const walkers *walkers;
    vec at;
    float radius;
    uint32_t place, own_slot;
    bool fits;
} fit_check;

static void check_fit(void *context, uint32_t slot, vec at) {
    fit_check *c = context;
    c->fits &= slot == c->own_slot || slot == c->place ||
               vec_distance(at, c->at) >= c->radius + c->walkers->gait.radius[slot];
}

/* The walkers in the two slots are taken to have gone. */
static bool fits_at(const throng_walk *walk, vec at, float radius, uint32_t place,
                    uint32_t own_slot) {
    fit_check check = {&walk->walkers, at, radius, place, own_slot, true};
    walkers_visit(&walk->walkers, box_around(at, WIDEST_PAIR), check_fit, &check);
    return check.fits && terrain_has_room(&walk->terrain, at, MIN(radius, RADIUS_AT_WALLS));
}

/* Points round a place, further off the more that a body exceeds the one there. */
static vec point_near(vec place, vec way, float excess, int index) {
    int ring = 1 + index / SPOKES;
    for (int i = 0; i < index % SPOKES; i++)
        way = vec_scale(vec_add(way, vec_left(way)), sqrtf(0.5F));
    return vec_along(place, way, (excess + LEAST_SHIFT) * (float)ring / 2);
}

bool find_room_in_place_of(const throng_walk *walk, float radius, uint32_t place, vec *at) {
    const walkers *w = &walk->walkers;
    float excess = radius - w->gait.radius[place];
    *at = slot_position(w, place);
    for (int i = 0; excess > 0 && !fits_at(walk, *at, radius, place, THRONG_NONE); i++) {
        if (i == RINGS * SPOKES)
            return false;
        *at = point_near(slot_position(w, place), (vec){1, 0}, excess, i);
    }
    return true;
}

static bool is_within_step(const walkers *w, uint32_t slot, vec at) {
    return vec_distance(at, (vec){w->x[slot], w->y[slot]}) < LONGEST_STEP;
}

/* Where two stand once they have changed places. */
typedef struct exchange {
    uint32_t larger, smaller; /* Their slots. */
    vec larger_at, smaller_at;
} exchange;

/* The smaller goes to the far side of the larger's place, clear of others. The larger looks for
 * room round the smaller's place, and no slot may get further than a step from where it was sorted.
 */
static bool plan_exchange(const throng_walk *walk, uint32_t a, uint32_t b, exchange *plan) {
    const walkers *w = &walk->walkers;
    if (w->gait.radius[a] < w->gait.radius[b])
        SWAP(a, b);
    vec from = slot_position(w, a), to = slot_position(w, b), way = vec_towards(to, from);
    float radius = w->gait.radius[a], excess = radius - w->gait.radius[b];
    *plan = (exchange){a, b, to, vec_along(from, way, excess)};
    if (excess == 0)
        return true;
    /* A large body may be nearer to a wall than its radius, so its place can reach into one. */
    if (!is_within_step(w, a, plan->smaller_at) ||
        !terrain_has_room(&walk->terrain, plan->smaller_at,
                          MIN(w->gait.radius[b], RADIUS_AT_WALLS)))
        return false;
    for (int i = 0; i < RINGS * SPOKES; i++) {
        vec at = plan->larger_at = point_near(to, way, excess, i);
        if (vec_distance(at, plan->smaller_at) >= radius + w->gait.radius[b] &&
            is_within_step(w, b, at) && fits_at(walk, at, radius, a, b))
            return true;
    }
    return false;
}

static bool is_stuck(const walkers *w, uint32_t slot) {
    if (!(w->gait.delay[slot] > HELD_FAST) || slot < w->parked || slot >= w->sorted ||
        !is_awake(w, slot))
        return false;
    const walker *own = &w->rows[w->gait.rows[slot]];
    return own->leader != THRONG_NONE || own->intent == GOING || own->intent == ENTERING;
}

static vec way_of(const walkers *w, uint32_t slot) {
    return vec_towards(slot_position(w, slot), slot_aim(w, slot));
}

/* A follower aims at its leader, whichever way the group goes. */
static uint32_t site_of_group(const walkers *w, uint32_t slot) {
    const walker *own = &w->rows[w->gait.rows[slot]];
    return own->leader < w->row_capacity ? w->rows[own->leader].site : own->site;
}

static uint64_t rank_of(const walkers *w, uint32_t leaver, uint32_t comer) {
    return leaver == THRONG_NONE ? UINT64_MAX
                                 : (uint64_t)w->gait.rows[leaver] << 32 | w->gait.rows[comer];
}

/* Both may be nearer to a wall than a route could pass. One that lay between them would be a body's
 * radius from each, and so near to the middle. */
static bool is_open_between(const terrain *terrain, vec a, vec b, float radius) {
    vec middle = vec_scale(vec_add(a, b), 0.5F);
    const ground *ground = terrain_ground_at(terrain, middle);
    float room = vec_distance(a, middle) - 0.9F * MIN(radius, RADIUS_AT_WALLS);
    return terrain_has_room(terrain, middle, MAX(room, 0)) &&
           (!ground || (ground->state.way.x == 0 && ground->state.way.y == 0));
}

static bool are_wedged(const terrain *terrain, vec a, vec b, float radii) {
    vec middle = vec_scale(vec_add(a, b), 0.5F);
    return terrain_has_room(terrain, middle, radii * (1 - SNUG)) &&
           !terrain_has_room(terrain, middle, radii * (1 + SNUG));
}

static void consider_comer(void *context, uint32_t slot, vec at) {
    pairing *p = context;
    const walkers *w = &p->walk->walkers;
    vec from = slot_position(w, p->slot), across = vec_towards(from, at);
    float radius = w->gait.radius[slot], own_radius = w->gait.radius[p->slot];
    if (!is_stuck(w, slot) || vec_distance(from, at) > radius + own_radius + ARMS_LENGTH ||
        vec_dot(way_of(w, p->slot), across) < AHEAD || vec_dot(way_of(w, slot), across) > -AHEAD ||
        site_of_group(w, slot) == site_of_group(w, p->slot) ||
        rank_of(w, p->slot, slot) >= rank_of(w, p->leaver, p->comer) ||
        (p->must_be_wedged && !are_wedged(&p->walk->terrain, from, at, radius + own_radius)) ||
        !is_open_between(&p->walk->terrain, from, at, MIN(radius, own_radius)) ||
        !plan_exchange(p->walk, slot, p->slot, &(exchange){0}))
        return;
    p->leaver = p->slot;
    p->comer = slot;
}

static void consider_leaver(void *context, uint32_t slot, vec at) {
    pairing *p = context;
    const walkers *w = &p->walk->walkers;
    if (!is_stuck(w, slot) || vec_dot(way_of(w, slot), vec_from(p->landing, at)) <= 0)
        return;
    p->slot = slot;
    walkers_visit(w, box_around(at, WIDEST_PAIR + ARMS_LENGTH), consider_comer, p);
}

/* The slots stay much where they are, and so keep their order. */
static void exchange_slots(throng_walk *walk, const exchange *plan) {
    uint32_t a = plan->larger, b = plan->smaller;
    walk_shift(walk, a, plan->smaller_at);
    walk_shift(walk, b, plan->larger_at);
    walk_swap(walk, a, b);
    walk->walkers.gait.delay[a] = walk->walkers.gait.delay[b] = AFTER_SQUEEZING;
}

static bool exchange_pair(throng_walk *walk, const pairing *p) {
    exchange plan;
    if (p->leaver == THRONG_NONE || !plan_exchange(walk, p->comer, p->leaver, &plan))
        return false;
    exchange_slots(walk, &plan);
    return true;
}

static bool is_due(const throng_walk *walk, float every) {
    return walk->paces % (uint64_t)(every / walk->pace_seconds + 0.5F) == 0;
}

static bool squeeze_one_pair(throng_walk *walk, const landing *end) {
    pairing p = {walk, end->mouth, .leaver = THRONG_NONE};
    walkers_visit(&walk->walkers,
                  box_overlap(box_around(end->mouth, SQUEEZING_RANGE),
                              terrain_level_bounds(&walk->terrain, end->level)),
                  consider_leaver, &p);
    return exchange_pair(walk, &p);
}

void squeeze_at_landings(throng_walk *walk) {
    enum { MOST_PAIRS = 8 };
    if (!is_due(walk, SQUEEZING_SECONDS))
        return;
    FOR_EACH(c, walk->connectors.all) {
        uint64_t used = 0; /* The landings at which people get off. */
        FOR_ARRAY(link, walk->links.items + c->first_link, c->link_count)
            used |= link->boarded > 0 ? bit_mask(link->end) : 0;
        FOR_BITS(end, 0, used) {
            const landing *own = landing_of(walk, c, (uint32_t)end);
            for (int pairs = 0; pairs < MOST_PAIRS && squeeze_one_pair(walk, own); pairs++)
                continue;
        }
    }
}

void squeeze_in_passages(throng_walk *walk) {
    const walkers *w = &walk->walkers;
    if (!is_due(walk, WEDGED_SECONDS))
        return;
    for (uint32_t slot = (uint32_t)w->parked; slot < w->sorted; slot++) {
        vec at = slot_position(w, slot);
        /* The walls come before the walker's row, which is far off in memory. */
        if (!(w->gait.delay[slot] > HELD_FAST) || !is_awake(w, slot) ||
            terrain_has_room(&walk->terrain, at, 2 * w->gait.radius[slot]) || !is_stuck(w, slot))
            continue;
        pairing p = {walk, .must_be_wedged = true, .slot = slot, .leaver = THRONG_NONE};
        walkers_visit(w, box_around(at, WIDEST_PAIR + ARMS_LENGTH), consider_comer, &p);
        exchange_pair(walk, &p);
    }
}
