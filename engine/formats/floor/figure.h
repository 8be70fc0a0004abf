/* A point, a line or some polygons, as read from text. */
#ifndef FORMATS_FLOOR_FIGURE_H
#define FORMATS_FLOOR_FIGURE_H

#include "formats/reader.h"
#include "throng/walk.h"

typedef enum figure_kind { FIGURE_POLYGONS, FIGURE_LINE, FIGURE_POINT } figure_kind;

/* A figure lives in the reader's memory. A point or a line has no rings. */
typedef struct figure {
    figure_kind kind;
    throng_polygons shape;
    const double *z; /* Each point's height, or NaN. Null if no point has one. */
    source_location location;
    const source_location *ring_locations; /* Null if `place` stands for them all. */
} figure;

/* Reads well-known text, which begins at `where` in its file. Points among polygons are left out,
 * as they have no size. */
bool read_wkt(reader *r, text written, source_location where, figure *result);
/* Reads a grid of the Moving AI benchmarks. The cell in row y and column x is the square metre
 * whose lowest corner is (x, y). */
bool read_grid_map(reader *r, text written, throng_polygons *shape);
/* Reads the contents of a file in either format, which must hold some polygons. */
bool read_floor_plan(reader *r, text contents, figure *plan);

/* Whether a coordinate system measures the ground in metres. False for an unknown code. */
bool is_metric_system(int64_t srid);

#endif
