#include "walk/routes/roadmap.h"

#define LONGEST_STRETCH 2.5F /* Of a portal, for one hop each way. */

/* A zone needs a leg from each of its waypoints to each of its exits. Past this budget, the zones
 * with many exits give up portals. */
enum { FREE_LEGS = 4 << 20, LEGS_A_WAYPOINT = 32, MANY_EXITS = 64 };
enum { MOST_BORDERS_ACROSS_PORTAL = 16 };

typedef struct roadmap_builder {
    roadmap *map;
    memory *memory;
    const terrain *terrain;
    const site_list *sites;
    const link_list *links;
    waypoint_list plain; /* The waypoints that belong to no hop. */
} roadmap_builder;

/* Adds a hop between two new waypoints, and if asked one that leads back. */
static bool add_hop(const roadmap_builder *b, vec from, vec to, uint32_t bottleneck,
                    bool is_two_way) {
    roadmap *map = b->map;
    uint32_t first = (uint32_t)map->waypoints.count;
    return VECTOR_PUSH(b->memory, &map->waypoints, (waypoint){.at = from}) &&
           VECTOR_PUSH(b->memory, &map->waypoints, (waypoint){.at = to}) &&
           VECTOR_PUSH(b->memory, &map->hops, (hop){first, first + 1, bottleneck}) &&
           (!is_two_way ||
            VECTOR_PUSH(b->memory, &map->hops, (hop){first + 1, first, bottleneck + 1}));
}

/* Adds hops through a portal, between two distances from its start. */
static bool add_stretches(const roadmap_builder *b, const edge *portal, float begin, float end) {
    vec way = vec_towards(portal->a, portal->b), aside = vec_scale(vec_left(way), BESIDE_PORTAL);
    int count = (int)ceilf((end - begin) / LONGEST_STRETCH);
    for (int i = 0; i < count; i++) {
        vec at =
            vec_along(portal->a, way, begin + (end - begin) * ((float)i + 0.5F) / (float)count);
        vec left = vec_add(at, aside), right = vec_from(aside, at);
        if (terrain_has_room_when_open(b->terrain, left, CLEARANCE) &&
            terrain_has_room_when_open(b->terrain, right, CLEARANCE) &&
            !add_hop(b, left, right, 2 * portal->tag, true))
            return false;
    }
    return true;
}

/* Each ground that a portal runs over has hops of its own, since it may close or cost more. */
static bool add_hops_through(const roadmap_builder *b, const edge *portal) {
    float width = vec_distance(portal->a, portal->b), begin = 0;
    for (int borders = 0; begin < width; borders++) {
        float share = borders < MOST_BORDERS_ACROSS_PORTAL
                          ? terrain_next_border(b->terrain, portal, (begin + CLEARANCE) / width)
                          : 1;
        float end = share * width < width - CLEARANCE ? share * width : width;
        if (!add_stretches(b, portal, begin, end))
            return false;
        begin = end;
    }
    return true;
}

/* A portal with no room for a hop would cut the floor, and so is left out. */
static bool add_hops(const roadmap_builder *b) {
    roadmap *map = b->map;
    size_t kept = 0;
    for (size_t i = 0; i < map->portals.count; i++) {
        size_t before = map->hops.count;
        edge *portal = &map->portals.items[kept];
        *portal = (edge){map->portals.items[i].a, map->portals.items[i].b, (uint32_t)kept};
        if (!add_hops_through(b, portal))
            return false;
        kept += map->hops.count > before;
    }
    map->portals.count = kept;
    map->bottleneck_count = 2 * (uint32_t)kept;
    FOR_EACH(link, *b->links)
        if (!add_hop(b, b->sites->items[link->from].middle, b->sites->items[link->to].middle,
                     map->bottleneck_count++, false))
            return false;
    return true;
}

static bool divide_at_portals(const roadmap_builder *b) {
    roadmap *map = b->map;
    map->waypoints.count = map->hops.count = 0;
    if (!VECTOR_RESERVE(b->memory, &map->waypoints, b->plain.count))
        return false;
    FOR_EACH(waypoint, b->plain)
        map->waypoints.items[map->waypoints.count++] = *waypoint;
    return add_hops(b) && edge_grid_fill(&map->portal_grid, b->memory, &map->portals, 0.01F) &&
           roadmap_find_zones(map, b->memory, b->terrain);
}

