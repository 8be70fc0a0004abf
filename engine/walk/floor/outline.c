/* The outline of a union of polygons: each edge is cut wherever another meets it, and the pieces
 * that have the inside on one hand and the outside on the other are kept. */
#include "walk/floor/region.h"

/* Rooms that were drawn to touch may be this far apart after rounding. */
#define TOUCHING 0.0015
#define PROBE 0.002

enum { MOST_EDGES_IN_A_CELL = 4096 };

typedef struct tracer {
    region *region;
    memory *memory;
    throng_point origin;
    const char *name;
    throng_error *error;
    VECTOR(double) cuts; /* Shares of the edge in hand, in rising order. */
} tracer;

static vec point_on(const edge *line, double share) {
    return snapped(line->a.x + share * ((double)line->b.x - line->a.x),
                   line->a.y + share * ((double)line->b.y - line->a.y));
}

static throng_status refuse_near(const tracer *t, const char *fault, vec point) {
    return REFUSE(t->error, "%s %s at (%.2f %.2f)", t->name, fault, point.x + t->origin.x,
                  point.y + t->origin.y);
}

static throng_status add_cut(tracer *t, double share) {
    TRY_MEMORY(t->error, VECTOR_PUSH(t->memory, &t->cuts, share));
    size_t at = t->cuts.count - 1;
    for (; at > 0 && t->cuts.items[at - 1] > share; at--)
        t->cuts.items[at] = t->cuts.items[at - 1];
    t->cuts.items[at] = share;
    return THRONG_OK;
}

/* Whether the ends of `other` are well to either side of the line. */
static bool straddles(const edge *line, const edge *other) {
    double a = side_of(line, other->a.x, other->a.y), b = side_of(line, other->b.x, other->b.y);
    return a * b < 0 && MIN(fabs(a), fabs(b)) > TOUCHING * vec_distance(line->a, line->b);
}

static throng_status cut_if_touched(tracer *t, const edge *line, vec point) {
    double length = vec_distance(line->a, line->b);
    double share = vec_dot(vec_from(line->a, point), vec_from(line->a, line->b)) / length / length;
    bool touches = fabs(side_of(line, point.x, point.y)) <= TOUCHING * length;
    return touches && share > 0 && share < 1 ? add_cut(t, share) : THRONG_OK;
}

static throng_status cut_by(tracer *t, const edge *line, const edge *other) {
    if (!straddles(line, other) || !straddles(other, line)) {
        TRY(cut_if_touched(t, line, other->a));
        return cut_if_touched(t, line, other->b);
    }
    double a = side_of(other, line->a.x, line->a.y), b = side_of(other, line->b.x, line->b.y);
    if (line->tag == other->tag)
        return refuse_near(t, "crosses itself", point_on(line, a / (a - b)));
    return add_cut(t, a / (a - b));
}

static throng_status find_cuts(tracer *t, const edge *line) {
    const edge_grid *grid = &t->region->rings;
    t->cuts.count = 0;
    cell_range rows = edge_grid_rows_near(grid, line, 0);
    for (uint32_t row = rows.first; row <= rows.last; row++) {
        cell_range columns = edge_grid_columns_near(grid, line, 0, row);
        edge_run near = edge_grid_run(grid, row, columns);
        if (near.end - near.begin >
            (ptrdiff_t)MOST_EDGES_IN_A_CELL * (columns.last - columns.first + 1))
            return refuse_near(t, "has thousands of edges close together; simplify it", line->a);
        FOR_EDGES(other, near)
            TRY(cut_by(t, line, other));
    }
    return add_cut(t, 1);
}

/* Whether an earlier polygon has an edge that runs the same way through this point. */
static bool is_repeat(const region *region, const edge *line, vec point) {
    edge_run near = edge_grid_at(&region->rings, point);
    FOR_EDGES(other, near)
        if (other->tag < line->tag &&
            squared_distance_between(other->a, other->b, point) < TOUCHING * TOUCHING &&
            vec_dot(vec_towards(line->a, line->b), vec_towards(other->a, other->b)) > 0.999F)
            return true;
    return false;
}

static bool is_on_outline(const region *region, const edge *piece) {
    vec left = vec_left(vec_towards(piece->a, piece->b));
    double x = ((double)piece->a.x + piece->b.x) / 2, y = ((double)piece->a.y + piece->b.y) / 2;
    return region_winding(region, x - left.x * PROBE, y - left.y * PROBE) <= 0 &&
           region_winding(region, x + left.x * PROBE, y + left.y * PROBE) > 0 &&
           !is_repeat(region, piece, (vec){(float)x, (float)y});
}

static throng_status trace_edge(tracer *t, const edge *line) {
    TRY(find_cuts(t, line));
    edge piece = {line->a, line->a, line->tag};
    for (size_t i = 0; i < t->cuts.count; i++) {
        piece = (edge){piece.b, point_on(line, t->cuts.items[i]), line->tag};
        if (squared_distance(piece.a, piece.b) == 0)
            continue;
        if (!is_on_outline(t->region, &piece))
            t->region->overlaps = true;
        else if (VECTOR_PUSH(t->memory, &t->region->outline, piece))
            t->region->square_metres += side_of(&piece, 0, 0) / 2;
        else
            return OUT_OF_MEMORY(t->error);
    }
    return THRONG_OK;
}

throng_status region_find_outline(region *region, memory *memory, const edge_list *rings,
                                  throng_point origin, const char *name, throng_error *error) {
    tracer t = {.region = region, .memory = memory, .origin = origin, .name = name, .error = error};
    throng_status status = THRONG_OK;
    for (size_t i = 0; i < rings->count && status == THRONG_OK; i++)
        status = trace_edge(&t, &rings->items[i]);
    memory_release(memory, t.cuts.items);
    if (status == THRONG_OK && region->square_metres < 0.001)
        return REFUSE(error, "%s encloses nothing; coordinates are in metres, not degrees", name);
    return status;
}
