#include "walk/floor/edge_grid.h"

#include "base/assert.h"

edge_grid edge_grid_over(box bounds, float cells_per_metre) {
    vec size = vec_scale(box_size(bounds), cells_per_metre);
    return (edge_grid){.origin = bounds.low,
                       .cells_per_metre = cells_per_metre,
                       .columns = (uint32_t)size.x + 1,
                       .rows = (uint32_t)size.y + 1};
}

cell_range edge_grid_rows_near(const edge_grid *grid, const edge *line, float reach) {
    return (cell_range){edge_grid_row(grid, MIN(line->a.y, line->b.y) - reach),
                        edge_grid_row(grid, MAX(line->a.y, line->b.y) + reach)};
}

cell_range edge_grid_columns_near(const edge_grid *grid, const edge *line, float reach,
                                  uint32_t row) {
    vec way = vec_from(line->a, line->b);
    float from = line->a.x, to = line->b.x;
    if (way.y != 0) {
        float south = grid->origin.y + (float)row / grid->cells_per_metre - reach;
        float north = grid->origin.y + (float)(row + 1) / grid->cells_per_metre + reach;
        from = line->a.x + way.x * clamped((south - line->a.y) / way.y, 0, 1);
        to = line->a.x + way.x * clamped((north - line->a.y) / way.y, 0, 1);
    }
    return (cell_range){edge_grid_column(grid, MIN(from, to) - reach),
                        edge_grid_column(grid, MAX(from, to) + reach)};
}

/* Advances the counter of each cell near each edge, and files the edges if given somewhere to. */
static size_t visit_cells(const edge_grid *grid, const edge_list *edges, float reach,
                          uint32_t *counters, edge *filed) {
    size_t total = 0;
    FOR_EACH(line, *edges) {
        cell_range rows = edge_grid_rows_near(grid, line, reach);
        for (uint32_t row = rows.first; row <= rows.last; row++) {
            cell_range columns = edge_grid_columns_near(grid, line, reach, row);
            for (uint32_t column = columns.first; column <= columns.last; column++, total++) {
                uint32_t at = counters[(size_t)row * grid->columns + column]++;
                if (filed)
                    filed[at] = *line;
            }
        }
    }
    return total;
}

/* Counts two cells on, and returns how many edges are to be filed. */
static size_t count_edges(edge_grid *grid, const edge_list *edges, float reach) {
    memset(grid->starts, 0, (grid->columns * (size_t)grid->rows + 2) * sizeof(uint32_t));
    return visit_cells(grid, edges, reach, grid->starts + 2, NULL);
}

/* Files with the counters one cell on, so that each ends up as the next cell's start. */
static void file_edges(edge_grid *grid, const edge_list *edges, float reach) {
    for (size_t cell = 2, end = grid->columns * (size_t)grid->rows + 2; cell < end; cell++)
        grid->starts[cell] += grid->starts[cell - 1];
    ASSERT(grid->starts[grid->columns * (size_t)grid->rows + 1] <= grid->filed.capacity,
           "room was reserved");
    visit_cells(grid, edges, reach, grid->starts + 1, grid->filed.items);
}

bool edge_grid_fill(edge_grid *grid, memory *memory, const edge_list *edges, float reach) {
    if (!grid->starts && !memory_resize(memory, &grid->starts, 0,
                                        grid->columns * (size_t)grid->rows + 2, sizeof(uint32_t)))
        return false;
    size_t total = count_edges(grid, edges, reach);
    if (total >= UINT32_MAX || !VECTOR_RESERVE(memory, &grid->filed, total + 1))
        return false;
    file_edges(grid, edges, reach);
    return true;
}

void edge_grid_refill(edge_grid *grid, const edge_list *edges, float reach) {
    count_edges(grid, edges, reach);
    file_edges(grid, edges, reach);
}

void edge_grid_release(edge_grid *grid, memory *memory) {
    RELEASE_ALL(memory, grid->starts, grid->filed.items);
    *grid = (edge_grid){0};
}
