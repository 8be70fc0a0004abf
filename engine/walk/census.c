/* Counting those who head for each bottleneck and corner, finding who might do better by another
 * way, and carrying the published delays into a few sites' tables in each pace. */
#include "walk/zone_routes.h"

enum { PREFETCHED_SLOTS = 16 };

static void add_to(uint32_t *sum, uint32_t amount) {
    __atomic_fetch_add(sum, amount, __ATOMIC_RELAXED);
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
    add_to(&d->counts[exit->bottleneck][(int)band], 1);
    if (!__atomic_load_n(&d->is_counted[exit->bottleneck], __ATOMIC_RELAXED))
        __atomic_store_n(&d->is_counted[exit->bottleneck], true, __ATOMIC_RELAXED);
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
        if (w->gait.leeway[slot] == ASLEEP)
            continue;
        if (slot + PREFETCHED_SLOTS < end)
            __builtin_prefetch(&w->rows[w->gait.rows[slot + PREFETCHED_SLOTS]]);
        uint32_t row = w->gait.rows[slot];
        vec at = {w->x[slot], w->y[slot]};
        if (c->counts)
            count_walker(c->walk, &w->rows[row], at);
        if (c->asked != KEEPS_ROUTE && might_switch(c->walk, row, at, c->asked))
            ask_to_review(c->walk, slot, c->asked);
    }
}

/* The sites whose tables are refreshed in this pace. */
static range sites_to_refresh(const throng_walk *walk) {
    uint32_t first = MIN(walk->delays.totals.refreshed, (uint32_t)walk->routes.sites.count);
    uint32_t end = first;
    for (uint32_t left = walk->delays.totals.sites_a_pace;
         end < walk->routes.sites.count && (left > 0 || !walk_has_site(walk, end)); end++)
        left -= walk_has_site(walk, end);
    return (range){first, end - first};
}

/* A table that minds crowds starts as a copy of the one that does not. */
static bool reserve_tables_of(throng_walk *walk, site_routes *site) {
    for (unsigned habits = 0; habits < IGNORES_CROWDS; habits++) {
        const route_cost *plain = site->onward[habits | IGNORES_CROWDS];
        if (plain && !site->onward[habits] &&
            !(site->onward[habits] =
                  memory_copy(&walk->memory, plain, walk->roadmap.hops.count, sizeof *plain)))
            return false;
    }
    return true;
}

typedef struct refresh {
    const throng_walk *walk;
    uint32_t first;
} refresh;

static void refresh_tables(void *context, size_t begin, size_t end, uint32_t worker) {
    const refresh *r = context;
    for (uint32_t site = r->first + (uint32_t)begin; site < r->first + end; site++)
        for (unsigned habits = 0; habits < IGNORES_CROWDS; habits++)
            if (r->walk->routes.sites.items[site].onward[habits])
                repair_table(r->walk, site, habits, &r->walk->delays.changed_zones, worker);
}

bool walk_reserve_tables(throng_walk *walk) {
    range sites = sites_to_refresh(walk);
    FOR_SLICE(site, walk->routes.sites.items, sites)
        if (!reserve_tables_of(walk, site) || !routes_reserve_search(walk))
            return false;
    return true;
}

static void refresh_some_tables(throng_walk *walk) {
    range sites = sites_to_refresh(walk);
    uint32_t end = sites.first + sites.count;
    walk->delays.totals.refreshed = end < walk->routes.sites.count ? end : UINT32_MAX;
    if (sites.count > 0)
        parallel_for(walk->team, sites.count, sites.count * walk->roadmap.hops.count,
                     refresh_tables, &(refresh){walk, sites.first});
}

void walk_mind_crowds(throng_walk *walk) {
    refresh_some_tables(walk);
    delays *d = &walk->delays;
    /* Newcomers have routes only once they have looked, in their first pace. */
    census c = {walk, .counts = walk->paces % paces_a_census(walk) == 1};
    if (d->totals.must_review)
        c.asked = MUST_REVIEW;
    else if (c.counts && (d->newer.has_any || d->older.has_any))
        c.asked = MAY_REVIEW;
    d->totals.must_review = false;
    size_t awake = walk->walkers.count - walk->walkers.parked;
    if (c.counts || c.asked != KEEPS_ROUTE)
        parallel_for(walk->team, awake, awake, visit_walkers, &c);
    if (c.counts && (walk->walkers.count > 0 || !d->is_quiet))
        delays_measure(walk);
}
