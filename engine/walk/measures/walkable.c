/* The walkable area of a shape, as the sum of thin slices that run west to east. A slice ends at
 * every corner, so only an edge that crosses another within one makes any error. */
#include "walk/measures/measure_set.h"

#include <stdlib.h>

enum { LEAST_SLICES = 256, MOST_SLICES = 16384 };

/* An edge's tag says whose outline it is on. */
enum { OF_SHAPE, OF_LEVEL, OF_BLOCKED_GROUND, OUTLINES };

typedef struct slice_edge {
    edge line;
    double x; /* Where it meets the middle of the slice in hand. */
} slice_edge;

typedef struct slicer {
    memory *memory;
    box bounds;
    VECTOR(slice_edge) edges;
    VECTOR(float) cuts;
} slicer;

static float low_y(const edge *line) {
    return MIN(line->a.y, line->b.y);
}

static float high_y(const edge *line) {
    return MAX(line->a.y, line->b.y);
}

/* Edges to the west of the bounds are kept too, since they say what is inside. */
static bool add_outline(slicer *s, const region *region, uint32_t tag) {
    vec shared = box_size(box_overlap(region->bounds, s->bounds));
    for (size_t i = 0; shared.x > 0 && shared.y > 0 && i < region->outline.count; i++) {
        edge line = {region->outline.items[i].a, region->outline.items[i].b, tag};
        if (high_y(&line) <= s->bounds.low.y || low_y(&line) >= s->bounds.high.y ||
            MIN(line.a.x, line.b.x) > s->bounds.high.x)
            continue;
        if (!VECTOR_PUSH(s->memory, &s->edges, (slice_edge){line, 0}))
            return false;
        if (MAX(line.a.x, line.b.x) >= s->bounds.low.x &&
            !(VECTOR_PUSH(s->memory, &s->cuts, MAX(low_y(&line), s->bounds.low.y)) &&
              VECTOR_PUSH(s->memory, &s->cuts, MIN(high_y(&line), s->bounds.high.y))))
            return false;
    }
    return true;
}

static int rising(const void *a, const void *b) {
    float left = *(const float *)a, right = *(const float *)b;
    return (left > right) - (left < right);
}

static int from_south(const void *a, const void *b) {
    return rising(&(float){low_y(&((const slice_edge *)a)->line)},
                  &(float){low_y(&((const slice_edge *)b)->line)});
}

/* The edges are nearly in order from the slice before. */
static void sort_from_west(slice_edge *edges, size_t count) {
    for (size_t i = 1; i < count; i++) {
        slice_edge moved = edges[i];
        size_t at = i;
        for (; at > 0 && edges[at - 1].x > moved.x; at--)
            edges[at] = edges[at - 1];
        edges[at] = moved;
    }
}

/* The first `*active` edges have begun. Those that have ended are dropped. */
static double walkable_metres_at(slicer *s, size_t *active, double y) {
    size_t kept = 0;
    FOR_ARRAY(each, s->edges.items, *active) {
        const edge *line = &each->line;
        if (high_y(line) <= y)
            continue;
        double x = line->a.x + (y - line->a.y) / ((double)line->b.y - line->a.y) *
                                   ((double)line->b.x - line->a.x);
        s->edges.items[kept++] = (slice_edge){*line, MIN(x, s->bounds.high.x)};
    }
    sort_from_west(s->edges.items, *active = kept);
    int depths[OUTLINES] = {0};
    double metres = 0;
    for (size_t i = 0; i < kept; i++) {
        const slice_edge *each = &s->edges.items[i];
        depths[each->line.tag] += each->line.b.y < each->line.a.y ? 1 : -1;
        if (depths[OF_SHAPE] > 0 && depths[OF_LEVEL] > 0 && depths[OF_BLOCKED_GROUND] <= 0)
            metres += (i + 1 < kept ? each[1].x : s->bounds.high.x) - each->x;
    }
    return metres;
}

static double add_up_slices(slicer *s) {
    qsort(s->cuts.items, s->cuts.count, sizeof *s->cuts.items, rising);
    qsort(s->edges.items, s->edges.count, sizeof *s->edges.items, from_south);
    double area = 0, south = s->bounds.low.y;
    double thinnest = s->cuts.count > MOST_SLICES ? box_size(s->bounds).y / MOST_SLICES : 0;
    size_t active = 0, begun = 0;
    FOR_EACH(cut, s->cuts) {
        if (*cut - south <= (*cut < s->bounds.high.y ? thinnest : 0))
            continue;
        double middle = (south + *cut) / 2;
        while (begun < s->edges.count && low_y(&s->edges.items[begun].line) <= middle)
            s->edges.items[active++] = s->edges.items[begun++];
        area += walkable_metres_at(s, &active, middle) * (*cut - south);
        south = *cut;
    }
    return area;
}

bool find_walkable_area(const terrain *terrain, memory *memory, uint32_t level,
                        const bool *is_blocked, const region *shape, double *square_metres) {
    const region *floor = &terrain->levels.items[level];
    slicer s = {memory, .bounds = box_overlap(shape->bounds, floor->bounds)};
    bool has_memory = add_outline(&s, shape, OF_SHAPE) && add_outline(&s, floor, OF_LEVEL);
    for (size_t i = 0; has_memory && i < terrain->grounds.count; i++)
        if (is_blocked[i] && terrain->grounds.items[i].level == level)
            has_memory = add_outline(&s, &terrain->grounds.items[i].region, OF_BLOCKED_GROUND);
    for (int i = 0; has_memory && i < LEAST_SLICES; i++)
        has_memory = VECTOR_PUSH(memory, &s.cuts,
                                 s.bounds.high.y - box_size(s.bounds).y * (float)i / LEAST_SLICES);
    *square_metres = has_memory && s.edges.count > 0 ? add_up_slices(&s) : 0;
    RELEASE_ALL(memory, s.edges.items, s.cuts.items);
    return has_memory;
}
