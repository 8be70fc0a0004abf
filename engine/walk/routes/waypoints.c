#include "walk/routes/waypoints.h"

#define SAME_SPOT 0.03F
#define LEAST_SPACING 3.2F
#define MOST_OPEN_WAYPOINTS 16384.0F

/* Cells are made this many times as wide if none would then hold more than a few corners. */
#define COARSENING 3.0F
enum { FEW_CORNERS = 8 };

typedef struct placer {
    waypoint_list *waypoints;
    memory *memory;
    const terrain *terrain;
    float spacing;
} placer;

static bool add_if_free(const placer *p, vec at, vec outward) {
    return !terrain_has_room_when_open(p->terrain, at, CLEARANCE) ||
           VECTOR_PUSH(p->memory, p->waypoints, (waypoint){at, outward, 0});
}

/* Adds waypoints on the left of an edge, along it and at each end. On the outside of something,
 * the last two stand past the ends. */
static bool add_beside(const placer *p, vec a, vec b, bool is_outside) {
    vec way = vec_towards(a, b), left = vec_left(way), start = vec_along(a, left, WAYPOINT_OFFSET);
    vec outward = vec_scale(left, is_outside), forward = vec_scale(way, is_outside);
    float length = vec_distance(a, b), overhang = is_outside ? WAYPOINT_OFFSET : -WAYPOINT_OFFSET;
    int count = length > 4 * WAYPOINT_OFFSET ? (int)(length / (0.7F * p->spacing)) + 1 : 0;
    for (int i = 0; i < count; i++)
        if (!add_if_free(p, vec_along(start, way, length * ((float)i + 0.5F) / (float)count),
                         outward))
            return false;
    return add_if_free(p, vec_along(start, way, -overhang), vec_along(outward, forward, -1)) &&
           add_if_free(p, vec_along(start, way, length + overhang), vec_add(outward, forward));
}

static bool add_inside(const placer *p, const region *shape) {
    FOR_EACH(line, shape->outline)
        if (!add_beside(p, line->a, line->b, false))
            return false;
    return true;
}

bool waypoints_add_inside(waypoint_list *waypoints, const edge_grid *grid, memory *memory,
                          const terrain *terrain, const region *shape) {
    return add_inside(&(placer){waypoints, memory, terrain, 1 / grid->cells_per_metre}, shape);
}

static bool add_at_borders(const placer *p, const ground *ground) {
    FOR_EACH(line, ground->region.outline)
        if (!add_beside(p, line->b, line->a, true))
            return false;
    return add_inside(p, &ground->region);
}

static bool add_lattice(const placer *p, const edge_grid *grid) {
    for (uint32_t row = 0; row < grid->rows; row++)
        for (uint32_t column = 0; column < grid->columns; column++)
            if (!add_if_free(p,
                             vec_scale((vec){(float)column + 0.5F, (float)row + 0.5F}, p->spacing),
                             (vec){0, 0}))
                return false;
    return true;
}

static bool file_within(const waypoint_list *waypoints, edge_grid *grid, memory *memory,
                        float reach) {
    edge_list spots = {.count = waypoints->count};
    spots.items = memory_allocate(memory, spots.count, sizeof(edge));
    for (uint32_t i = 0; spots.items && i < spots.count; i++)
        spots.items[i] = (edge){waypoints->items[i].at, waypoints->items[i].at, i};
    bool done = spots.items && edge_grid_fill(grid, memory, &spots, reach);
    memory_release(memory, spots.items);
    return done;
}

bool waypoints_file(const waypoint_list *waypoints, edge_grid *grid, memory *memory) {
    return file_within(waypoints, grid, memory, 0);
}

/* The two walls of a corner ask for the same waypoint. */
static bool drop_duplicates(waypoint_list *waypoints, edge_grid *grid, memory *memory) {
    bool *is_kept = memory_zeroed(memory, waypoints->count, sizeof(bool));
    bool done = is_kept && file_within(waypoints, grid, memory, SAME_SPOT);
    size_t kept = 0;
    for (uint32_t i = 0; done && i < waypoints->count; i++) {
        vec at = waypoints->items[i].at;
        const edge *earlier = edge_grid_at(grid, at).begin;
        while (earlier->tag < i &&
               (!is_kept[earlier->tag] || squared_distance(earlier->a, at) > SAME_SPOT * SAME_SPOT))
            earlier++;
        is_kept[i] = earlier->tag == i;
        waypoints->items[kept] = waypoints->items[i];
        kept += is_kept[i];
    }
    waypoints->count = kept;
    memory_release(memory, is_kept);
    return done;
}

static uint32_t count_corners(const edge_grid *grid, const region *shape, uint32_t *counts) {
    uint32_t most = 0;
    FOR_EACH(line, shape->outline) {
        size_t row = edge_grid_row(grid, line->a.y);
        uint32_t count = ++counts[row * grid->columns + edge_grid_column(grid, line->a.x)];
        most = MAX(most, count);
    }
    return most;
}

/* Every route costs time and memory for each waypoint, so a large, plain floor gets fewer. */
static bool choose_spacing(placer *p) {
    const terrain *terrain = p->terrain;
    double square_metres = 0;
    FOR_EACH(level, terrain->levels)
        square_metres += level->square_metres;
    float fine = sqrtf((float)square_metres / MOST_OPEN_WAYPOINTS);
    p->spacing = MAX(LEAST_SPACING, fine);
    if (COARSENING * fine <= LEAST_SPACING)
        return true;
    edge_grid coarse = edge_grid_over(terrain_bounds(terrain), 1 / (COARSENING * fine));
    uint32_t *counts =
        memory_zeroed(p->memory, (size_t)coarse.columns * coarse.rows, sizeof *counts);
    if (!counts)
        return false;
    bool is_plain = true;
    FOR_EACH(level, terrain->levels)
        is_plain &= count_corners(&coarse, level, counts) <= FEW_CORNERS;
    FOR_EACH(ground, terrain->grounds)
        is_plain &= count_corners(&coarse, &ground->region, counts) <= FEW_CORNERS;
    p->spacing = is_plain ? COARSENING * fine : p->spacing;
    memory_release(p->memory, counts);
    return true;
}

bool waypoints_place(waypoint_list *waypoints, edge_grid *grid, memory *memory,
                     const terrain *terrain) {
    placer p = {waypoints, memory, terrain, 0};
    bool done = choose_spacing(&p);
    *grid = edge_grid_over(terrain_bounds(terrain), 1 / p.spacing);
    FOR_EACH(wall, terrain->index.barriers)
        done = done && (!is_fixed_wall(wall) || add_beside(&p, wall->a, wall->b, true));
    FOR_EACH(ground, terrain->grounds)
        done = done && (is_obstacle(ground) || add_at_borders(&p, ground));
    return done && add_lattice(&p, grid) && drop_duplicates(waypoints, grid, memory);
}
