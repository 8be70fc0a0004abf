#include "walk/floor/region.h"

#define FILING_REACH 0.01F

throng_status shape_check(const throng_polygons *shape, const char *name, throng_error *error) {
    if (!shape->points || shape->point_count < 3)
        return REFUSE(error, "%s needs a polygon of at least three points", name);
    if (shape->point_count > THRONG_MAX_SHAPE_POINTS)
        return REFUSE(error, "%s has more than the limit of %d points", name,
                      THRONG_MAX_SHAPE_POINTS);
    size_t total = 0;
    for (size_t i = 0; shape->rings && i < shape->ring_count; i++)
        total += MIN(shape->rings[i].point_count, shape->point_count + 1);
    if (shape->rings && total != shape->point_count)
        return REFUSE(error, "the rings of %s do not add up to its %zu points", name,
                      shape->point_count);
    for (size_t i = 0; i < shape->point_count; i++)
        if (!isfinite(shape->points[i].x) || !isfinite(shape->points[i].y))
            return REFUSE(error, "point %zu of %s is not a finite number", i + 1, name);
    return THRONG_OK;
}

static void add_ring(edge_list *edges, const throng_point *points, throng_ring ring,
                     throng_point origin, uint32_t polygon) {
    size_t first = edges->count;
    double area = 0;
    for (size_t i = 0; i < ring.point_count; i++) {
        throng_point a = points[i], b = points[(i + 1) % ring.point_count];
        edge line = {snapped(a.x - origin.x, a.y - origin.y),
                     snapped(b.x - origin.x, b.y - origin.y), polygon};
        area += side_of(&line, 0, 0);
        if (squared_distance(line.a, line.b) > 0)
            edges->items[edges->count++] = line;
    }
    for (size_t i = first; i < edges->count && (area < 0) != ring.is_hole; i++)
        edges->items[i] = (edge){edges->items[i].b, edges->items[i].a, polygon};
}

static void add_rings(edge_list *edges, const throng_polygons *shape, throng_point origin) {
    const throng_point *points = shape->points;
    uint32_t polygon = 0;
    for (size_t i = 0; i < (shape->rings ? shape->ring_count : 1); i++) {
        throng_ring ring =
            shape->rings ? shape->rings[i] : (throng_ring){shape->point_count, false};
        polygon += !ring.is_hole;
        add_ring(edges, points, ring, origin, polygon);
        points += ring.point_count;
    }
}

static throng_status find_bounds(region *region, const throng_polygons *shape, throng_point origin,
                                 const char *name, throng_error *error) {
    region->bounds = EMPTY_BOX;
    FOR_ARRAY(point, shape->points, shape->point_count) {
        double x = point->x - origin.x, y = point->y - origin.y;
        if (MAX(fabs(x), fabs(y)) > 2 * THRONG_MAX_FLOOR_METRES)
            return REFUSE(error, "%s is far off the floor, at (%.10g %.10g)", name, point->x,
                          point->y);
        region->bounds = box_with(region->bounds, snapped(x, y));
    }
    return THRONG_OK;
}

throng_status region_init(region *region, memory *memory, const throng_polygons *shape,
                          throng_point origin, const char *name, throng_error *error) {
    *region = (struct region){0};
    TRY(shape_check(shape, name, error));
    TRY(find_bounds(region, shape, origin, name, error));
    edge_list rings = {0};
    TRY_MEMORY(error, vector_grow(memory, &rings.items, 0, &rings.capacity, shape->point_count,
                                  sizeof(edge)));
    add_rings(&rings, shape, origin);
    /* The grid gets about as many cells as there are edges. */
    vec size = box_size(region->bounds);
    region->rings = edge_grid_over(region->bounds,
                                   sqrtf((float)(rings.count + 1) / ((size.x + 1) * (size.y + 1))));
    throng_status status = edge_grid_fill(&region->rings, memory, &rings, FILING_REACH)
                               ? region_find_outline(region, memory, &rings, origin, name, error)
                               : OUT_OF_MEMORY(error);
    region->is_box = rings.count == 4 && region->square_metres == (double)size.x * size.y;
    memory_release(memory, rings.items);
    return status;
}

void region_release(region *region, memory *memory) {
    edge_grid_release(&region->rings, memory);
    memory_release(memory, region->outline.items);
}

/* Counts the edges that a ray to the east crosses, each in the cell where it does so. Where the
 * count can only be 0 or 1, the first cell that changes it settles it. */
static int cast_ray(const region *region, double x, double y, bool is_simple) {
    const edge_grid *grid = &region->rings;
    uint32_t row = edge_grid_row(grid, (float)y);
    int winding = 0;
    for (uint32_t column = edge_grid_column(grid, (float)x);
         column < grid->columns && !(is_simple && winding != 0); column++) {
        edge_run cell = edge_grid_run(grid, row, (cell_range){column, column});
        FOR_EDGES(line, cell) {
            if ((line->a.y <= y) == (line->b.y <= y))
                continue;
            double ahead = side_of(line, x, y) / ((double)line->b.y - line->a.y);
            if (ahead > 0 && edge_grid_column(grid, (float)(x + ahead)) == column)
                winding += line->b.y > line->a.y ? 1 : -1;
        }
    }
    return winding;
}

int region_winding(const region *region, double x, double y) {
    return cast_ray(region, x, y, false);
}

bool region_holds(const region *region, vec point) {
    if (!box_holds(region->bounds, point))
        return false;
    return region->is_box ? point.x < region->bounds.high.x && point.y < region->bounds.high.y
                          : cast_ray(region, point.x, point.y, !region->overlaps) > 0;
}

vec region_nearest(const region *region, vec point, vec *inward) {
    const edge *best = region->outline.items;
    float least = INFINITY;
    FOR_EACH(line, region->outline) {
        float squared = squared_distance_between(line->a, line->b, point);
        best = squared < least ? line : best;
        least = MIN(least, squared);
    }
    *inward = vec_left(vec_towards(best->a, best->b));
    return nearest_between(best->a, best->b, point);
}
