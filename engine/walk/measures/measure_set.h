/* A scenario's counting lines and shapes, placed in the plane of its walk. Each is cut into spans,
 * so that those who may be at it are a few runs of the sorted slots. Worlds share all this. */
#ifndef WALK_MEASURES_MEASURE_SET_H
#define WALK_MEASURES_MEASURE_SET_H

#include "base/arena.h"
#include "base/range.h"
#include "throng/measures.h"
#include "walk/floor/terrain.h"

/* A stretch of one strip. Whoever starts a step there may cross one segment of a line, or end the
 * step in a shape. */
typedef struct measure_span {
    uint32_t measure, strip;
    float west, east; /* It has the first of these, and lacks the second. */
    range edges;      /* For a line, its one segment. For a shape, its rising edges. */
    bool is_inside_to_east;
} measure_span;

typedef struct measure {
    uint64_t identity; /* A hash of its whole definition. */
    uint32_t level;
    range spans;
    range segments;       /* Empty for a shape. */
    uint32_t most_nearby; /* How many can stand close to a line. */
    uint64_t window_paces;
    double square_metres, above;
} measure;

/* All zeros is an empty one. */
typedef struct measure_set {
    VECTOR(measure) all;
    VECTOR(measure_span) spans;
    edge_list segments;
    VECTOR(rising_edge) edges;
    double line_metres;
    /* The spans of strip `i` are those that `by_strip` lists from `strip_starts[i]` on. */
    uint32_t *strip_starts, *by_strip;
    uint32_t strip_count;
} measure_set;

/* `is_blocked` says for each ground whether nobody can ever walk there. Messages have no location.
 * On failure, too, the caller releases the set. */
throng_status measure_set_add(measure_set *set, memory *memory, const throng_walk *walk,
                              const bool *is_blocked, const throng_measure_def *def,
                              throng_error *error);
/* Comes after the last has been added. False if memory ran out. */
bool measure_set_index(measure_set *set, memory *memory);
void measure_set_release(measure_set *set, memory *memory);

/* spans.c. These add the spans of the set's last measure, and give false if memory ran out. */
bool add_line_spans(measure_set *set, memory *memory, uint32_t segment);
bool add_shape_spans(measure_set *set, memory *memory, const region *shape, box level_bounds);

/* walkable.c: the square metres of a shape that are on a level and not blocked. False if memory ran
 * out. */
bool find_walkable_area(const terrain *terrain, memory *memory, uint32_t level,
                        const bool *is_blocked, const region *shape, double *square_metres);

static inline bool is_line(const measure *measure) {
    return measure->segments.count > 0;
}

/* What lies beyond the plane belongs to the strip at its rim. */
static inline uint32_t nearest_strip(const measure_set *set, float y) {
    return (uint32_t)clamped(y * STRIPS_PER_METRE, 0, (float)(set->strip_count - 1));
}

static inline shape_part part_of(const measure_set *set, const measure_span *span) {
    return (shape_part){span->edges.count > 0 ? &set->edges.items[span->edges.first] : NULL,
                        span->edges.count, span->is_inside_to_east};
}

/* Loops over the spans that hold a point. */
/* NOLINTBEGIN(bugprone-macro-parentheses): it declares `span`. */
#define FOR_SPANS_AT(span, set, at)                                                                \
    for (uint32_t span##_strip = nearest_strip(set, (at).y),                                       \
                  span##_index = (set)->strip_starts[span##_strip];                                \
         span##_index < (set)->strip_starts[span##_strip + 1]; span##_index++)                     \
        for (const measure_span *span = &(set)->spans.items[(set)->by_strip[span##_index]];        \
             span && (at).x >= span->west && (at).x < span->east; span = NULL)
/* NOLINTEND(bugprone-macro-parentheses) */

#endif
