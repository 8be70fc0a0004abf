/* One polygon of a floor, and how high it is at each point. */
#ifndef FORMATS_FLOOR_SURFACE_H
#define FORMATS_FLOOR_SURFACE_H

#include "formats/reader.h"
#include "throng/walk.h"

#include <math.h>

/* Points that are within this many metres are taken to be the same. */
#define SAME_POINT 0.01

/* An interval is empty if `low` is above `high`. */
typedef struct interval {
    double low, high;
} interval;

#define NO_INTERVAL ((interval){INFINITY, -INFINITY})

static inline bool is_empty(interval span) {
    return span.low > span.high;
}

static inline interval joined(interval a, interval b) {
    return (interval){fmin(a.low, b.low), fmax(a.high, b.high)};
}

/* The gap is negative if the intervals overlap. */
static inline double gap_between(interval a, interval b) {
    return fmax(a.low - b.high, b.low - a.high);
}

typedef struct bounds {
    interval x, y, z;
} bounds;

typedef struct corner {
    double x, y, z;
    size_t next; /* The index of the next corner round its ring. */
} corner;

typedef struct surface {
    const corner *corners; /* The outline and its holes. Each corner starts an edge. */
    size_t count;
    bounds box;
    bool has_heights; /* If not, every z is 0. */
    uint32_t level;
    source_location location;
} surface;

void bounds_add(bounds *box, corner point);
bool meet_in_plan(const bounds *a, const bounds *b);
/* The heights at a point. They are empty if the point is off the surface. It is one value unless
 * the surface is warped or upright.
 */
interval height_at(const surface *polygon, double x, double y);

/* Some point well inside the polygon, if it has any. */
corner inner_point(const surface *polygon);

/* Whether two edges cross in plan, and if so the point on each. */
bool cross_in_plan(const corner first[2], const corner second[2], corner crossings[2]);

#endif
