#include "walk/seats/seats.h"

#include "walk/sites.h"

#define AISLE_MARGIN 6.0F /* The graph covers the floor this far round the site. */
#define PROBE_METRES 0.05F
#define GENTLE_BEND 0.9F /* A cosine. */
#define LONGEST_LINK 1.05F

/* The least distances from a node in a row, and between two on open floor. */
#define APART_IN_ROW (SEAT_WIDTH - 0.01F)
#define APART_IN_OPEN 0.36F
#define CELL_METRES 0.25F /* No two nodes can share a cell. */
enum { CELL_REACH = 2 };

/* A site this small is a single seat, if its row is no wider than the second. */
#define LARGEST_SEAT 1.05F
#define SINGLE_FILE 0.8F

/* A row is narrower than the second number of probes. Fewer seats together are a gate or a door. */
enum { NARROWEST_PROBES = 9, WIDEST_PROBES = 20, FEWEST_SEATS = 6 };

typedef struct planner {
    seat_plan *plan;
    memory *memory;
    const terrain *terrain;
    const region *region;
    size_t columns;
    uint32_t *cells; /* One more than the number of the node in each, or 0. */
    edge_list points;
} planner;

/* Adds a node, unless it is too near to another. Those in rows start with the greatest depth. */
static bool add_node(planner *p, vec at, uint32_t depth) {
    if (!box_holds(p->plan->bounds, at))
        return true;
    vec offset = vec_scale(vec_from(p->plan->bounds.low, at), 1 / CELL_METRES);
    uint32_t *corner = p->cells + (size_t)offset.y * p->columns + (size_t)offset.x;
    for (size_t row = 0; row <= (size_t)2 * CELL_REACH; row++)
        FOR_ARRAY(cell, corner + row * p->columns, 2 * CELL_REACH + 1) {
            const seat_node *other = *cell > 0 ? &p->plan->nodes.items[*cell - 1] : NULL;
            if (other &&
                vec_distance(at, other->at) < (other->depth > 0 ? APART_IN_ROW : APART_IN_OPEN))
                return true;
        }
    if (!terrain_has_room(p->terrain, at, CLEARANCE))
        return true;
    corner[CELL_REACH * p->columns + CELL_REACH] = (uint32_t)p->plan->nodes.count + 1;
    return VECTOR_PUSH(p->memory, &p->plan->nodes, (seat_node){.at = at, .depth = depth});
}

/* The width of the floor from a point of a wall; 0 unless it is a row's. */
static float row_width(const terrain *terrain, vec from, vec inward) {
    for (int probe = NARROWEST_PROBES; probe < WIDEST_PROBES; probe++)
        if (!terrain_has_room(terrain,
                              vec_along(from, inward, ((float)probe + 0.5F) * PROBE_METRES), 0))
            return probe > NARROWEST_PROBES ? (float)probe * PROBE_METRES : 0;
    return 0;
}

/* Rows are laid first, then those parts of them that are outside the site, and then the points in
 * line with their ends, from which alone a row can be seen into. */
typedef enum layer { SEATS, NARROWS, MOUTHS } layer;

/* Returns how far along the wall to try next, or 0 if memory ran out. */
static float lay_at(planner *p, vec from, vec way, layer layer) {
    vec inward = vec_left(way);
    float width = box_holds(p->plan->bounds, from) ? row_width(p->terrain, from, inward) : 0;
    vec at = vec_along(from, inward, width / 2);
    size_t count = p->plan->nodes.count;
    if (width == 0 || (layer == SEATS && !region_holds(p->region, at)))
        return SEAT_WIDTH / 2;
    if (layer != MOUTHS) {
        if (!add_node(p, at, UINT32_MAX))
            return 0;
        if (p->plan->nodes.count > count)
            return SEAT_WIDTH;
        /* On the outside of a curve, the next seat is a little more than a width along the wall. */
        bool follows_last =
            count > 0 && vec_distance(at, p->plan->nodes.items[count - 1].at) < SEAT_WIDTH;
        return follows_last ? PROBE_METRES : SEAT_WIDTH;
    }
    for (int step = -3; step <= 3; step++) {
        float along = (float)step * SEAT_WIDTH / 2;
        if (terrain_has_room(p->terrain, vec_along(from, way, along), PROBE_METRES) &&
            !add_node(p, vec_along(at, way, along), 0))
            return 0;
    }
    return SEAT_WIDTH / 2;
}

