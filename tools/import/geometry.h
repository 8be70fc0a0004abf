/* Plane geometry, on GEOS. Shapes never change and nobody frees one: they last until the program
 * ends, or until release_shapes. A failure in GEOS ends the program. */
#ifndef IMPORT_GEOMETRY_H
#define IMPORT_GEOMETRY_H

#include "lists.h"

#include <geos_c.h>
#include <math.h>

/* Lines are joined, and results written, on a grid of a millimetre. */
#define GRID_STEPS 1000.0
#define GRID (1 / GRID_STEPS)
/* In metres: the narrowest passage that walkers can use, and the wall that a bare line makes. */
#define NARROWEST_PASSAGE 0.5
#define LINE_THICKNESS 0.02

typedef struct point {
    double x, y;
} point;
typedef LIST(point) point_list;

typedef struct box {
    point low, high;
} box;
#define EMPTY_BOX ((box){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}})

typedef const GEOSGeometry *shape;
typedef LIST(shape) shape_list;
typedef const GEOSPreparedGeometry *prepared_shape;

static inline point minus(point a, point b) {
    return (point){a.x - b.x, a.y - b.y};
}

static inline point moved(point from, point direction, double length) {
    return (point){from.x + direction.x * length, from.y + direction.y * length};
}

static inline point midpoint(point a, point b) {
    return moved(a, minus(b, a), 0.5);
}

static inline double dot(point a, point b) {
    return a.x * b.x + a.y * b.y;
}

static inline double cross(point a, point b) {
    return a.x * b.y - a.y * b.x;
}

static inline double distance(point a, point b) {
    return sqrt(dot(minus(a, b), minus(a, b)));
}

static inline point direction_to(point from, point to) {
    return moved((point){0, 0}, minus(to, from), 1 / fmax(distance(from, to), 1e-12));
}

static inline box box_with(box bounds, point p) {
    return (box){{fmin(bounds.low.x, p.x), fmin(bounds.low.y, p.y)},
                 {fmax(bounds.high.x, p.x), fmax(bounds.high.y, p.y)}};
}

static inline box box_around(point a, point b, double margin) {
    box tight = box_with((box){a, a}, b);
    return (box){moved(tight.low, (point){1, 1}, -margin),
                 moved(tight.high, (point){1, 1}, margin)};
}

static inline bool box_holds(box bounds, point p) {
    return p.x >= bounds.low.x && p.x <= bounds.high.x && p.y >= bounds.low.y &&
           p.y <= bounds.high.y;
}

static inline double longer_side(box bounds) {
    return fmax(bounds.high.x - bounds.low.x, bounds.high.y - bounds.low.y);
}

point nearest_on_segment(point p, point a, point b);

void start_geometry(void);
/* Takes over the result of a call on GEOS. */
shape kept(GEOSGeometry *made);
/* Frees the shapes and prepared shapes that were made since the mark. */
size_t mark_shapes(void);
void release_shapes(size_t mark);
/* The same, but returns a copy of one of them. */
shape release_all_but(size_t mark, shape survivor);

shape point_shape(point p);
shape line_shape(const point *points, size_t count);
shape segment_shape(point a, point b);
/* The inside of a line whose last point repeats its first. The line may cross itself. */
shape filled_shape(const point *points, size_t count);
shape filled_ring(shape ring);
shape box_shape(box bounds);
shape collection_of(const shape_list *shapes);
/* Mends polygons that cross themselves. */
shape made_valid(shape any);

/* Polygons stay valid, and their rings come in an order that depends only on the shape. */
shape rounded_to_grid(shape any);

/* Adds the single points (0), lines (1) or polygons (2) that a shape is made of. */
void add_parts(shape_list *parts, shape any, int dimension);
/* Replaces the list's contents with the points of a line or a ring. */
void read_points(point_list *points, shape line);
/* Ring 0 is the outer one. */
shape ring_of(shape polygon, int index);
int count_rings(shape polygon);

bool is_empty(shape any);
double area_of(shape any);
double length_of(shape any);
box bounds_of(shape any);
point point_within(shape any);
/* Whether a polygon is no wider than `width`, nearly everywhere. */
bool is_thin(shape polygon, double width);

prepared_shape prepared(shape any);
bool holds_point(prepared_shape area, point p);

/* Of their polygons. */
shape union_of(const shape_list *shapes);
shape union_of_two(shape a, shape b);
shape overlap_of(shape a, shape b);
/* The polygons of `whole`, less all the cutters. */
shape without(shape whole, const shape_list *cutters);
/* A band along a line, with sharp corners. `cap` is one of GEOSBUF_CAP_*. */
shape band_along(shape line, double width, int cap);
/* The same with round corners and ends, around a shape of any kind. */
shape grown(shape any, double margin);

#endif
