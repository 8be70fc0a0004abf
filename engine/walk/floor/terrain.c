#include "walk/floor/terrain.h"

#include <stdio.h>

throng_status terrain_init(terrain *terrain, memory *memory, const throng_polygons *levels,
                           size_t level_count, throng_error *error) {
    TRY(lay_out_levels(&terrain->layout, memory, levels, level_count, error));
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
    return (box){{0, 0}, terrain->layout.size};
}

box terrain_level_bounds(const terrain *terrain, uint32_t level) {
    return terrain->layout.plots[level].bounds;
}

throng_point terrain_origin(const terrain *terrain, uint32_t level) {
    return terrain->layout.plots[level].origin;
}

vec terrain_point(const terrain *terrain, throng_point point, uint32_t level) {
    throng_point origin = terrain_origin(terrain, level);
    return (vec){(float)(point.x - origin.x), (float)(point.y - origin.y)};
}

static uint32_t level_at(const terrain *terrain, vec point) {
    return level_in_plots(terrain->layout.plots, terrain->layout.count, point);
}

throng_position terrain_position(const terrain *terrain, vec point) {
    uint32_t level = level_at(terrain, point);
    throng_point origin = terrain_origin(terrain, level);
    return (throng_position){origin.x + point.x, origin.y + point.y, level};
}

static bool is_open(const ground *ground) {
    return !ground->state.closed;
}

static bool can_open(const ground *ground) {
    return !is_obstacle(ground);
}

static bool is_closed(const ground *ground) {
    return ground->state.closed;
}

static inline const ground *uppermost(const terrain *terrain, vec point,
                                      bool (*counts)(const ground *ground)) {
    edge_run covers = edge_grid_at(&terrain->index.covers, point);
    while (covers.end > covers.begin) {
        const ground *ground = &terrain->grounds.items[(--covers.end)->tag];
        if (counts(ground) && ground->level == level_at(terrain, point) &&
            region_holds(&ground->region, point))
            return ground;
    }
    return NULL;
}

const ground *terrain_ground_at(const terrain *terrain, vec point) {
    return uppermost(terrain, point, is_open);
}

const ground *terrain_ground_or_door_at(const terrain *terrain, vec point) {
    return uppermost(terrain, point, can_open);
}

static bool is_clear_of_walls(const terrain *terrain, vec point, float radius, unsigned ignored) {
    if (!box_holds(terrain_bounds(terrain), point))
        return false;
    edge_run walls = edge_grid_at(&terrain->index.walls, point);
    FOR_EDGES(wall, walls)
        if (squared_distance_between(wall->a, wall->b, point) < radius * radius &&
            !(wall->tag & ignored))
            return false;
    return region_holds(&terrain->levels.items[level_at(terrain, point)], point);
}

bool terrain_has_room(const terrain *terrain, vec point, float radius) {
    return is_clear_of_walls(terrain, point, radius, 0) && !uppermost(terrain, point, is_closed);
}

bool terrain_has_room_when_open(const terrain *terrain, vec point, float radius) {
    return is_clear_of_walls(terrain, point, radius, MOVABLE_WALLS) &&
           !uppermost(terrain, point, is_obstacle);
}
