/* Working out the routes that are stale or new. All memory is found first, so that an update which
 * fails can be tried again. */
#include "walk/walk.h"

/* Legs to work out: towards a hop if `site` is THRONG_NONE, and else towards part of a site. */
typedef struct leg_task {
    uint32_t site, index;
} leg_task;

typedef struct route_update {
    throng_walk *walk;
    bool is_as_base; /* Every door and link is as in the base, whose routes will therefore do. */
    VECTOR(uint32_t) waypoints; /* To be joined. */
    VECTOR(leg_task) tasks;
    size_t leg_count;
    VECTOR(uint32_t) sites; /* Those with tables to work out or repair. */
} route_update;

/* Makes a block the walk's own, with what it held, if that is shared or there is none. */
static bool own_block(throng_walk *walk, void *block_address, const void *shared, size_t count) {
    const uint64_t *old = pointer_at(block_address);
    if (old && old != shared)
        return true;
    uint64_t *block = old ? memory_copy(&walk->memory, old, count, sizeof *old)
                          : memory_allocate(&walk->memory, count, sizeof *old);
    if (block)
        memcpy(block_address, &block, sizeof block);
    return block;
}

static void share_block(throng_walk *walk, uint64_t **block, uint64_t *shared) {
    release_unless_shared(walk, *block, shared);
    *block = shared;
}

static bool prepare_zone(route_update *u, uint32_t index) {
    throng_walk *walk = u->walk;
    const zone *zone = &walk->roadmap.zones.items[index];
    zone_routes *own = &walk->routes.zones[index];
    if (!own->has_stale_legs || u->is_as_base)
        return true;
    bool done = own_block(walk, &own->legs, shared_zone_legs(walk, index), legs_in_zone(zone));
    FOR_RANGE(waypoint, zone->waypoints)
        done = done && VECTOR_PUSH(&walk->memory, &u->waypoints, waypoint);
    FOR_RANGE(exit, zone->exits)
        done = done && VECTOR_PUSH(&walk->memory, &u->tasks, (leg_task){THRONG_NONE, exit});
    u->leg_count += legs_in_zone(zone);
    return done;
}

static bool prepare_points(throng_walk *walk, uint32_t site) {
    site_routes *own = &walk->routes.sites.items[site];
    return own->has_points || find_site_points(own, &walk->memory, &walk->roadmap, &walk->terrain,
                                               &walk->sites.items[site]);
}

static bool prepare_legs(route_update *u, uint32_t site) {
    throng_walk *walk = u->walk;
    site_routes *own = &walk->routes.sites.items[site];
    const leg *shared = shared_site_routes(walk, site)->legs;
    own->has_blank_legs |= !own->legs;
    if (own->has_blank_legs && !own_block(walk, &own->legs, shared, own->leg_count))
        return false;
    for (uint32_t i = 0; i < own->zones.count && !(u->is_as_base && shared); i++) {
        uint32_t zone = own->zones.items[i].zone;
        if (!own->has_blank_legs && !walk->routes.zones[zone].has_stale_legs)
            continue;
        if (!own_block(walk, &own->legs, shared, own->leg_count) ||
            !VECTOR_PUSH(&walk->memory, &u->tasks, (leg_task){site, i}))
            return false;
        u->leg_count += walk->roadmap.zones.items[zone].waypoints.count;
    }
    return true;
}

static bool prepare_tables(route_update *u, uint32_t site) {
    throng_walk *walk = u->walk;
    site_routes *own = &walk->routes.sites.items[site];
    bool has_changes = walk->routes.changed_zones.count > 0;
    for (unsigned habits = 0; habits <= ALL_HABITS; habits++) {
        const route_cost *shared = shared_site_routes(walk, site)->onward[habits];
        bool is_needed = (habits & ~walk->routes.habits) == 0 &&
                         (habits & IGNORES_CROWDS || delays_for(&walk->delays, site));
        own->blank_tables |= (is_needed && !own->onward[habits]) << habits;
        bool is_written = own->blank_tables >> habits & 1 ||
                          (has_changes && own->onward[habits] && !(u->is_as_base && shared));
        if (is_written && !own_block(walk, &own->onward[habits], shared, walk->roadmap.hops.count))
            return false;
    }
    return !(has_changes || own->blank_tables) || VECTOR_PUSH(&walk->memory, &u->sites, site);
}

static bool prepare(route_update *u) {
    throng_walk *walk = u->walk;
    routes *own = &walk->routes;
    while (own->sites.count < walk->sites.count)
        if (!VECTOR_PUSH(&walk->memory, &own->sites, (site_routes){0}))
            return false;
    bool done = true;
    FOR_EACH(link, walk->links)
        done = done && prepare_points(walk, link->from);
    FOR_EACH(zone, own->changed_zones)
        done = done && prepare_zone(u, *zone);
    for (uint32_t site = 0; done && site < walk->sites.count; site++)
        done = !walk->sites.items[site].is_wanted ||
               (prepare_points(walk, site) && prepare_legs(u, site) && prepare_tables(u, site));
    return done && (u->tasks.count + u->sites.count == 0 || routes_reserve_search(walk));
}

