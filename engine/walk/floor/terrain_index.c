/* Filing the walls and the ground by cell. */
#include "walk/floor/terrain.h"

#define HEAD_ON 0.8F /* The least cosine between a passage's way and the normal of its far end. */

/* Where an edge that ends at `end` leaves the band from `south` to `north`, or else that end. */
static vec clip_end(vec start, vec end, float south, float north) {
    float y = clamped(end.y, south, north);
    return y == end.y ? end
                      : vec_along(start, vec_from(start, end), (y - start.y) / (end.y - start.y));
}

/* Cuts an edge to such a band, and swaps x with y. Returns false if none of it is left. */
static bool clip_and_swap(edge *line, float south, float north) {
    if (MAX(line->a.y, line->b.y) <= south || MIN(line->a.y, line->b.y) >= north)
        return false;
    vec a = clip_end(line->b, line->a, south, north), b = clip_end(line->a, line->b, south, north);
    *line = (edge){{a.y, a.x}, {b.y, b.x}, 0};
    return true;
}

/* Lists a ground's outline, turned outward and cut short of the other levels. */
static bool list_borders(const terrain *terrain, memory *memory, const ground *ground,
                         edge_list *list) {
    box level = terrain_level_bounds(terrain, ground->level);
    FOR_EACH(line, ground->region.outline) {
        edge border = {line->b, line->a, 0};
        if (clip_and_swap(&border, level.low.y, level.high.y) &&
            clip_and_swap(&border, level.low.x, level.high.x) && !VECTOR_PUSH(memory, list, border))
            return false;
    }
    return true;
}

/* Lists a line across the ground's box in each row of cells. */
static bool list_covers(const edge_grid *grid, memory *memory, box bounds, uint32_t ground,
                        edge_list *list) {
    uint32_t last = edge_grid_row(grid, bounds.high.y);
    for (uint32_t row = edge_grid_row(grid, bounds.low.y); row <= last; row++) {
        float y = ((float)row + 0.5F) / WALL_CELLS_PER_METRE;
        if (!VECTOR_PUSH(memory, list, (edge){{bounds.low.x, y}, {bounds.high.x, y}, ground}))
            return false;
    }
    return true;
}

/* The far end of a one-way passage is a wall to those outside, so nobody is pushed back in. */
static bool bar_way_back(terrain_index *index, memory *memory, const ground *ground,
                         const edge_list *borders, size_t first) {
    vec way =
        vec_towards((vec){0, 0}, (vec){(float)ground->state.way.x, (float)ground->state.way.y});
    for (size_t i = first; i < borders->count; i++) {
        edge line = {borders->items[i].a, borders->items[i].b, ONE_WAY_WALL};
        if (vec_dot(vec_left(vec_towards(line.a, line.b)), way) > HEAD_ON &&
            !VECTOR_PUSH(memory, &index->barriers, line))
            return false;
    }
    return true;
}

static bool close_door(terrain_index *index, memory *memory, const ground *ground,
                       const edge_list *borders, size_t first) {
    wall_kind kind = ground->waits_when_closed ? WAITING_DOOR_WALL : DOOR_WALL;
    index->has_closed_doors = true;
    for (size_t i = first; i < borders->count; i++)
        if (!VECTOR_PUSH(memory, &index->barriers,
                         (edge){borders->items[i].a, borders->items[i].b, kind}))
            return false;
    return true;
}

static bool list_edges(terrain_index *index, memory *memory, const terrain *terrain,
                       edge_list *borders, edge_list *covers) {
    FOR_EACH(level, terrain->levels)
        FOR_EACH(line, level->outline)
            if (!VECTOR_PUSH(memory, &index->barriers, (edge){line->a, line->b, 0}))
                return false;
    for (uint32_t i = 0; i < terrain->grounds.count; i++) {
        const ground *ground = &terrain->grounds.items[i];
        size_t first = borders->count;
        index->has_ground |= !is_obstacle(ground);
        if (!list_borders(terrain, memory, ground,
                          is_obstacle(ground) ? &index->barriers : borders) ||
            !(!ground->state.closed
                  ? bar_way_back(index, memory, ground, borders, first)
                  : is_obstacle(ground) || close_door(index, memory, ground, borders, first)) ||
            !list_covers(&index->covers, memory, ground->region.bounds, i, covers))
            return false;
    }
    return true;
}

static void sum_busy_cells(terrain_index *index) {
    size_t columns = index->walls.columns, cell = 0;
    const uint32_t *walls = index->walls.starts, *covers = index->covers.starts;
    for (size_t row = 0; row < index->walls.rows; row++) {
        uint32_t *below = index->busy + row * (columns + 1), *above = below + columns + 1;
        uint32_t in_row = 0;
        for (size_t column = 1; column <= columns; column++, cell++) {
            in_row += walls[cell] < walls[cell + 1] || covers[cell] < covers[cell + 1];
            above[column] = below[column] + in_row;
        }
    }
}

static void tag_repeated_walls(edge_grid *walls) {
    for (uint32_t row = 0, cell = 0; row < walls->rows; row++)
        for (uint32_t column = 0; column < walls->columns; column++, cell++)
            for (edge *wall = walls->filed.items + walls->starts[cell];
                 wall < walls->filed.items + walls->starts[cell + 1]; wall++)
                wall->tag |= column > edge_grid_columns_near(walls, wall, WALL_REACH, row).first;
}

bool terrain_index_init(terrain_index *index, memory *memory, const terrain *terrain) {
    edge_grid grid = edge_grid_over(terrain_bounds(terrain), WALL_CELLS_PER_METRE);
    *index = (terrain_index){.walls = grid, .borders = grid, .covers = grid};
    index->busy =
        memory_zeroed(memory, (size_t)(grid.columns + 1) * (grid.rows + 1), sizeof(uint32_t));
    edge_list borders = {0}, covers = {0};
    bool done = index->busy && list_edges(index, memory, terrain, &borders, &covers) &&
                edge_grid_fill(&index->walls, memory, &index->barriers, WALL_REACH) &&
                edge_grid_fill(&index->borders, memory, &borders, 0.01F) &&
                edge_grid_fill(&index->covers, memory, &covers, 0);
    RELEASE_ALL(memory, borders.items, covers.items);
    if (!done)
        return false;
    sum_busy_cells(index);
    tag_repeated_walls(&index->walls);
    return true;
}

void terrain_index_release(terrain_index *index, memory *memory) {
    RELEASE_ALL(memory, index->barriers.items, index->busy);
    edge_grid_release(&index->walls, memory);
    edge_grid_release(&index->borders, memory);
    edge_grid_release(&index->covers, memory);
}
