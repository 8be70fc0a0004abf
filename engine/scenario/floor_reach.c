/* Refuses a floor on which someone would stand for ever. The walk has every named door open. */
#include "scenario/scenario.h"
#include "walk/walk.h"

#define ADVICE "look for a wall, missing stairs or a gap of under 0.5 m between them"

/* A point to stand on, and its nearest waypoint or THRONG_NONE. */
typedef struct sample {
    vec at;
    uint32_t waypoint;
} sample;

typedef struct reach_check {
    const throng_scenario *scenario;
    const throng_walk *walk;
    const source_location *site_locations;
    memory memory;
    VECTOR(sample) samples; /* Points of the start in hand, with its middle first. */
    bool *is_reached;       /* For each area's site: the start in hand reaches it. */
    bool *is_visited;       /* For each area's site: some entry reaches it. */
    throng_error *error;
} reach_check;

static bool add_sample(reach_check *c, vec at) {
    uint32_t nearest = roadmap_nearest(&c->walk->roadmap, &c->walk->terrain, at, terrain_is_open);
    return VECTOR_PUSH(&c->memory, &c->samples, (sample){at, nearest});
}

/* Takes a point in each part of a site that walls cut off from the rest. */
static bool take_samples(reach_check *c, const site *site) {
    const roadmap *roadmap = &c->walk->roadmap;
    const terrain *terrain = &c->walk->terrain;
    c->samples.count = 0;
    bool done = add_sample(c, site->middle);
    FOR_EDGES_IN_BOX(spot, &roadmap->grid, site->bounds)
    done = done && (!site_holds(site, spot->a) ||
                    VECTOR_PUSH(&c->memory, &c->samples, (sample){spot->a, spot->tag}));
    /* A gap may be too narrow for a waypoint, and still hold a body. */
    float radius = MIN((float)c->scenario->floor.least_radius, RADIUS_AT_WALLS);
    FOR_EDGES_IN_BOX(wall, &terrain->index.walls, site->bounds) {
        vec at = vec_along(vec_scale(vec_add(wall->a, wall->b), 0.5F),
                           vec_left(vec_towards(wall->a, wall->b)), 1.02F * radius);
        edge_run own_cell = edge_grid_at(&terrain->index.walls, at);
        if (wall >= own_cell.begin && wall < own_cell.end && site_holds(site, at) &&
            terrain_has_room(terrain, at, radius))
            done = done && add_sample(c, at);
    }
    return done;
}

/* This test is quick, but may miss a way that walk_can_reach finds. */
static bool has_route(const throng_walk *walk, sample from, uint32_t site) {
    return from.waypoint != THRONG_NONE && walk_waypoint_reaches(walk, from.waypoint, site, 0);
}

static bool is_reached_from_any(const reach_check *c, uint32_t site) {
    FOR_EACH(sample, c->samples)
        if (has_route(c->walk, *sample, site))
            return true;
    return walk_can_reach(c->walk, c->samples.items->at, site);
}

/* The site of the nth area of an action; THRONG_NONE if that is nowhere. */
static uint32_t site_of(const reach_check *c, range areas, uint32_t n) {
    return c->scenario->floor.area_sites[c->scenario->venue.area_lists[areas.first + n]];
}

static bool reaches_one(const reach_check *c, sample from, range areas) {
    for (uint32_t n = 0; n < areas.count; n++)
        if (site_of(c, areas, n) == THRONG_NONE || has_route(c->walk, from, site_of(c, areas, n)))
            return true;
    for (uint32_t n = 0; n < areas.count; n++)
        if (walk_can_reach(c->walk, from.at, site_of(c, areas, n)))
            return true;
    return false;
}

