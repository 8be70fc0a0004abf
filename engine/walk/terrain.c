#include "walk/terrain.h"

#include <stdio.h>

/* Empty space around each level, so that nobody feels anything on another. */
#define RIM 4.0
#define HEAD_ON 0.8F /* The least cosine between a passage's way and the normal of its far end. */

static throng_status measure_levels(terrain *terrain, const throng_polygons *levels, size_t count,
                                    throng_error *error) {
    throng_point low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
    FOR_ARRAY(shape, levels, count) {
        TRY(shape_check(shape, "the floor", error));
        FOR_ARRAY(p, shape->points, shape->point_count) {
            low = (throng_point){MIN(low.x, p->x), MIN(low.y, p->y)};
            high = (throng_point){MAX(high.x, p->x), MAX(high.y, p->y)};
        }
    }
    terrain->origin = (throng_point){floor(low.x) - RIM, floor(low.y) - RIM};
    double width = ceil(high.x) + RIM - terrain->origin.x;
    double depth = ceil(high.y) + RIM - terrain->origin.y;
    if (MAX(width, depth * (double)count) > THRONG_MAX_FLOOR_METRES + 2 * RIM)
        return REFUSE(error,
                      "the floor measures %.0f by %.0f m with its levels side by side, and the "
                      "limit is %d m each way; are its coordinates in metres?",
                      width - 2 * RIM, depth * (double)count - 2 * RIM, THRONG_MAX_FLOOR_METRES);
    terrain->level_size = (vec){(float)width, (float)depth};
    return THRONG_OK;
}

throng_status terrain_init(terrain *terrain, memory *memory, const throng_polygons *levels,
                           size_t level_count, throng_error *error) {
    TRY(measure_levels(terrain, levels, level_count, error));
    TRY_MEMORY(error, VECTOR_RESERVE(memory, &terrain->levels, level_count));
    for (uint32_t level = 0; level < level_count; level++) {
        char name[40] = "the floor";
        if (level_count > 1)
            snprintf(name, sizeof name, "level %u of the floor", level);
        TRY(region_init(&terrain->levels.items[terrain->levels.count++], memory, &levels[level],
                        terrain_origin(terrain, level), name, error));
    }
    return THRONG_OK;
}

box terrain_bounds(const terrain *terrain) {
    return (box){{0, 0}, terrain_level_bounds(terrain, (uint32_t)terrain->levels.count - 1).high};
}

box terrain_level_bounds(const terrain *terrain, uint32_t level) {
    vec low = {0, terrain->level_size.y * (float)level};
    return (box){low, vec_add(low, terrain->level_size)};
}

throng_point terrain_origin(const terrain *terrain, uint32_t level) {
    return (throng_point){terrain->origin.x,
                          terrain->origin.y - (double)terrain->level_size.y * level};
}

vec terrain_point(const terrain *terrain, throng_point point, uint32_t level) {
    throng_point origin = terrain_origin(terrain, level);
    return (vec){(float)(point.x - origin.x), (float)(point.y - origin.y)};
}

static uint32_t level_at(const terrain *terrain, vec point) {
    return (uint32_t)clamped(point.y / terrain->level_size.y, 0, (float)terrain->levels.count - 1);
}

throng_position terrain_position(const terrain *terrain, vec point) {
    uint32_t level = level_at(terrain, point);
    throng_point origin = terrain_origin(terrain, level);
    return (throng_position){origin.x + point.x, origin.y + point.y, level};
}

/* Where an edge that ends at `end` leaves the band from `south` to `north`, or else that end. */
static vec clip_end(vec start, vec end, float south, float north) {
    float y = clamped(end.y, south, north);
    return y == end.y ? end
                      : vec_along(start, vec_from(start, end), (y - start.y) / (end.y - start.y));
}

/* Lists a ground's outline, turned outward and cut short of the other levels. */
static bool list_borders(const terrain *terrain, memory *memory, const ground *ground,
                         edge_list *list) {
    box level = terrain_level_bounds(terrain, ground->level);
    float south = level.low.y, north = level.high.y;
    FOR_EACH(line, ground->region.outline)
        if (MAX(line->a.y, line->b.y) > south && MIN(line->a.y, line->b.y) < north &&
            !VECTOR_PUSH(memory, list,
                         (edge){clip_end(line->a, line->b, south, north),
                                clip_end(line->b, line->a, south, north), 0}))
            return false;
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
        edge line = borders->items[i];
        if (vec_dot(vec_left(vec_towards(line.a, line.b)), way) > HEAD_ON &&
            !VECTOR_PUSH(memory, &index->barriers, line))
            return false;
    }
    return true;
}

static bool list_edges(terrain_index *index, memory *memory, const terrain *terrain,
                       edge_list *borders, edge_list *covers) {
    FOR_EACH(level, terrain->levels)
        FOR_EACH(line, level->outline)
            if (!VECTOR_PUSH(memory, &index->barriers, *line))
                return false;
    for (uint32_t i = 0; i < terrain->grounds.count; i++) {
        const ground *ground = &terrain->grounds.items[i];
        size_t first = borders->count;
        if (!list_borders(terrain, memory, ground,
                          ground->state.closed ? &index->barriers : borders) ||
            !bar_way_back(index, memory, ground, borders, first) ||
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
                wall->tag = column > edge_grid_columns_near(walls, wall, WALL_REACH, row).first;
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

static const ground *uppermost(const terrain *terrain, vec point, bool closed) {
    edge_run covers = edge_grid_at(&terrain->index.covers, point);
    while (covers.end > covers.begin) {
        const ground *ground = &terrain->grounds.items[(--covers.end)->tag];
        if (ground->state.closed == closed && ground->level == level_at(terrain, point) &&
            region_holds(&ground->region, point))
            return ground;
    }
    return NULL;
}

const ground *terrain_ground_at(const terrain *terrain, vec point) {
    return uppermost(terrain, point, false);
}

bool terrain_has_room(const terrain *terrain, vec point, float radius) {
    if (!box_holds(terrain_bounds(terrain), point))
        return false;
    edge_run walls = edge_grid_at(&terrain->index.walls, point);
    FOR_EDGES(wall, walls)
        if (squared_distance_between(wall->a, wall->b, point) < radius * radius)
            return false;
    return region_holds(&terrain->levels.items[level_at(terrain, point)], point) &&
           !uppermost(terrain, point, true);
}
