#include "geometry.h"

#include "box_index.h"
#include "notes.h"

#include <stdarg.h>
#include <stdio.h>

enum { QUARTER_CIRCLE_STEPS = 4, MITRE_LIMIT = 3 };

/* One of the two is set. */
typedef struct owned {
    GEOSGeometry *plain;
    prepared_shape indexed;
} owned;

static LIST(owned) pool;
static char last_error[256];

__attribute__((format(printf, 1, 2))) static void note_error(const char *format, ...) {
    va_list values;
    va_start(values, format);
    vsnprintf(last_error, sizeof last_error, format, values);
    va_end(values);
}

void start_geometry(void) {
    initGEOS(NULL, note_error);
}

static void require_result(const void *result) {
    if (!result)
        stop(EXIT_LIMIT, "cannot work out the shapes: %s", last_error);
}

shape kept(GEOSGeometry *made) {
    require_result(made);
    PUSH(&pool, (owned){.plain = made});
    return made;
}

prepared_shape prepared(shape any) {
    prepared_shape made = GEOSPrepare(any);
    require_result(made);
    PUSH(&pool, (owned){.indexed = made});
    return made;
}

size_t mark_shapes(void) {
    return pool.count;
}

void release_shapes(size_t mark) {
    while (pool.count > mark) {
        owned last = pool.items[--pool.count];
        if (last.plain)
            GEOSGeom_destroy(last.plain);
        else
            GEOSPreparedGeom_destroy(last.indexed);
    }
}

shape release_all_but(size_t mark, shape survivor) {
    GEOSGeometry *copy = GEOSGeom_clone(survivor);
    release_shapes(mark);
    return kept(copy);
}

point nearest_on_segment(point p, point a, point b) {
    point along = minus(b, a);
    double share = dot(minus(p, a), along) / fmax(dot(along, along), 1e-24);
    return moved(a, along, fmin(1, fmax(0, share)));
}

static GEOSCoordSequence *sequence_of(const point *points, size_t count) {
    return allocated(GEOSCoordSeq_copyFromBuffer(&points->x, (unsigned)count, false, false));
}

shape point_shape(point p) {
    return kept(GEOSGeom_createPointFromXY(p.x, p.y));
}

shape line_shape(const point *points, size_t count) {
    return kept(GEOSGeom_createLineString(sequence_of(points, count)));
}

shape segment_shape(point a, point b) {
    return line_shape((point[]){a, b}, 2);
}

shape filled_shape(const point *points, size_t count) {
    GEOSGeometry *ring = GEOSGeom_createLinearRing(sequence_of(points, count));
    require_result(ring);
    return made_valid(kept(GEOSGeom_createPolygon(ring, NULL, 0)));
}

shape filled_ring(shape ring) {
    return kept(GEOSGeom_createPolygon(allocated(GEOSGeom_clone(ring)), NULL, 0));
}

shape box_shape(box bounds) {
    return kept(GEOSEnvelope(segment_shape(bounds.low, bounds.high)));
}

shape collection_of(const shape_list *shapes) {
    GEOSGeometry **copies = new_array(shapes->count, sizeof(GEOSGeometry *));
    int type = GEOS_MULTIPOLYGON;
    for (size_t i = 0; i < shapes->count; i++) {
        copies[i] = allocated(GEOSGeom_clone(shapes->items[i]));
        if (GEOSGeomTypeId(copies[i]) != GEOS_POLYGON)
            type = GEOS_GEOMETRYCOLLECTION;
    }
    shape all = kept(GEOSGeom_createCollection(type, copies, (unsigned)shapes->count));
    free(copies);
    return all;
}

shape made_valid(shape any) {
    if (GEOSisValid(any) == 1)
        return any;
    GEOSMakeValidParams *how = allocated(GEOSMakeValidParams_create());
    GEOSMakeValidParams_setMethod(how, GEOS_MAKE_VALID_STRUCTURE);
    GEOSMakeValidParams_setKeepCollapsed(how, false);
    shape mended = kept(GEOSMakeValidWithParams(any, how));
    GEOSMakeValidParams_destroy(how);
    return mended;
}

shape rounded_to_grid(shape any) {
    /* Moving each point alone is far quicker, and seldom spoils a polygon. */
    shape rounded = kept(GEOSGeom_setPrecision(any, GRID, GEOS_PREC_NO_TOPO));
    if (GEOSisValid(rounded) != 1)
        rounded = kept(GEOSGeom_setPrecision(any, GRID, 0));
    GEOSNormalize((GEOSGeometry *)rounded);
    return rounded;
}

void add_parts(shape_list *parts, shape any, int dimension) {
    if (GEOSGeomTypeId(any) >= GEOS_MULTIPOINT)
        for (int i = 0, count = GEOSGetNumGeometries(any); i < count; i++)
            add_parts(parts, GEOSGetGeometryN(any, i), dimension);
    else if (!is_empty(any) && GEOSGeom_getDimensions(any) == dimension)
        PUSH(parts, any);
}

void read_points(point_list *points, shape line) {
    const GEOSCoordSequence *sequence = GEOSGeom_getCoordSeq(line);
    points->count = 0;
    for (int i = 0, count = GEOSGetNumCoordinates(line); i < count; i++) {
        point p;
        GEOSCoordSeq_getXY(sequence, (unsigned)i, &p.x, &p.y);
        PUSH(points, p);
    }
}

