/* Who owns each block of the routes, and which of them a change makes stale. */
#include "walk/walk.h"

/* Nothing that a zone's routes touch lies further than this outside its waypoints. */
#define ZONE_MARGIN 1.5F

static const site_routes no_site_routes;

const routes *shared_routes(const throng_walk *walk) {
    return walk->base && walk->roadmap.entrances == walk->base->roadmap.entrances
               ? &walk->base->routes
               : NULL;
}

leg *shared_zone_legs(const throng_walk *walk, uint32_t zone) {
    return shared_routes(walk) ? shared_routes(walk)->zones[zone].legs : NULL;
}

const site_routes *shared_site_routes(const throng_walk *walk, uint32_t site) {
    const routes *shared = shared_routes(walk);
    return shared && site < shared->sites.count && walk_has_site(walk, site) &&
                   !walk->sites.items[site].is_own
               ? &shared->sites.items[site]
               : &no_site_routes;
}

void release_unless_shared(throng_walk *walk, void *block, const void *shared) {
    if (block != shared)
        memory_release(&walk->memory, block);
}

void routes_release_site(throng_walk *walk, uint32_t site) {
    if (site >= walk->routes.sites.count)
        return;
    site_routes *own = &walk->routes.sites.items[site];
    const site_routes *shared = shared_site_routes(walk, site);
    release_unless_shared(walk, own->points.items, shared->points.items);
    release_unless_shared(walk, own->zones.items, shared->zones.items);
    release_unless_shared(walk, own->legs, shared->legs);
    for (unsigned habits = 0; habits <= ALL_HABITS; habits++)
        release_unless_shared(walk, own->onward[habits], shared->onward[habits]);
    *own = no_site_routes;
}

void routes_release(throng_walk *walk) {
    routes *own = &walk->routes;
    for (uint32_t site = 0; site < own->sites.count; site++)
        routes_release_site(walk, site);
    for (uint32_t zone = 0; own->zones && zone < walk->roadmap.zones.count; zone++)
        release_unless_shared(walk, own->zones[zone].legs, shared_zone_legs(walk, zone));
    RELEASE_ALL(&walk->memory, own->zones, own->sites.items, own->tolls[0], own->tolls[1],
                own->changed_zones.items, own->heaps, own->positions);
    *own = (routes){0};
}

static void list_as_changed(throng_walk *walk, uint32_t zone) {
    routes *own = &walk->routes;
    if (!own->zones[zone].has_changed)
        own->changed_zones.items[own->changed_zones.count++] = zone;
    own->zones[zone].has_changed = walk->are_routes_stale = true;
}

typedef struct alerting {
    throng_walk *walk;
    uint32_t zone;
} alerting;

static void alert_walker(void *context, uint32_t slot, vec at) {
    (void)at;
    const alerting *a = context;
    const walker *walker = &a->walk->walkers.rows[a->walk->walkers.gait.rows[slot]];
    if (is_on_route(walker) && zone_of(&a->walk->roadmap, walker->waypoint) == a->zone)
        ask_to_review(a->walk, slot, MUST_REVIEW);
}

/* Walkers are told at once, so that a snapshot need not hold what has changed. */
static void note_change(throng_walk *walk, uint32_t zone) {
    if (!walk->routes.zones[zone].has_changed)
        walkers_visit(&walk->walkers,
                      box_grown(walk->roadmap.zones.items[zone].bounds, ZONE_MARGIN), alert_walker,
                      &(alerting){walk, zone});
    list_as_changed(walk, zone);
    walk->delays.totals.must_review = true;
}

void routes_note_ground(throng_walk *walk, uint32_t ground) {
    const roadmap *map = &walk->roadmap;
    box bounds = walk->terrain.grounds.items[ground].region.bounds;
    FOR_EDGES_IN_BOX(spot, &map->grid, box_grown(bounds, 2 / map->grid.cells_per_metre)) {
        uint32_t zone = zone_of(map, spot->tag);
        box both = box_overlap(box_grown(map->zones.items[zone].bounds, ZONE_MARGIN), bounds);
        if (both.low.x > both.high.x || both.low.y > both.high.y)
            continue;
        note_change(walk, zone);
        walk->routes.zones[zone].has_stale_legs = true;
    }
}

void routes_note_link(throng_walk *walk, uint32_t link) {
    const roadmap *map = &walk->roadmap;
    FOR_EACH(hop, map->hops)
        if (link_of_bottleneck(map, hop->bottleneck) == link)
            note_change(walk, zone_of(map, hop->from));
}

static bool allocate_routes(throng_walk *walk) {
    const roadmap *map = &walk->roadmap;
    routes *own = &walk->routes;
    memory *memory = &walk->memory;
    own->search_size = MAX(map->hops.count, map->largest_zone);
    own->zones = memory_zeroed(memory, map->zones.count, sizeof *own->zones);
    FOR_ARRAY(tolls, own->tolls, LENGTH(own->tolls))
        *tolls = memory_allocate(memory, map->hops.count, sizeof **tolls);
    return own->zones && own->tolls[0] && own->tolls[1] &&
           VECTOR_RESERVE(memory, &own->changed_zones, map->zones.count) &&
           VECTOR_RESERVE(memory, &own->sites, walk->sites.count);
}

static void share_routes(throng_walk *walk, const routes *shared) {
    routes *own = &walk->routes;
    for (size_t zone = 0; zone < walk->roadmap.zones.count; zone++)
        own->zones[zone].legs = shared->zones[zone].legs;
    for (; own->sites.count < walk->sites.count; own->sites.count++)
        own->sites.items[own->sites.count] = *shared_site_routes(walk, (uint32_t)own->sites.count);
    for (size_t i = 0; i < LENGTH(own->tolls); i++)
        memcpy(own->tolls[i], shared->tolls[i], walk->roadmap.hops.count * sizeof(route_cost));
    for (uint32_t ground = 0; ground < walk->terrain.grounds.count; ground++)
        if (!has_ground_of_base(walk, ground))
            routes_note_ground(walk, ground);
    for (uint32_t link = 0; link < walk->links.count; link++)
        if (!has_link_of_base(walk, link))
            routes_note_link(walk, link);
}

bool routes_init(throng_walk *walk) {
    if (!allocate_routes(walk))
        return false;
    walk->routes.habits = IGNORES_CROWDS;
    FOR_EACH(link, walk->links)
        walk->routes.habits |= link->has_steps || link->is_reserved ? AVOIDS_STEPS : 0;
    walk->are_routes_stale = true;
    if (shared_routes(walk)) {
        share_routes(walk, shared_routes(walk));
        return true;
    }
    for (uint32_t zone = 0; zone < walk->roadmap.zones.count; zone++) {
        list_as_changed(walk, zone);
        walk->routes.zones[zone].has_stale_legs = true;
    }
    return true;
}