static throng_status refuse_pocket(const reach_check *c, uint32_t start, sample from,
                                   uint32_t site) {
    const floor_plan *plan = &c->scenario->floor;
    const char *name = plan->sites.items[start].name;
    bool is_entry = start < plan->first_gate + MAX(c->scenario->entry_count, 1);
    throng_position at = terrain_position(&c->walk->terrain, from.at);
    return REFUSE_AT(c->error, c->site_locations[start],
                     "part of the %s%s%s%s, at (%.2f %.2f), is cut off from the area '%s', which "
                     "the rest can reach; open a way of 0.5 m or more, or leave that part out of "
                     "its shape%s",
                     is_entry ? (name ? "entry" : "floor") : "landing", name ? " '" : "",
                     name ? name : "", name ? "'" : "", at.x, at.y, plan->sites.items[site].name,
                     is_entry && name ? ", as 'reachable: true' does" : "");
}

/* If part of a site can reach an area of an action, all of it must reach one. */
static throng_status check_action(const reach_check *c, uint32_t start, range areas) {
    uint32_t n = 0;
    while (n < areas.count &&
           (site_of(c, areas, n) == THRONG_NONE || !c->is_reached[site_of(c, areas, n)]))
        n++;
    for (size_t i = 0; n < areas.count && i < c->samples.count; i++)
        if (!reaches_one(c, c->samples.items[i], areas) &&
            !walk_is_in_pocket(c->walk, start, c->samples.items[i].at))
            return refuse_pocket(c, start, c->samples.items[i], site_of(c, areas, n));
    return THRONG_OK;
}

/* A start is a site by which agents come on to a level. */
static throng_status check_start(reach_check *c, uint32_t start) {
    const floor_plan *plan = &c->scenario->floor;
    TRY_MEMORY(c->error, take_samples(c, &c->walk->sites.items[start]));
    for (uint32_t site = 0; site < plan->first_gate; site++)
        c->is_reached[site] = is_reached_from_any(c, site);
    for (uint32_t action = 0; action < c->scenario->domain.action_count; action++)
        TRY(check_action(c, start, c->scenario->venue.areas_of[action]));
    return THRONG_OK;
}

static bool is_end_of_link(const throng_walk *walk, const landing *landing) {
    const connector *own = &walk->connectors.all.items[landing->connector];
    FOR_ARRAY(link, walk->links.items + own->first_link, own->link_count)
        if (link->to == landing->site)
            return true;
    return false;
}

static throng_status check_sites(reach_check *c) {
    const floor_plan *plan = &c->scenario->floor;
    uint32_t entries = c->scenario->entry_count, stranded = THRONG_NONE;
    for (uint32_t gate = plan->first_gate; gate < plan->first_gate + MAX(entries, 1); gate++) {
        TRY(check_start(c, gate));
        bool reaches_any = false;
        for (uint32_t site = 0; site < plan->first_gate; site++) {
            reaches_any |= c->is_reached[site];
            c->is_visited[site] |= c->is_reached[site];
        }
        stranded = reaches_any || entries == 0 ? stranded : MIN(stranded, gate);
    }
    for (uint32_t site = 0; site < plan->first_gate && entries > 0; site++)
        if (!c->is_visited[site])
            return REFUSE_AT(c->error, c->site_locations[site],
                             "nobody can walk to the area '%s' from any entry; " ADVICE,
                             plan->sites.items[site].name);
    if (stranded != THRONG_NONE)
        return REFUSE_AT(c->error, c->site_locations[stranded],
                         "nobody can walk from the entry '%s' to any area; " ADVICE,
                         plan->sites.items[stranded].name);
    FOR_EACH(landing, c->walk->connectors.landings)
        if (is_end_of_link(c->walk, landing))
            TRY(check_start(c, landing->site));
    return THRONG_OK;
}

throng_status check_reach(const throng_scenario *scenario, const source_location *site_locations,
                          throng_error *error) {
    uint32_t areas = scenario->floor.first_gate;
    if (areas == 0)
        return THRONG_OK;
    reach_check c = {scenario, scenario->floor.walk, site_locations,
                     memory_from(&scenario->memory.allocator), .error = error};
    c.is_reached = memory_zeroed(&c.memory, areas, sizeof(bool));
    c.is_visited = memory_zeroed(&c.memory, areas, sizeof(bool));
    throng_status status = c.is_reached && c.is_visited ? check_sites(&c) : OUT_OF_MEMORY(error);
    RELEASE_ALL(&c.memory, c.samples.items, c.is_reached, c.is_visited);
    return status;
}
