/* What the loops of the walkers' sort are given. */
#ifndef SIMD_SORTING_H
#define SIMD_SORTING_H

#include "throng/base.h"

/* Where one tile ends and the next begins. */
typedef struct tile_edge {
    int32_t strip;
    float x;
} tile_edge;

typedef struct leaver_search {
    const float *y, *next_x, *next_y; /* These begin at the tile's first slot. */
    uint32_t count;
    tile_edge low, high;
    uint64_t *leavers;
} leaver_search;

/* Each item of a column is four bytes. */
typedef struct column_move {
    void *to;
    const void *from;
} column_move;

/* `sources` and `scratch` must have room for an item for each slot, and this many more. */
enum { GATHER_MARGIN = 16, MOVED_COLUMNS = 9 };

typedef struct gathering {
    column_move moves[MOVED_COLUMNS];
    const uint32_t *sources; /* One for each slot from `first` to `end` - 1. */
    uint32_t first, end;
    uint32_t old_first, old_end; /* Most sources lie in this range, and nearly in order. */
    uint32_t *scratch;
} gathering;

/* Sets a bit for each walker that has left the tile or its strip, and counts the rest. */
typedef uint32_t leaver_kernel(const leaver_search *search);
typedef void gather_kernel(const gathering *job);

#endif
