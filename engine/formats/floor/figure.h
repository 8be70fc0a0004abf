/* A point, a line or some polygons, as read from text. */
#ifndef FORMATS_FLOOR_FIGURE_H
#define FORMATS_FLOOR_FIGURE_H

#include "formats/reader.h"
#include "throng/walk.h"

typedef enum figure_kind { FIGURE_POLYGONS, FIGURE_LINE, FIGURE_POINT } figure_kind;

/* Polygons lie on one storey if the lowest point of each is not far above the highest of any other.
 * That leaves room for slopes and kerbs. All zeros is for polygons with no heights. */
typedef struct heights {
    bool are_given;
    double highest_bottom, lowest_top;
} heights;

/* Adds `more` to `all`, and refuses to mix storeys. */
bool join_heights(reader *r, place where, heights more, heights *all);

/* In the reader's memory. A point or a line has no rings. */
typedef struct figure {
    figure_kind kind;
    throng_polygons shape;
    heights heights;
} figure;

/* Well-known text, which begins at `where` in its file. Points among polygons are left out, as they
 * have no size. */
bool read_wkt(reader *r, text written, place where, figure *result);
/* A grid of the Moving AI benchmarks. The cell in row y and column x is the square metre whose
 * lowest corner is (x, y). */
bool read_grid_map(reader *r, text written, throng_polygons *shape);
/* The contents of a file in either format, which must hold some polygons. */
bool read_floor_plan(reader *r, text contents, figure *plan);

#endif
