/* Tiles, for which a map's numbers are kept and drawn. On a small floor a tile is a square's cells.
 * On a larger one it is those of a block of squares, so that the record stays small. A block has a
 * tile for each part of it that walls keep apart. */
#ifndef SCENE_MAP_TILES_H
#define SCENE_MAP_TILES_H

#include "map_cells.h"

typedef struct tile {
    uint64_t mask; /* As for a cell, but of the block. */
    uint32_t block;
    float square_metres;
} tile;

/* Starts as zeros. */
typedef struct floor_tiles {
    square_grid blocks;
    tile *tiles; /* In order of block. */
    uint32_t count;
    uint32_t *of_cell;
} floor_tiles;

/* Returns false if memory ran out. The caller frees the tiles in either case. */
bool find_tiles(floor_tiles *self, const floor_cells *floor);
void free_tiles(floor_tiles *self);

/* As `PackedTiles` in web/maps.d.ts. */
json_t *tiles_json(const floor_tiles *self);

#endif
