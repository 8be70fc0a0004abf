#include "walk/roadmap.h"

/* How far waypoints stand from walls and borders. */
#define OFFSET 0.25F
#define SAME_SPOT 0.03F
#define LEAST_SPACING 3.2F
#define MOST_OPEN_WAYPOINTS 16384.0F

typedef struct roadmap_builder {
    roadmap *roadmap;
    memory *memory;
    const terrain *terrain;
    float spacing;
    float least_rate; /* The cost of a metre of the cheapest ground. */
    edge_list spots;  /* An edge from each waypoint to itself, for the grid. */
} roadmap_builder;

static bool add_waypoint(roadmap_builder *s, vec at, vec outward) {
    return VECTOR_PUSH(s->memory, &s->roadmap->waypoints, (waypoint){at, outward});
}

static bool add_if_free(roadmap_builder *s, vec at, vec outward) {
    return !terrain_has_room(s->terrain, at, CLEARANCE) || add_waypoint(s, at, outward);
}

/* Adds waypoints on the left of an edge: along it, and `overhang` past each end. */
static bool add_beside(roadmap_builder *s, vec a, vec b, float overhang, bool is_wall) {
    vec way = vec_towards(a, b), left = vec_left(way), start = vec_along(a, left, OFFSET);
    vec outward = vec_scale(left, is_wall), forward = vec_scale(way, is_wall);
    float length = vec_distance(a, b);
    int count = length > 4 * OFFSET ? (int)(length / (0.7F * s->spacing)) + 1 : 0;
    for (int i = 0; i < count; i++)
        if (!add_if_free(s, vec_along(start, way, length * ((float)i + 0.5F) / (float)count),
                         outward))
            return false;
    return add_if_free(s, vec_along(start, way, -overhang), vec_along(outward, forward, -1)) &&
           add_if_free(s, vec_along(start, way, length + overhang), vec_add(outward, forward));
}

static bool add_inside(roadmap_builder *s, const region *region, bool outside_too) {
    FOR_EACH(line, region->outline)
        if (!add_beside(s, line->a, line->b, -OFFSET, false) ||
            (outside_too && !add_beside(s, line->b, line->a, OFFSET, false)))
            return false;
    return true;
}

static bool add_lattice(roadmap_builder *s) {
    const edge_grid *grid = &s->roadmap->grid;
    for (uint32_t row = 0; row < grid->rows; row++)
        for (uint32_t column = 0; column < grid->columns; column++)
            if (!add_if_free(s,
                             vec_scale((vec){(float)column + 0.5F, (float)row + 0.5F}, s->spacing),
                             (vec){0, 0}))
                return false;
    return true;
}

static bool add_waypoints(roadmap_builder *s, const site_list *sites) {
    const terrain *terrain = s->terrain;
    bool done = true;
    FOR_EACH(site, *sites)
        done = done && (site->is_absent || add_waypoint(s, site->middle, (vec){0, 0}));
    FOR_EACH(wall, terrain->index.barriers)
        done = done && add_beside(s, wall->a, wall->b, OFFSET, true);
    FOR_EACH(ground, terrain->grounds)
        done = done && (ground->state.closed || add_inside(s, &ground->region, true));
    FOR_EACH(site, *sites)
        done = done && add_inside(s, &site->region, false);
    return done && add_lattice(s);
}

static bool file_waypoints(roadmap_builder *s, float reach) {
    roadmap *map = s->roadmap;
    if (!VECTOR_RESERVE(s->memory, &s->spots, map->waypoints.count))
        return false;
    s->spots.count = map->waypoints.count;
    for (uint32_t i = 0; i < s->spots.count; i++)
        s->spots.items[i] = (edge){map->waypoints.items[i].at, map->waypoints.items[i].at, i};
    return edge_grid_fill(&map->grid, s->memory, &s->spots, reach);
}

/* The two walls of a corner ask for the same waypoint. Each spot's tag becomes its new number, and
 * its ends part if it was merged into an earlier one. */
static void merge_duplicates(roadmap_builder *s, site_list *sites) {
    roadmap *map = s->roadmap;
    map->waypoints.count = 0;
    for (uint32_t i = 0; i < s->spots.count; i++) {
        edge *spot = &s->spots.items[i];
        const edge *earlier = edge_grid_at(&map->grid, spot->a).begin;
        while (earlier->tag < i && (s->spots.items[earlier->tag].b.x == INFINITY ||
                                    squared_distance(earlier->a, spot->a) > SAME_SPOT * SAME_SPOT))
            earlier++;
        if (earlier->tag < i) {
            *spot = (edge){spot->a, {INFINITY, INFINITY}, s->spots.items[earlier->tag].tag};
        } else {
            spot->tag = (uint32_t)map->waypoints.count;
            map->waypoints.items[map->waypoints.count++] = map->waypoints.items[i];
        }
    }
    const edge *middle = s->spots.items;
    FOR_EACH(site, *sites)
        if (!site->is_absent)
            site->waypoint = middle++->tag;
}

