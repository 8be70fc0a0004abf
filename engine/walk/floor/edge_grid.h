/* Edges filed by the square cells that they come near. A point is an edge of no length. */
#ifndef WALK_FLOOR_EDGE_GRID_H
#define WALK_FLOOR_EDGE_GRID_H

#include "base/geometry.h"

typedef VECTOR(edge) edge_list;

/* A grid starts from edge_grid_over. Cells that are side by side hold adjacent runs of edges. */
typedef struct edge_grid {
    vec origin;
    float cells_per_metre;
    uint32_t columns, rows;
    uint32_t *starts;
    edge_list filed;
} edge_grid;

typedef struct edge_run {
    const edge *begin, *end;
} edge_run;

typedef struct cell_range {
    uint32_t first, last;
} cell_range;

/* NOLINTBEGIN(bugprone-macro-parentheses): it declares `name`. */
#define FOR_EDGES(name, run)                                                                       \
    for (const edge *name = (run).begin, *name##_end = (run).end; (name) < name##_end; (name)++)
/* NOLINTEND(bugprone-macro-parentheses) */

edge_grid edge_grid_over(box bounds, float cells_per_metre);
/* Replaces what the grid holds. Within a cell, edges keep their order. */
bool edge_grid_fill(edge_grid *grid, memory *memory, const edge_list *edges, float reach);
/* Does the same for a grid that has been filled before, and has room for these edges. */
void edge_grid_refill(edge_grid *grid, const edge_list *edges, float reach);
void edge_grid_release(edge_grid *grid, memory *memory);

/* The cells that come within `reach` of an edge: their rows, and their columns in one row. */
cell_range edge_grid_rows_near(const edge_grid *grid, const edge *line, float reach);
cell_range edge_grid_columns_near(const edge_grid *grid, const edge *line, float reach,
                                  uint32_t row);

/* Whatever is beyond the grid belongs to the cells at its rim. */
static inline uint32_t edge_grid_column(const edge_grid *grid, float x) {
    float column = (x - grid->origin.x) * grid->cells_per_metre;
    return (uint32_t)clamped(column, 0, (float)(grid->columns - 1));
}

static inline uint32_t edge_grid_row(const edge_grid *grid, float y) {
    float row = (y - grid->origin.y) * grid->cells_per_metre;
    return (uint32_t)clamped(row, 0, (float)(grid->rows - 1));
}

static inline edge_run edge_grid_run(const edge_grid *grid, uint32_t row, cell_range columns) {
    const uint32_t *starts = grid->starts + (size_t)row * grid->columns;
    return (edge_run){grid->filed.items + starts[columns.first],
                      grid->filed.items + starts[columns.last + 1]};
}

static inline edge_run edge_grid_run_in_box(const edge_grid *grid, uint32_t row, box bounds) {
    return edge_grid_run(
        grid, row,
        (cell_range){edge_grid_column(grid, bounds.low.x), edge_grid_column(grid, bounds.high.x)});
}

/* Loops over the edges in the cells that a box touches, once for each cell that holds them. */
#define FOR_EDGES_IN_BOX(name, grid, bounds)                                                       \
    for (uint32_t name##_row = edge_grid_row(grid, (bounds).low.y),                                \
                  name##_last = edge_grid_row(grid, (bounds).high.y);                              \
         name##_row <= name##_last; name##_row++)                                                  \
        FOR_EDGES(name, edge_grid_run_in_box(grid, name##_row, bounds))

static inline edge_run edge_grid_at(const edge_grid *grid, vec point) {
    uint32_t column = edge_grid_column(grid, point.x);
    return edge_grid_run(grid, edge_grid_row(grid, point.y), (cell_range){column, column});
}

#endif
