#include "formats/tables/packed_cells.h"

#include <float.h>

static throng_cell_type type_for(const packed_cells *cells, double number) {
    if (is_whole_up_to(number, UINT32_MAX - 1))
        return number < UINT8_MAX    ? THRONG_UINT8
               : number < UINT16_MAX ? THRONG_UINT16
                                     : THRONG_UINT32;
    if (isnan(number))
        return THRONG_UINT8;
    return cells->is_exact || fabs(number) > FLT_MAX ? THRONG_DOUBLE : THRONG_FLOAT;
}

static void store_cell(void *items, throng_cell_type type, size_t row, double number) {
    uint32_t whole = type > THRONG_UINT32 || isnan(number) ? UINT32_MAX : (uint32_t)number;
    if (type == THRONG_UINT8)
        ((uint8_t *)items)[row] = (uint8_t)whole;
    else if (type == THRONG_UINT16)
        ((uint16_t *)items)[row] = (uint16_t)whole;
    else if (type == THRONG_UINT32)
        ((uint32_t *)items)[row] = whole;
    else if (type == THRONG_FLOAT)
        ((float *)items)[row] = (float)number;
    else
        ((double *)items)[row] = number;
}

static bool repack(packed_cells *cells, memory *memory, throng_cell_type type, size_t capacity) {
    void *items = memory_allocate(memory, capacity, cell_size(type));
    if (!items)
        return false;
    if (type == cells->type && cells->count > 0)
        memcpy(items, cells->items, cells->count * cell_size(type));
    for (size_t row = 0; type != cells->type && row < cells->count; row++)
        store_cell(items, type, row, unpack_cell(cells, row));
    memory_release(memory, cells->items);
    *cells = (packed_cells){items, cells->count, capacity, type, cells->is_exact};
    return true;
}

bool pack_cell(packed_cells *cells, memory *memory, size_t row, double number) {
    throng_cell_type needed = type_for(cells, number), type = MAX(needed, cells->type);
    size_t capacity = row < cells->capacity ? cells->capacity : row + row / 2 + 256;
    if ((type != cells->type || capacity != cells->capacity) &&
        !repack(cells, memory, type, capacity))
        return false;
    store_cell(cells->items, type, row, number);
    cells->count = MAX(cells->count, row + 1);
    return true;
}
