/* Where a floor is walkable along each of a set of parallel lines. */
#ifndef SCENE_MAP_SPANS_H
#define SCENE_MAP_SPANS_H

#include "scene.h"

/* Points `pitch` apart on the map. Point (0, 0) is half a pitch north and east of `origin`. */
typedef struct lattice {
    throng_point origin;
    double pitch;
} lattice;

/* A walkable stretch of a row or a column of a lattice. Its ends count points, and may lie between
 * two. */
typedef struct span {
    uint32_t line;
    double from, to;
    uint32_t door;      /* The uppermost named ground that covers it, or THRONG_NONE. */
    bool has_odd_doors; /* An odd number cover it. That changes at the edge of any one. */
    bool is_joined;     /* No wall lies between it and the span before. */
} span;

/* The caller frees the items, which are null if memory ran out. */
typedef struct span_list {
    span *items;
    size_t count;
} span_list;

/* In order of line, and then of `from`. */
span_list find_spans(const scene *viewed, lattice points, bool along_columns);

typedef struct floor_size {
    double square_metres; /* Where parts of a level overlap, each counts. */
    double wall_metres;
    uint64_t hash; /* Of all that decides the spans. */
} floor_size;

floor_size measure_floor(const scene *viewed);

#endif