/* The sectors are centred on the axes, along which most walls run. */
static unsigned sector_of(vec way) {
    float rise = way.y / (fabsf(way.x) + fabsf(way.y));
    float quarters = way.x >= 0 ? 4 + rise : 2 - rise;
    return (unsigned)(quarters * (SECTORS / 4.0F) + 0.5F) % SECTORS;
}

/* The cells around a point, nearest first, so that most later candidates need no closer look. */
static const int8_t around[9][2] = {{0, 0}, {1, 0},  {-1, 0}, {0, 1},  {0, -1},
                                    {1, 1}, {-1, 1}, {1, -1}, {-1, -1}};

static edge_run cell_around(const edge_grid *grid, vec point, size_t index) {
    uint32_t column = edge_grid_column(grid, point.x) + (uint32_t)around[index][0];
    uint32_t row = edge_grid_row(grid, point.y) + (uint32_t)around[index][1];
    if (column >= grid->columns || row >= grid->rows)
        return (edge_run){grid->filed.items, grid->filed.items};
    return edge_grid_run(grid, row, (cell_range){column, column});
}

static void join_waypoint(const roadmap_builder *s, uint32_t index) {
    approach *best = s->roadmap->approaches + (size_t)index * SECTORS;
    vec at = s->roadmap->waypoints.items[index].at;
    for (size_t sector = 0; sector < SECTORS; sector++)
        best[sector] = (approach){index, INFINITY};
    for (size_t cell = 0; cell < LENGTH(around); cell++) {
        edge_run others = cell_around(&s->roadmap->grid, at, cell);
        FOR_EDGES(other, others) {
            if (other->tag == index)
                continue;
            approach *held = &best[sector_of(vec_from(at, other->a))];
            if (vec_distance(at, other->a) * s->least_rate >= held->cost)
                continue;
            float cost = terrain_cost(s->terrain, other->a, at);
            *held = cost < held->cost ? (approach){other->tag, cost} : *held;
        }
    }
}

static void join_waypoints(void *context, size_t begin, size_t end, uint32_t worker) {
    (void)worker;
    for (size_t i = begin; i < end; i++)
        join_waypoint(context, (uint32_t)i);
}

static roadmap_builder builder_for(roadmap *roadmap, memory *memory, const terrain *terrain) {
    roadmap_builder s = {roadmap, memory, terrain, .least_rate = 1};
    double square_metres = 0;
    for (size_t i = 0; i < terrain->levels.count; i++)
        square_metres += terrain->levels.items[i].square_metres;
    s.spacing = MAX(LEAST_SPACING, sqrtf((float)square_metres / MOST_OPEN_WAYPOINTS));
    for (size_t i = 0; i < terrain->grounds.count; i++)
        s.least_rate = MIN(s.least_rate, ground_rate(&terrain->grounds.items[i]));
    return s;
}

bool roadmap_build(roadmap *roadmap, memory *memory, team *team, const terrain *terrain,
                   site_list *sites) {
    roadmap_builder s = builder_for(roadmap, memory, terrain);
    roadmap->grid = edge_grid_over(terrain_bounds(terrain), 1 / s.spacing);
    bool done = add_waypoints(&s, sites) && file_waypoints(&s, SAME_SPOT);
    if (done)
        merge_duplicates(&s, sites);
    size_t count = roadmap->waypoints.count;
    done = done && file_waypoints(&s, 0) &&
           memory_resize(memory, &roadmap->approaches, 0, count * SECTORS, sizeof(approach));
    if (done)
        parallel_for(team, count, count, join_waypoints, &s);
    memory_release(memory, s.spots.items);
    return done;
}

void roadmap_release(roadmap *roadmap, memory *memory) {
    RELEASE_ALL(memory, roadmap->waypoints.items, roadmap->approaches);
    edge_grid_release(&roadmap->grid, memory);
}

uint32_t roadmap_nearest(const roadmap *roadmap, const terrain *terrain, vec point,
                         const leg *route) {
    approach best = {THRONG_NONE, INFINITY};
    for (size_t cell = 0; cell < LENGTH(around); cell++) {
        edge_run others = cell_around(&roadmap->grid, point, cell);
        FOR_EDGES(other, others) {
            if (squared_distance(point, other->a) >= best.cost * best.cost ||
                (route && route[other->tag].cost == INFINITY))
                continue;
            float cost = terrain_cost(terrain, point, other->a);
            best = cost < best.cost ? (approach){other->tag, cost} : best;
        }
    }
    return best.from;
}

float route_cost(const roadmap *roadmap, const site *site, vec point, uint32_t nearest) {
    if (region_holds(&site->region, point))
        return 0;
    if (nearest == THRONG_NONE)
        return INFINITY;
    leg first = site->route[nearest];
    vec at = roadmap->waypoints.items[nearest].at;
    vec next = first.next < RIDE ? roadmap->waypoints.items[first.next].at : at;
    return MAX(0, first.cost + vec_distance(point, next) - vec_distance(at, next));
}
