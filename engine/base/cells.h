/* The cells of a population's columns, whatever their type. */
#ifndef BASE_CELLS_H
#define BASE_CELLS_H

#include "throng/population.h"

#include <math.h>

static inline size_t cell_size(throng_cell_type type) {
    return type == THRONG_DOUBLE ? 8 : type >= THRONG_UINT32 ? 4 : type == THRONG_UINT16 ? 2 : 1;
}

/* NaN for an empty cell. */
static inline double cell_at(const throng_population_column *column, size_t row) {
    uint32_t whole;
    switch (column->type) {
    case THRONG_UINT8:
        whole = ((const uint8_t *)column->cells)[row];
        return whole == UINT8_MAX ? (double)NAN : whole;
    case THRONG_UINT16:
        whole = ((const uint16_t *)column->cells)[row];
        return whole == UINT16_MAX ? (double)NAN : whole;
    case THRONG_UINT32:
        whole = ((const uint32_t *)column->cells)[row];
        return whole == UINT32_MAX ? (double)NAN : whole;
    case THRONG_FLOAT:
        return ((const float *)column->cells)[row];
    default:
        return ((const double *)column->cells)[row];
    }
}

/* Whether a number is a whole one from 0 to `most`, which fits in 32 bits. */
static inline bool is_whole_up_to(double number, double most) {
    return number >= 0 && number <= most && number == (double)(uint32_t)number;
}

#endif
