/* Cutting lines and shapes into spans. */
#include "walk/measures/measure_set.h"

#include <stdlib.h>

/* A step ends within this of its start. */
#define REACH (LONGEST_STEP + 0.01F)

/* Testing a few edges costs less than finding where another span begins. */
enum { MOST_JOINED_EDGES = 4 };

/* The part of an edge that those in one strip may reach, and where they would start from. */
typedef struct reached_edge {
    float west, east;
    uint32_t strip;
    const edge *line;
} reached_edge;

typedef VECTOR(reached_edge) reached_list;

static reached_edge reach_from_strip(const measure_set *set, const edge *line, uint32_t strip) {
    float south = strip == 0 ? -INFINITY : (float)strip * STRIP_METRES - REACH;
    float north =
        strip == set->strip_count - 1 ? INFINITY : (float)(strip + 1) * STRIP_METRES + REACH;
    vec way = vec_from(line->a, line->b);
    float from = way.y == 0 ? 0 : clamped((south - line->a.y) / way.y, 0, 1);
    float to = way.y == 0 ? 1 : clamped((north - line->a.y) / way.y, 0, 1);
    float ends[] = {line->a.x + way.x * from, line->a.x + way.x * to};
    return (reached_edge){MIN(ends[0], ends[1]) - REACH, MAX(ends[0], ends[1]) + REACH, strip,
                          line};
}

static cell_range strips_near(const measure_set *set, const edge *line) {
    return (cell_range){nearest_strip(set, MIN(line->a.y, line->b.y) - REACH),
                        nearest_strip(set, MAX(line->a.y, line->b.y) + REACH)};
}

static uint32_t last_measure(const measure_set *set) {
    return (uint32_t)set->all.count - 1;
}

bool add_line_spans(measure_set *set, memory *memory, uint32_t segment) {
    const edge *line = &set->segments.items[segment];
    cell_range strips = strips_near(set, line);
    for (uint32_t strip = strips.first; strip <= strips.last; strip++) {
        reached_edge reached = reach_from_strip(set, line, strip);
        if (!VECTOR_PUSH(memory, &set->spans,
                         (measure_span){last_measure(set), strip, reached.west, reached.east,
                                        .edges = {segment, 1}}))
            return false;
    }
    return true;
}

static int by_strip_from_west(const void *a, const void *b) {
    const reached_edge *left = a, *right = b;
    return left->strip != right->strip ? (left->strip > right->strip ? 1 : -1)
                                       : (left->west > right->west) - (left->west < right->west);
}

static bool list_reached_edges(const measure_set *set, memory *memory, const region *shape,
                               box bounds, reached_list *list) {
    FOR_EACH(line, shape->outline) {
        cell_range strips = strips_near(set, line);
        uint32_t last = MIN(strips.last, nearest_strip(set, bounds.high.y));
        for (uint32_t strip = MAX(strips.first, nearest_strip(set, bounds.low.y)); strip <= last;
             strip++)
            if (!VECTOR_PUSH(memory, list, reach_from_strip(set, line, strip)))
                return false;
    }
    if (list->count > 0)
        qsort(list->items, list->count, sizeof *list->items, by_strip_from_west);
    return true;
}

static bool add_rising_edge(measure_set *set, memory *memory, const edge *line) {
    vec low = line->a.y < line->b.y ? line->a : line->b;
    vec high = line->a.y < line->b.y ? line->b : line->a;
    return low.y == high.y ||
           VECTOR_PUSH(memory, &set->edges,
                       (rising_edge){low.y, high.y, low.x, (high.x - low.x) / (high.y - low.y)});
}

static bool can_join(const measure_span *west, const measure_span *east) {
    return west->measure == east->measure && west->strip == east->strip &&
           west->east == east->west && west->edges.count + east->edges.count <= MOST_JOINED_EDGES;
}

/* Keeps the part of a span that is over the level, joined to the one before if that is worth it. */
static bool keep_span(measure_set *set, memory *memory, measure_span span, box bounds) {
    span.west = MAX(span.west, bounds.low.x - REACH);
    span.east = MIN(span.east, bounds.high.x + REACH);
    if (span.west >= span.east)
        return true;
    size_t count = set->spans.count;
    if (count == 0 || !can_join(&set->spans.items[count - 1], &span))
        return VECTOR_PUSH(memory, &set->spans, span);
    measure_span *last = &set->spans.items[count - 1];
    last->east = span.east;
    last->edges.count += span.edges.count;
    last->is_inside_to_east = span.is_inside_to_east;
    return true;
}

/* Edges whose reaches overlap make one span. Between two of those, all is inside or all outside. */
static bool add_spans(measure_set *set, memory *memory, const region *shape, box bounds,
                      const reached_list *list) {
    for (const reached_edge *next = list->items, *end = next + list->count; next < end;) {
        measure_span span = {last_measure(set), next->strip, next->west, next->east,
                             .edges.first = (uint32_t)set->edges.count};
        for (; next < end && next->strip == span.strip && next->west <= span.east; next++) {
            span.east = MAX(span.east, next->east);
            if (!add_rising_edge(set, memory, next->line))
                return false;
        }
        span.edges.count = (uint32_t)set->edges.count - span.edges.first;
        span.is_inside_to_east =
            next < end && next->strip == span.strip &&
            region_holds(shape, (vec){span.east, ((float)span.strip + 0.5F) * STRIP_METRES});
        if (!keep_span(set, memory, span, bounds))
            return false;
        if (span.is_inside_to_east &&
            !keep_span(set, memory,
                       (measure_span){span.measure, span.strip, span.east, next->west,
                                      (range){(uint32_t)set->edges.count, 0}, true},
                       bounds))
            return false;
    }
    return true;
}

bool add_shape_spans(measure_set *set, memory *memory, const region *shape, box level_bounds) {
    reached_list list = {0};
    bool has_memory = list_reached_edges(set, memory, shape, level_bounds, &list) &&
                      (list.count == 0 || add_spans(set, memory, shape, level_bounds, &list));
    memory_release(memory, list.items);
    return has_memory;
}
