/* A floor's levels are drawn side by side, so that one map shows them all. */
#ifndef SCENE_LEVELS_H
#define SCENE_LEVELS_H

#include "common/areas.h"
#include "throng/floor.h"

#include <math.h>

/* A box is in metres, and is empty unless east is past west. */
typedef struct box {
    double west, south, east, north;
} box;

#define EMPTY_BOX ((box){INFINITY, INFINITY, -INFINITY, -INFINITY})

box box_with(box bounds, const throng_point *points, size_t count);
/* The middle of the box around it. */
throng_point middle_of(const throng_polygons *shape);
/* Of a ring. It is negative if the ring runs clockwise. */
double signed_area(const throng_point *points, size_t count);

typedef struct level {
    throng_point shift; /* From the floor's own coordinates to the map's. */
    box bounds;         /* On the map. */
} level;

/* Without a floor there is one level, around the areas and entries. */
typedef struct layout {
    level *levels;
    uint32_t level_count;
    box bounds; /* Empty if nothing has a place. */
} layout;

/* Replaces the layout, unless memory runs out. The caller frees the last one's levels. */
bool lay_out(layout *self, const throng_world *world);

static inline throng_point on_map(const layout *self, uint32_t index, double x, double y) {
    throng_point shift = self->levels[index < self->level_count ? index : 0].shift;
    return (throng_point){x + shift.x, y + shift.y};
}

static inline bool is_empty(box bounds) {
    return !(bounds.east > bounds.west && bounds.north > bounds.south);
}

#endif
