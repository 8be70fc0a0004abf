/* Where waypoints stand: at corners, along walls and borders, and sparsely over open ground. Their
 * number follows the detail of the floor far more than its area. Doors count as open. */
#ifndef WALK_ROUTES_WAYPOINTS_H
#define WALK_ROUTES_WAYPOINTS_H

#include "walk/floor/terrain.h"

/* How far waypoints stand from walls and borders. */
#define WAYPOINT_OFFSET 0.25F

typedef struct waypoint {
    vec at;
    vec outward; /* The direction away from the wall or the ground that it is beside, if any. */
    uint32_t zone;
} waypoint;

typedef VECTOR(waypoint) waypoint_list;

/* The calls that allocate return false if memory ran out. */

/* Fills an empty list, and gives an empty grid its cells, each of which is as wide as waypoints are
 * apart on open ground. */
bool waypoints_place(waypoint_list *waypoints, edge_grid *grid, memory *memory,
                     const terrain *terrain);
/* Adds waypoints along the inside of a shape. */
bool waypoints_add_inside(waypoint_list *waypoints, const edge_grid *grid, memory *memory,
                          const terrain *terrain, const region *shape);
/* Replaces what the grid holds by the waypoints, tagged with their numbers. */
bool waypoints_file(const waypoint_list *waypoints, edge_grid *grid, memory *memory);

enum { CELLS_AROUND = 9 };

/* The cells around a point, nearest first, so that most later candidates need no closer look. */
static inline edge_run cell_around(const edge_grid *grid, vec point, size_t index) {
    static const int8_t around[CELLS_AROUND][2] = {{0, 0}, {1, 0},  {-1, 0}, {0, 1},  {0, -1},
                                                   {1, 1}, {-1, 1}, {1, -1}, {-1, -1}};
    uint32_t column = edge_grid_column(grid, point.x) + (uint32_t)around[index][0];
    uint32_t row = edge_grid_row(grid, point.y) + (uint32_t)around[index][1];
    if (column >= grid->columns || row >= grid->rows)
        return (edge_run){grid->filed.items, grid->filed.items};
    return edge_grid_run(grid, row, (cell_range){column, column});
}

/* Loops over the filed waypoints in those cells. `break` leaves only one cell. */
#define FOR_WAYPOINTS_AROUND(name, grid, point)                                                    \
    for (size_t name##_cell = 0; name##_cell < CELLS_AROUND; name##_cell++)                        \
        for (edge_run name##_run = cell_around(grid, point, name##_cell);                          \
             name##_run.begin < name##_run.end; name##_run.begin = name##_run.end)                 \
            FOR_EDGES(name, name##_run)

#endif
