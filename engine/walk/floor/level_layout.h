/* Where the levels lie in a walk's single plane. They have gaps between them, so that steering need
 * not know of levels. */
#ifndef WALK_FLOOR_LEVEL_LAYOUT_H
#define WALK_FLOOR_LEVEL_LAYOUT_H

#include "base/error.h"
#include "base/geometry.h"
#include "throng/walk.h"

/* A level's part of the plane. Plots are in order: west to east in rows, which run south to north.
 * Snapshots hold this struct as it is. */
typedef struct level_plot {
    box bounds;
    throng_point origin; /* The point of the level that lies at the plane's (0, 0). */
} level_plot;

typedef struct level_layout {
    level_plot *plots;
    uint32_t count;
    bool is_column; /* The plots are alike, and lie one north of another. */
    vec size;
} level_layout;

/* On failure, too, the caller releases `plots`. */
throng_status lay_out_levels(level_layout *layout, memory *memory, const throng_polygons *levels,
                             size_t count, throng_error *error);

/* A point that is in no plot belongs to one beside it. */
static inline uint32_t level_in_plots(const level_plot *plots, uint32_t count, vec point) {
    uint32_t first = 0;
    while (count > 1) {
        uint32_t half = count / 2;
        box middle = plots[first + half].bounds;
        bool is_past =
            point.y >= middle.high.y || (point.y >= middle.low.y && point.x >= middle.low.x);
        first += is_past ? half : 0;
        count = is_past ? count - half : half;
    }
    return first;
}

#endif
