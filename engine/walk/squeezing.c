/* Counterflow before a landing. In a passage with two open ends, one side of a jam gives way. Those
 * who have come off a link have nowhere to back into, so there two who are stuck face to face turn
 * sideways and change places. */
#include "walk/squeezing.h"

#include "walk/connectors.h"

#define SQUEEZING_RANGE 15.0F
#define SQUEEZING_SECONDS 0.5F
#define HELD_FAST 0.8F        /* The share of their speed that both are losing. */
#define ARMS_LENGTH 0.25F     /* The most that lies between their bodies. */
#define AHEAD 0.3F            /* The cosine of the angle within which each has the other. */
#define AFTER_SQUEEZING 0.75F /* Their delay then, so that neither does it again at once. */

typedef struct pairing {
    const throng_walk *walk;
    vec landing;
    uint32_t slot;          /* The walker in hand, who heads away from the landing. */
    uint32_t leaver, comer; /* The slots of the pair with the least rows so far. */
} pairing;

typedef struct fit_check {
    const walkers *walkers;
    float radius;
    uint32_t place, own_slot;
    bool fits;
} fit_check;

static void check_fit(void *context, uint32_t slot, vec at) {
    fit_check *c = context;
    const walkers *w = c->walkers;
    c->fits &= slot == c->own_slot || slot == c->place ||
               vec_distance(at, slot_position(w, c->place)) >= c->radius + w->gait.radius[slot];
}

bool fits_in_place_of(const throng_walk *walk, float radius, uint32_t place, uint32_t own_slot) {
    const walkers *w = &walk->walkers;
    if (radius <= w->gait.radius[place])
        return true;
    fit_check check = {w, radius, place, own_slot, true};
    vec at = slot_position(w, place);
    walkers_visit(w, box_around(at, WIDEST_PAIR), check_fit, &check);
    return check.fits && terrain_has_room(&walk->terrain, at, MIN(radius, RADIUS_AT_WALLS));
}

static bool is_stuck(const walkers *w, uint32_t slot) {
    if (!(w->gait.delay[slot] > HELD_FAST) || slot < w->parked || !is_awake(w, slot))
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

static void consider_comer(void *context, uint32_t slot, vec at) {
    pairing *p = context;
    const walkers *w = &p->walk->walkers;
    vec from = slot_position(w, p->slot), across = vec_towards(from, at);
    float radius = w->gait.radius[slot], own_radius = w->gait.radius[p->slot];
    if (!is_stuck(w, slot) || vec_distance(from, at) > radius + own_radius + ARMS_LENGTH ||
        vec_dot(way_of(w, p->slot), across) < AHEAD || vec_dot(way_of(w, slot), across) > -AHEAD ||
        site_of_group(w, slot) == site_of_group(w, p->slot) ||
        rank_of(w, p->slot, slot) >= rank_of(w, p->leaver, p->comer) ||
        !is_open_between(&p->walk->terrain, from, at, MIN(radius, own_radius)) ||
        !fits_in_place_of(p->walk, radius, p->slot, slot) ||
        !fits_in_place_of(p->walk, own_radius, slot, p->slot))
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

/* The slots keep their positions, and so their order. */
static void exchange_slots(walkers *w, uint32_t a, uint32_t b) {
    const gait_columns *gait = &w->gait;
    SWAP(w->slots[gait->rows[a]], w->slots[gait->rows[b]]);
    SWAP(gait->rows[a], gait->rows[b]);
    SWAP(gait->radius[a], gait->radius[b]);
    SWAP(gait->speed[a], gait->speed[b]);
    SWAP(gait->aim_x[a], gait->aim_x[b]);
    SWAP(gait->aim_y[a], gait->aim_y[b]);
    gait->delay[a] = gait->delay[b] = AFTER_SQUEEZING;
    walkers_force_look(w, a);
    walkers_force_look(w, b);
}

static bool squeeze_one_pair(throng_walk *walk, vec landing) {
    pairing p = {walk, landing, .leaver = THRONG_NONE};
    walkers_visit(&walk->walkers, box_around(landing, SQUEEZING_RANGE), consider_leaver, &p);
    if (p.leaver != THRONG_NONE)
        exchange_slots(&walk->walkers, p.leaver, p.comer);
    return p.leaver != THRONG_NONE;
}

void squeeze_at_landings(throng_walk *walk) {
    enum { MOST_PAIRS = 8 };
    if (walk->paces % (uint64_t)(SQUEEZING_SECONDS / walk->pace_seconds + 0.5F) != 0)
        return;
    FOR_EACH(c, walk->connectors.all) {
        uint64_t used = 0; /* The landings at which people get off. */
        FOR_ARRAY(link, walk->links.items + c->first_link, c->link_count)
            used |= link->boarded > 0 ? bit_mask(link->end) : 0;
        FOR_BITS(end, 0, used) {
            vec mouth = landing_of(walk, c, (uint32_t)end)->mouth;
            for (int pairs = 0; pairs < MOST_PAIRS && squeeze_one_pair(walk, mouth); pairs++)
                continue;
        }
    }
}
