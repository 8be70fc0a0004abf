/* Counting those who head for each bottleneck and corner, and finding who might do better by
 * another way. */
#include "walk/links/lift_loads.h"
#include "walk/routes/bends.h"

enum { PREFETCHED_SLOTS = 16 };

static void add_to(uint32_t *sum, uint32_t amount) {
    __atomic_fetch_add(sum, amount, __ATOMIC_RELAXED);
}

/* What one walker adds to the flow that a corner must carry, in people a second. Over a steady
 * stream, these add up to its flow. */
static float demand_from(float metres) {
    const float speed = 1.34F, horizon = 10;
    return speed * horizon / ((metres + horizon) * (metres + horizon));
}

static void count_side(const throng_walk *walk, const walker *own, uint32_t bottleneck, vec at) {
    portal_view p = view_portal(&walk->roadmap, bottleneck, at);
    bool has_place = own->margin > 0 && own->waypoint == walk->roadmap.hops.items[own->hop].from;
    approach_side side = has_place ? own->approach : side_of_approach(&p);
    if (p.width <= NARROW_PORTAL || side >= FROM_FRONT)
        return;
    add_to(&walk->delays.counts[bottleneck].sides[side], 1);
    add_to(&walk->delays.counts[bottleneck].decimetres, (uint32_t)(10 * p.depth));
}

/* A follower that is beside its leader has no route of its own. */
static void count_walker(const throng_walk *walk, const walker *own, vec at) {
    const roadmap *map = &walk->roadmap;
    const delays *d = &walk->delays;
    if (own->leader != THRONG_NONE && own->waypoint == THRONG_NONE &&
        walk_is_on_level(walk, own->leader))
        own = &walk->walkers.rows[own->leader];
    if (!is_on_route(own) || own->intent == LINING_UP)
        return;
    const waypoint *corner = &map->waypoints.items[own->waypoint];
    if (!own->is_on_last_leg && vec_dot(corner->outward, corner->outward) > 0)
        add_to(&d->demands[own->waypoint],
               (uint32_t)(demand_from(vec_distance(at, corner->at)) * DEMANDS_A_PERSON));
    if (own->hop == THRONG_NONE)
        return;
    const hop *exit = &map->hops.items[own->hop];
    float band = band_at(vec_distance(at, waypoint_at(map, exit->from)));
    if (band >= BANDS)
        return;
    /* At a lift, those who could take stairs count one who cannot as ahead of them. */
    if (own->habits & AVOIDS_STEPS && is_open_lift(walk, exit->bottleneck))
        band = 0;
    add_to(&d->counts[exit->bottleneck].bands[(int)band], 1);
    if (link_of_bottleneck(map, exit->bottleneck) == THRONG_NONE)
        count_side(walk, own, exit->bottleneck, at);
    if (!__atomic_load_n(&d->is_counted[exit->bottleneck], __ATOMIC_RELAXED))
        __atomic_store_n(&d->is_counted[exit->bottleneck], true, __ATOMIC_RELAXED);
}

static void update_skirting(const throng_walk *walk, uint32_t slot) {
    walker *own = &walk->walkers.rows[walk->walkers.gait.rows[slot]];
    skirting side = choose_skirting(walk, slot);
    if (side == own->skirting)
        return;
    own->skirting = side & 3;
    walkers_force_look(&walk->walkers, slot);
}

typedef struct census {
    throng_walk *walk;
    bool counts;
    review asked;
} census;

static void visit_walkers(void *context, size_t begin, size_t end, uint32_t worker) {
    (void)worker;
    const census *c = context;
    const walkers *w = &c->walk->walkers;
    end += w->parked;
    for (uint32_t slot = (uint32_t)(w->parked + begin); slot < end; slot++) {
        if (!is_awake(w, slot))
            continue;
        if (slot + PREFETCHED_SLOTS < end)
            prefetch_walker(w, slot + PREFETCHED_SLOTS);
        if (c->counts) {
            count_walker(c->walk, &w->rows[w->gait.rows[slot]], slot_position(w, slot));
            update_skirting(c->walk, slot);
        }
        if (c->asked != KEEPS_ROUTE && might_switch(c->walk, slot, c->asked))
            ask_to_review(c->walk, slot, c->asked);
    }
}

void walk_take_census(throng_walk *walk) {
    delays *d = &walk->delays;
    /* The first census follows the first pace, in which the starting crowd finds its routes. */
    census c = {walk, .counts = walk->paces % paces_a_census(walk) == 1};
    if (d->totals.must_review)
        c.asked = MUST_REVIEW;
    else if (c.counts && (d->newer.has_any || d->older.has_any))
        c.asked = MAY_REVIEW;
    d->totals.must_review = false;
    size_t awake = walk->walkers.count - walk->walkers.parked;
    if (c.counts && awake > 0)
        density_count(&d->density, &walk->walkers, walk->team);
    if (c.counts || c.asked != KEEPS_ROUTE)
        parallel_for(walk->team, awake, awake, visit_walkers, &c);
    if (c.counts && (walk->walkers.count > 0 || !d->is_quiet))
        delays_measure(walk);
}