static bool is_same(vec a, vec b) {
    return a.x == b.x && a.y == b.y;
}

/* A curved wall keeps its spacing from one edge to the next. The edges of a ring are listed in
 * order, but that may be against their direction. */
static bool lay_rows(planner *p, layer layer) {
    const edge_list *walls = &p->terrain->index.barriers;
    vec end = {0}, last_way = {0};
    float along = 0;
    FOR_EACH(wall, *walls) {
        box over = box_overlap(box_with(box_around(wall->a, 0), wall->b), p->plan->bounds);
        if (over.low.x > over.high.x || over.low.y > over.high.y)
            continue;
        bool is_backward = is_same(wall->b, end) ||
                           (wall + 1 < walls->items + walls->count && is_same(wall[1].b, wall->a));
        vec start = is_backward ? wall->b : wall->a, way = vec_towards(wall->a, wall->b);
        float length = vec_distance(wall->a, wall->b);
        if (!is_same(start, end) || vec_dot(way, last_way) < GENTLE_BEND)
            along = SEAT_WIDTH / 2;
        while (along < length) {
            float step = lay_at(p, vec_along(start, way, is_backward ? -along : along), way, layer);
            if (step == 0)
                return false;
            along += step;
        }
        along -= length;
        end = is_backward ? wall->a : wall->b;
        last_way = way;
    }
    return true;
}

static bool lay_open_floor(planner *p) {
    box bounds = p->plan->bounds;
    vec size = vec_scale(box_size(bounds), 1 / SEAT_WIDTH);
    for (int row = 0; row < (int)size.y; row++)
        for (int column = 0; column < (int)size.x; column++)
            if (!add_node(p, vec_along(bounds.low, (vec){(float)column, (float)row}, SEAT_WIDTH),
                          0))
                return false;
    return true;
}

static bool passes_over_row(const seat_plan *plan, edge_run near, vec from, vec to) {
    FOR_EDGES(node, near)
        if (plan->nodes.items[node->tag].depth > 0 &&
            vec_dot(vec_from(node->a, from), vec_from(node->a, to)) < 0)
            return true;
    return false;
}

static bool link_nodes(planner *p) {
    seat_plan *plan = p->plan;
    FOR_EACH(node, plan->nodes)
        if (!VECTOR_PUSH(p->memory, &p->points,
                         (edge){node->at, node->at, (uint32_t)(node - plan->nodes.items)}))
            return false;
    plan->grid = edge_grid_over(plan->bounds, 1);
    if (!edge_grid_fill(&plan->grid, p->memory, &p->points, LONGEST_LINK) ||
        !VECTOR_RESERVE(p->memory, &plan->nodes, plan->nodes.count + 1))
        return false;
    FOR_EACH(node, plan->nodes) {
        node->first_link = (uint32_t)plan->links.count;
        edge_run near = edge_grid_at(&plan->grid, node->at);
        FOR_EDGES(other, near) {
            float length = vec_distance(other->a, node->at);
            if (length > 0 && length < LONGEST_LINK &&
                !passes_over_row(plan, near, other->a, node->at) &&
                terrain_is_clear(p->terrain, other->a, node->at) &&
                !VECTOR_PUSH(p->memory, &plan->links, other->tag))
                return false;
        }
    }
    plan->nodes.items[plan->nodes.count].first_link = (uint32_t)plan->links.count;
    return true;
}

/* Returns the greatest depth of a seat, or 0 if memory ran out. */
static uint32_t find_depths(seat_plan *plan, memory *memory) {
    uint32_t *queue = memory_allocate(memory, plan->nodes.count, sizeof *queue), deepest = 1;
    if (!queue)
        return 0;
    seat_node *nodes = plan->nodes.items;
    size_t count = 0;
    for (uint32_t i = 0; i < plan->nodes.count; i++)
        if (nodes[i].depth == 0)
            queue[count++] = i;
    for (size_t next = 0; next < count; next++)
        FOR_LINKS(other, plan, queue[next])
            if (nodes[*other].depth == UINT32_MAX) {
                nodes[*other].depth = nodes[queue[next]].depth + 1;
                deepest = *other < plan->seat_count ? nodes[*other].depth : deepest;
                queue[count++] = *other;
            }
    memory_release(memory, queue);
    return deepest;
}

