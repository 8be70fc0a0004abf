/* The floor as cells, in which people are counted. The map is cut into squares, and a square has a
 * cell for each part of it that walls, obstacles and doors keep apart. */
#ifndef SCENE_MAP_CELLS_H
#define SCENE_MAP_CELLS_H

#include "map_spans.h"

/* A square is sampled at 8 by 8 points. A mask has a bit for each, in rows from the south-west. */
enum { POINTS_A_SIDE = 8 };

/* Squares in rows from the south-west. */
typedef struct square_grid {
    throng_point origin;
    double side;
    uint32_t columns, rows;
} square_grid;

typedef struct cell {
    uint64_t mask; /* A square's cells share out all its points, even those in walls. */
    uint32_t square;
    uint32_t door; /* The named ground that it is in, or THRONG_NONE. */
    float square_metres;
} cell;

/* List i is the items from `starts[i]` up to `starts[i + 1]`. */
typedef struct index_lists {
    uint32_t *starts, *items;
} index_lists;

/* Starts as zeros. */
typedef struct floor_cells {
    square_grid grid;
    uint32_t *first_cells; /* By square, and one more. */
    cell *cells;           /* In order of square. */
    uint32_t count;
    index_lists adjacent; /* By cell: those that one can step into from it. */
} floor_cells;

/* Returns false if memory ran out. The caller frees the cells in either case. */
bool find_cells(floor_cells *self, const scene *viewed);
void free_cells(floor_cells *self);

/* Gives each point that none of the masks has to the nearest of them. One must have a point. */
void share_out_points(uint64_t *masks, size_t count);

/* A list of numbers that grows. It starts as zeros, and the caller frees its items. */
typedef struct index_list {
    uint32_t *items;
    size_t count, room;
} index_list;

/* Returns false if memory ran out. */
bool make_room_for(index_list *list, size_t more);

/* The cell that has a point of the lattice. THRONG_NONE if its square has no floor. */
static inline uint32_t cell_of_point(const floor_cells *self, uint32_t x, uint32_t y) {
    uint32_t square = y / POINTS_A_SIDE * self->grid.columns + x / POINTS_A_SIDE;
    uint32_t found = self->first_cells[square], end = self->first_cells[square + 1];
    uint64_t bit = UINT64_C(1) << (y % POINTS_A_SIDE * POINTS_A_SIDE + x % POINTS_A_SIDE);
    while (found + 1 < end && !(self->cells[found].mask & bit))
        found++;
    return found < end ? found : THRONG_NONE;
}

/* Likewise for any place on the map. */
static inline uint32_t cell_at(const floor_cells *self, throng_point at) {
    const square_grid *grid = &self->grid;
    double points_a_metre = POINTS_A_SIDE / grid->side;
    double x = (at.x - grid->origin.x) * points_a_metre;
    double y = (at.y - grid->origin.y) * points_a_metre;
    return x >= 0 && x < grid->columns * POINTS_A_SIDE && y >= 0 && y < grid->rows * POINTS_A_SIDE
               ? cell_of_point(self, (uint32_t)x, (uint32_t)y)
               : THRONG_NONE;
}

#endif
