#include "walk/terrain.h"

#include <stdio.h>

/* Empty space around each level, so that nobody feels anything on another. */
#define RIM 4.0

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