/* These two return false if memory ran out. */
static bool plan_rows(planner *p, bool *has_seats) {
    seat_plan *plan = p->plan;
    vec size = vec_scale(box_size(plan->bounds), 1 / CELL_METRES);
    p->columns = (size_t)(size.x + 2 * (CELL_REACH + 1));
    p->cells = memory_zeroed(p->memory, p->columns * (size_t)(size.y + 2 * (CELL_REACH + 1)),
                             sizeof *p->cells);
    if (!p->cells || !lay_rows(p, SEATS))
        return false;
    plan->seat_count = (uint32_t)plan->nodes.count;
    if (plan->seat_count < 2)
        return true;
    if (!lay_rows(p, NARROWS) || !lay_rows(p, MOUTHS) || !lay_open_floor(p) || !link_nodes(p))
        return false;
    uint32_t deepest = find_depths(plan, p->memory);
    *has_seats = deepest >= FEWEST_SEATS / 2;
    return deepest > 0;
}

static bool plan_single_seat(planner *p, vec seat) {
    p->plan->seat_count = 1;
    return VECTOR_PUSH(p->memory, &p->plan->nodes, (seat_node){.at = seat, .depth = 1}) &&
           link_nodes(p);
}

/* Moves a point to the middle of the single file that it is in, and turns `way` along that. */
static bool find_file(const terrain *terrain, vec *at, vec *way) {
    edge_run walls = edge_grid_at(&terrain->index.walls, *at);
    FOR_EDGES(wall, walls) {
        vec along = vec_towards(wall->a, wall->b), foot = nearest_between(wall->a, wall->b, *at);
        float distance = vec_dot(vec_left(along), vec_from(foot, *at));
        if (distance <= 0 || distance > SINGLE_FILE ||
            vec_distance(foot, *at) > distance + PROBE_METRES)
            continue;
        float width = row_width(terrain, foot, vec_left(along));
        if (distance < width && width < SINGLE_FILE) {
            *at = vec_along(foot, vec_left(along), width / 2);
            *way = vec_scale(along, vec_dot(along, *way) < 0 ? -1 : 1);
            return true;
        }
    }
    return false;
}

static bool is_in_long_row(const terrain *terrain, vec *seat) {
    vec way = {0};
    int seats = find_file(terrain, seat, &way);
    for (int side = -1; side <= 1 && seats > 0; side += 2)
        for (vec at = *seat, on = vec_scale(way, (float)side); seats < FEWEST_SEATS; seats++) {
            at = vec_along(at, on, SEAT_WIDTH);
            if (!find_file(terrain, &at, &on))
                break;
        }
    return seats >= FEWEST_SEATS;
}

bool seat_plan_create(site *site, memory *memory, const terrain *terrain, bool is_narrow) {
    vec size = box_size(site->bounds), seat = site->middle;
    bool is_single = MAX(size.x, size.y) < LARGEST_SEAT && is_in_long_row(terrain, &seat) &&
                     site_holds(site, seat);
    if (!is_single && !is_narrow)
        return true;
    planner p = {memory_zeroed(memory, 1, sizeof(seat_plan)), memory, terrain,
                 .region = &site->region};
    if (!p.plan)
        return false;
    p.plan->bounds = box_overlap(box_grown(site->bounds, is_single ? LONGEST_LINK : AISLE_MARGIN),
                                 terrain_bounds(terrain));
    bool has_seats = is_single;
    bool has_memory = is_single ? plan_single_seat(&p, seat) : plan_rows(&p, &has_seats);
    RELEASE_ALL(memory, p.cells, p.points.items);
    if (has_seats && has_memory)
        site->seats = p.plan;
    else
        seat_plan_destroy(p.plan, memory);
    return has_memory;
}

void seat_plan_destroy(seat_plan *plan, memory *memory) {
    if (!plan)
        return;
    edge_grid_release(&plan->grid, memory);
    RELEASE_ALL(memory, plan->nodes.items, plan->links.items, plan);
}
