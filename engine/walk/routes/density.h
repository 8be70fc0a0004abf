/* How many walkers who are awake stand in each square of the floor. */
#ifndef WALK_ROUTES_DENSITY_H
#define WALK_ROUTES_DENSITY_H

#include "walk/walkers/walkers.h"

/* No more bodies fit in a square of this size than a byte can count. */
#define DENSITY_CELLS_PER_METRE 0.625F

typedef struct density_map {
    uint8_t *counts;
    uint32_t columns, rows;
} density_map;

/* Returns false if memory ran out. */
bool density_init(density_map *map, memory *memory, box floor);
/* Counts afresh, between two paces. */
void density_count(density_map *map, const walkers *walkers, team *team);

/* The people in a square, interpolated between the middles of four. */
static inline float density_at(const density_map *map, vec point) {
    float x = clamped(point.x * DENSITY_CELLS_PER_METRE - 0.5F, 0, (float)map->columns - 2);
    float y = clamped(point.y * DENSITY_CELLS_PER_METRE - 0.5F, 0, (float)map->rows - 2);
    const uint8_t *south = map->counts + (size_t)(int)y * map->columns + (int)x;
    const uint8_t *north = south + map->columns;
    float east = x - (float)(int)x, up = y - (float)(int)y;
    return (1 - up) * ((1 - east) * (float)south[0] + east * (float)south[1]) +
           up * ((1 - east) * (float)north[0] + east * (float)north[1]);
}

#endif
