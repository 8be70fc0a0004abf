/* A shape, checked and placed in the plane. */
#ifndef WALK_FLOOR_REGION_H
#define WALK_FLOOR_REGION_H

#include "base/error.h"
#include "throng/walk.h"
#include "walk/floor/edge_grid.h"

typedef struct region {
    box bounds;
    edge_grid rings;   /* The given edges, with the inside on the left, tagged by polygon. */
    edge_list outline; /* The edges of the polygons' union. */
    bool overlaps;     /* Its polygons touch or overlap. */
    bool is_box;       /* It fills its bounds, as most shapes do. */
    double square_metres;
} region;

/* Refuses a shape whose counts or numbers make no sense. */
throng_status shape_check(const throng_polygons *shape, const char *name, throng_error *error);

/* `origin` is the point that becomes (0, 0), and `name` is what messages call the shape. On
 * failure, too, the caller releases the region. */
throng_status region_init(region *region, memory *memory, const throng_polygons *shape,
                          throng_point origin, const char *name, throng_error *error);
void region_release(region *region, memory *memory);

bool region_holds(const region *region, vec point);
/* Returns the nearest point of the outline, and the direction from there into the region. */
vec region_nearest(const region *region, vec point, vec *inward);

/* For outline.c: how many polygons cover a point, and the union. */
int region_winding(const region *region, double x, double y);
throng_status region_find_outline(region *region, memory *memory, const edge_list *rings,
                                  throng_point origin, const char *name, throng_error *error);

/* Corners lie on a lattice that floats hold exactly, and on which doubles multiply exactly. */
static inline vec snapped(double x, double y) {
    return (vec){(float)(floor(x * 1024 + 0.5) / 1024), (float)(floor(y * 1024 + 0.5) / 1024)};
}

/* Twice the area of the triangle; positive if the point is on the edge's left. */
static inline double side_of(const edge *line, double x, double y) {
    return ((double)line->b.x - line->a.x) * (y - line->a.y) -
           ((double)line->b.y - line->a.y) * (x - line->a.x);
}

#endif