bool routes_reserve_search(throng_walk *walk) {
    routes *own = &walk->routes;
    size_t size = own->search_size * walk->team->size;
    return (own->heaps || (own->heaps = memory_allocate(&walk->memory, size, sizeof(leg)))) &&
           (own->positions ||
            (own->positions = memory_zeroed(&walk->memory, 2 * size, sizeof(uint32_t))));
}

static void share_again(throng_walk *walk) {
    for (uint32_t zone = 0; zone < walk->roadmap.zones.count; zone++)
        share_block(walk, &walk->routes.zones[zone].legs, shared_zone_legs(walk, zone));
    for (uint32_t site = 0; site < walk->routes.sites.count; site++) {
        site_routes *own = &walk->routes.sites.items[site];
        const site_routes *shared = shared_site_routes(walk, site);
        if (shared->legs)
            share_block(walk, &own->legs, shared->legs);
        for (unsigned habits = 0; habits <= ALL_HABITS; habits++)
            if (shared->onward[habits])
                share_block(walk, &own->onward[habits], shared->onward[habits]);
    }
}

/* No toll is 0, or two entries of a table could each seem to rest on the other. */
static void find_tolls(throng_walk *walk, uint32_t index) {
    const roadmap *map = &walk->roadmap;
    const hop *hop = &map->hops.items[index];
    uint32_t number = link_of_bottleneck(map, hop->bottleneck);
    const site_link *link = number == THRONG_NONE ? NULL : &walk->links.items[number];
    route_cost toll =
        link ? cost_of_seconds(link->seconds + link->effort) + (link->is_open ? 1 : SHUT)
             : terrain_route_cost(&walk->terrain, waypoint_at(map, hop->from),
                                  waypoint_at(map, hop->to));
    walk->routes.tolls[0][index] = link && link->is_reserved ? NO_ROUTE : toll;
    walk->routes.tolls[AVOIDS_STEPS][index] = link && link->has_steps ? NO_ROUTE : toll;
}

static void join_waypoints(void *context, size_t begin, size_t end, uint32_t worker) {
    (void)worker;
    const route_update *u = context;
    for (size_t i = begin; i < end; i++)
        join_waypoint(u->walk, u->waypoints.items[i]);
}

static void find_legs(void *context, size_t begin, size_t end, uint32_t worker) {
    const route_update *u = context;
    const routes *own = &u->walk->routes;
    for (size_t i = begin; i < end; i++) {
        leg_task task = u->tasks.items[i];
        if (task.site == THRONG_NONE)
            find_legs_to_exit(u->walk, task.index, frontier_for(own, worker));
        else
            find_legs_to_site(u->walk, task.site,
                              own->sites.items[task.site].zones.items[task.index],
                              frontier_for(own, worker));
    }
}

static void repair_tables(void *context, size_t begin, size_t end, uint32_t worker) {
    const route_update *u = context;
    const routes *all = &u->walk->routes;
    for (size_t i = begin; i < end; i++) {
        uint32_t site = u->sites.items[i];
        site_routes *own = &all->sites.items[site];
        for (unsigned habits = 0; habits <= ALL_HABITS; habits++)
            if (own->onward[habits] &&
                own->onward[habits] != shared_site_routes(u->walk, site)->onward[habits])
                repair_table(u->walk, site, habits,
                             own->blank_tables >> habits & 1 ? NULL : &all->changed_zones, worker);
        own->blank_tables = 0;
        own->has_blank_legs = false;
    }
}

static void work_out(route_update *u) {
    throng_walk *walk = u->walk;
    routes *own = &walk->routes;
    if (u->is_as_base)
        share_again(walk);
    own->least_rate = 1;
    FOR_EACH(ground, walk->terrain.grounds)
        own->least_rate = MIN(own->least_rate, ground_rate(ground));
    own->least_rate *= 0.99F; /* So that rounding cannot make a walk cheaper than its bound. */
    FOR_EACH(zone, own->changed_zones)
        FOR_RANGE(exit, walk->roadmap.zones.items[*zone].exits)
            find_tolls(walk, exit);
    parallel_for(walk->team, u->waypoints.count, u->waypoints.count, join_waypoints, u);
    parallel_for(walk->team, u->tasks.count, u->leg_count, find_legs, u);
    parallel_for(walk->team, u->sites.count, u->sites.count * walk->roadmap.hops.count,
                 repair_tables, u);
    FOR_EACH(zone, own->changed_zones)
        own->zones[*zone].has_changed = own->zones[*zone].has_stale_legs = false;
    own->changed_zones.count = 0;
}

bool routes_update(throng_walk *walk) {
    route_update u = {.walk = walk, .is_as_base = shared_routes(walk) && has_floor_of_base(walk)};
    bool done = prepare(&u);
    if (done)
        work_out(&u);
    RELEASE_ALL(&walk->memory, u.waypoints.items, u.tasks.items, u.sites.items);
    return done;
}