shape ring_of(shape polygon, int index) {
    return index == 0 ? GEOSGetExteriorRing(polygon) : GEOSGetInteriorRingN(polygon, index - 1);
}

int count_rings(shape polygon) {
    return 1 + GEOSGetNumInteriorRings(polygon);
}

bool is_empty(shape any) {
    return GEOSisEmpty(any) == 1;
}

double area_of(shape any) {
    double area = 0;
    GEOSArea(any, &area);
    return area;
}

double length_of(shape any) {
    double length = 0;
    GEOSLength(any, &length);
    return length;
}

box bounds_of(shape any) {
    box bounds = EMPTY_BOX;
    if (!is_empty(any)) {
        GEOSGeom_getXMin(any, &bounds.low.x);
        GEOSGeom_getYMin(any, &bounds.low.y);
        GEOSGeom_getXMax(any, &bounds.high.x);
        GEOSGeom_getYMax(any, &bounds.high.y);
    }
    return bounds;
}

point point_within(shape any) {
    size_t mark = mark_shapes();
    shape inner = kept(GEOSPointOnSurface(any));
    point p = {0, 0};
    GEOSGeomGetX(inner, &p.x);
    GEOSGeomGetY(inner, &p.y);
    release_shapes(mark);
    return p;
}

bool is_thin(shape polygon, double width) {
    double area = area_of(polygon);
    width += 2 * GRID;
    if (2 * area > width * length_of(polygon))
        return false;
    point size = minus(bounds_of(polygon).high, bounds_of(polygon).low);
    if (fmin(size.x, size.y) <= width || area <= width * width)
        return true;
    size_t mark = mark_shapes();
    double core = area_of(band_along(polygon, -width, GEOSBUF_CAP_FLAT));
    release_shapes(mark);
    /* A wall may thicken here and there, as at a pier. */
    return core < 0.04 * area;
}

bool holds_point(prepared_shape area, point p) {
    GEOSGeometry *probe = allocated(GEOSGeom_createPointFromXY(p.x, p.y));
    bool holds = GEOSPreparedIntersects(area, probe) == 1;
    GEOSGeom_destroy(probe);
    return holds;
}

/* Gathers the polygons whose boxes touch that of `first`, directly or through others. */
static void gather_cluster(shape_list *cluster, const shape_list *polygons, box_index *index,
                           bool *is_taken, size_t first) {
    cluster->count = 0;
    PUSH(cluster, polygons->items[first]);
    is_taken[first] = true;
    for (size_t next = 0; next < cluster->count; next++) {
        const index_list *near = find_boxes(index, bounds_of(cluster->items[next]));
        FOR_EACH(i, near) {
            if (!is_taken[*i])
                PUSH(cluster, polygons->items[*i]);
            is_taken[*i] = true;
        }
    }
}

/* GEOS takes as long over polygons that are far apart, so only clusters are handed to it. */
shape union_of(const shape_list *shapes) {
    size_t mark = mark_shapes();
    shape_list polygons = {0}, cluster = {0}, joined = {0};
    FOR_EACH(each, shapes)
        add_parts(&polygons, *each, 2);
    box_index index = index_of_shapes(&polygons);
    bool *is_taken = new_array(polygons.count, sizeof *is_taken);
    for (size_t i = 0; i < polygons.count; i++) {
        if (is_taken[i])
            continue;
        gather_cluster(&cluster, &polygons, &index, is_taken, i);
        add_parts(&joined,
                  cluster.count > 1 ? kept(GEOSUnaryUnion(collection_of(&cluster)))
                                    : polygons.items[i],
                  2);
    }
    shape result = release_all_but(mark, collection_of(&joined));
    free_box_index(&index);
    free(polygons.items), free(cluster.items), free(joined.items), free(is_taken);
    return result;
}

shape union_of_two(shape a, shape b) {
    return union_of(&(shape_list){.items = (shape[]){a, b}, .count = 2});
}

shape overlap_of(shape a, shape b) {
    return kept(GEOSIntersection(a, b));
}

/* Each polygon meets only the cutters near it, which keeps the time near linear. */
shape without(shape whole, const shape_list *cutters) {
    shape_list parts = {0}, left = {0}, near = {0};
    add_parts(&parts, whole, 2);
    box_index index = index_of_shapes(cutters);
    FOR_EACH(part, &parts) {
        size_t mark = mark_shapes();
        prepared_shape area = prepared(*part);
        const index_list *found = find_boxes(&index, bounds_of(*part));
        near.count = 0;
        FOR_EACH(i, found)
            if (GEOSPreparedIntersects(area, cutters->items[*i]) == 1)
                PUSH(&near, cutters->items[*i]);
        shape rest = near.count > 0 ? kept(GEOSDifference(*part, union_of(&near))) : *part;
        add_parts(&left, release_all_but(mark, rest), 2);
    }
    shape result = collection_of(&left);
    free_box_index(&index);
    free(parts.items), free(left.items), free(near.items);
    return result;
}

shape band_along(shape line, double width, int cap) {
    return kept(GEOSBufferWithStyle(line, width / 2, QUARTER_CIRCLE_STEPS, cap, GEOSBUF_JOIN_MITRE,
                                    MITRE_LIMIT));
}

shape grown(shape any, double margin) {
    return kept(GEOSBuffer(any, margin, QUARTER_CIRCLE_STEPS));
}
