/* A growing column of numbers, in the narrowest type that has held them all so far. */
#ifndef FORMATS_TABLES_PACKED_CELLS_H
#define FORMATS_TABLES_PACKED_CELLS_H

#include "base/cells.h"
#include "base/memory.h"

/* All zeros is an empty one. */
typedef struct packed_cells {
    void *items;
    size_t count, capacity;
    throng_cell_type type;
    bool is_exact; /* Fractions are kept as doubles, and not as floats. */
} packed_cells;

/* Replaces a cell, or adds one if `row` is the count. NaN is an empty cell. False if memory ran
 * out.
 */
bool pack_cell(packed_cells *cells, memory *memory, size_t row, double number);

static inline double unpack_cell(const packed_cells *cells, size_t row) {
    return cell_at(&(throng_population_column){.type = cells->type, .cells = cells->items}, row);
}

#endif