static bool is_within_budget(const roadmap *map) {
    size_t legs = 0;
    FOR_EACH(zone, map->zones)
        legs +=
            zone->exits.count > MANY_EXITS ? (size_t)zone->waypoints.count * zone->exits.count : 0;
    return legs <= FREE_LEGS + LEGS_A_WAYPOINT * map->waypoints.count &&
           map->hops.count < LEG_INDEXES;
}

/* Of the zones with many exits, drops the portals that are at least so wide, and those that have
 * the same zone on both sides. */
static void drop_portals(roadmap *map, float width) {
    FOR_EACH(hop, map->hops) {
        if (link_of_bottleneck(map, hop->bottleneck) != THRONG_NONE)
            continue;
        uint32_t zone = zone_of(map, hop->from);
        edge *portal = &map->portals.items[hop->bottleneck / 2];
        if (width == 0 ||
            (map->zones.items[zone].exits.count > MANY_EXITS &&
             (zone == zone_of(map, hop->to) || vec_distance(portal->a, portal->b) >= width)))
            portal->tag = THRONG_NONE;
    }
    size_t kept = 0;
    FOR_EACH(portal, map->portals)
        if (portal->tag != THRONG_NONE)
            map->portals.items[kept++] = *portal;
    map->portals.count = kept;
}

bool roadmap_build(roadmap *map, memory *memory, const terrain *terrain, const site_list *sites,
                   const link_list *links) {
    static const float dropped_widths[] = {INFINITY, 4, 2, 1.2F, CLEARANCE, 0};
    roadmap_builder b = {map, memory, terrain, sites, links, {0}};
    bool done = waypoints_place(&b.plain, &map->grid, memory, terrain) &&
                portals_find(&map->portals, memory, terrain);
    map->portal_grid = edge_grid_over(terrain_bounds(terrain), map->grid.cells_per_metre / 2);
    done = done && divide_at_portals(&b);
    for (size_t i = 0; done && i < LENGTH(dropped_widths) && !is_within_budget(map); i++) {
        drop_portals(map, dropped_widths[i]);
        done = divide_at_portals(&b);
    }
    memory_release(memory, b.plain.items);
    return done;
}

void roadmap_release(roadmap *map, memory *memory) {
    RELEASE_ALL(memory, map->waypoints.items, map->portals.items, map->hops.items, map->zones.items,
                map->entrances);
    edge_grid_release(&map->grid, memory);
    edge_grid_release(&map->portal_grid, memory);
}

bool roadmap_crosses_portal(const roadmap *map, vec from, vec to) {
    const edge_grid *grid = &map->portal_grid;
    const edge line = {from, to, 0};
    if (map->portals.count == 0)
        return false;
    cell_range rows = edge_grid_rows_near(grid, &line, 0);
    bool is_short = rows.last - rows.first <= 1;
    box bounds = box_with((box){from, from}, to);
    for (uint32_t row = rows.first; row <= rows.last; row++) {
        edge_run near = is_short
                            ? edge_grid_run_in_box(grid, row, bounds)
                            : edge_grid_run(grid, row, edge_grid_columns_near(grid, &line, 0, row));
        FOR_EDGES(portal, near)
            if (crosses_portal(portal, from, to))
                return true;
    }
    return false;
}

uint32_t roadmap_nearest(const roadmap *map, const terrain *terrain, vec point,
                         bool (*is_in_sight)(const struct terrain *terrain, vec from, vec to)) {
    uint32_t nearest = THRONG_NONE;
    float least = INFINITY;
    FOR_WAYPOINTS_AROUND(other, &map->grid, point) {
        float squared = squared_distance(point, other->a);
        if (squared < least && is_in_sight(terrain, point, other->a) &&
            !roadmap_crosses_portal(map, point, other->a)) {
            nearest = other->tag;
            least = squared;
        }
    }
    return nearest;
}

route_cost roadmap_cost_within(const roadmap *map, const terrain *terrain, const zone *zone,
                               vec from, vec to) {
    route_cost cost = terrain_route_cost(terrain, from, to);
    return cost < NO_ROUTE && zone->exits.count > 0 && roadmap_crosses_portal(map, from, to)
               ? NO_ROUTE
               : cost;
}
