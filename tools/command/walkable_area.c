/* A floor's parts may touch and overlap, and a hole may reach the edge. Other tools take none of
 * that, so GEOS joins them. A function takes over each geometry that it is not given as const, and
 * passes a failure on as null. */
#include "walkable_area.h"

#include "common/queries.h"
#include "throng/venue.h"

#include <stdio.h>

#define GEOS_USE_ONLY_R_API
#include <geos_c.h>

typedef struct outliner {
    GEOSContextHandle_t geos;
    floor_state floor;
    char failure[256];
} outliner;

static void note_failure(const char *message, void *context) {
    outliner *self = context;
    snprintf(self->failure, sizeof self->failure, "%s", message);
}

static void discard(const outliner *self, GEOSGeometry *geometry) {
    if (geometry)
        GEOSGeom_destroy_r(self->geos, geometry);
}

static GEOSGeometry *nothing(const outliner *self) {
    return GEOSGeom_createEmptyPolygon_r(self->geos);
}

static GEOSGeometry *copy_of(const outliner *self, const GEOSGeometry *geometry) {
    return geometry ? GEOSGeom_clone_r(self->geos, geometry) : NULL;
}

typedef GEOSGeometry *overlay(GEOSContextHandle_t, const GEOSGeometry *, const GEOSGeometry *);

static GEOSGeometry *combine(const outliner *self, overlay *how, GEOSGeometry *a, GEOSGeometry *b) {
    GEOSGeometry *result = a && b ? how(self->geos, a, b) : NULL;
    discard(self, a);
    discard(self, b);
    return result;
}

/* The inside of a ring, which may touch itself. */
static GEOSGeometry *fill_ring(const outliner *self, const throng_point *points, size_t count) {
    GEOSCoordSequence *corners = GEOSCoordSeq_create_r(self->geos, (unsigned)count + 1, 2);
    for (unsigned i = 0; corners && i <= count; i++)
        GEOSCoordSeq_setXY_r(self->geos, corners, i, points[i % count].x, points[i % count].y);
    GEOSGeometry *ring = corners ? GEOSGeom_createLinearRing_r(self->geos, corners) : NULL;
    GEOSGeometry *drawn = ring ? GEOSGeom_createPolygon_r(self->geos, ring, NULL, 0) : NULL;
    /* A buffer of no width mends the ring, and drops any part of it that has no area. */
    GEOSGeometry *valid = drawn ? GEOSBuffer_r(self->geos, drawn, 0, 1) : NULL;
    discard(self, drawn);
    return valid;
}

typedef struct ring_run {
    const throng_point *points;
    const throng_ring *rings;
    size_t count;
} ring_run;

/* Takes the first `count` rings off the run. */
static ring_run take_rings(ring_run *run, size_t count) {
    ring_run taken = {run->points, run->rings, count};
    for (size_t i = 0; i < count; i++)
        run->points += run->rings[i].point_count;
    run->rings += count;
    run->count -= count;
    return taken;
}

/* Here and below, joining by halves keeps the time near linear. */
static GEOSGeometry *fill_rings(const outliner *self, ring_run run) {
    if (run.count < 2)
        return run.count == 0 ? nothing(self) : fill_ring(self, run.points, run.rings->point_count);
    ring_run half = take_rings(&run, run.count / 2);
    return combine(self, GEOSUnion_r, fill_rings(self, half), fill_rings(self, run));
}

/* The outer ring that lies nearest to the middle of the run, or 0 if it has only its first. */
static size_t middle_polygon(ring_run run) {
    for (size_t away = 0, middle = run.count / 2; away <= middle; away++) {
        if (middle + away < run.count && middle + away > 0 && !run.rings[middle + away].is_hole)
            return middle + away;
        if (away < middle && !run.rings[middle - away].is_hole)
            return middle - away;
    }
    return 0;
}

/* Walkers take a hole that strays out of its own polygon as a hole in whatever lies there. */
typedef struct filling {
    GEOSGeometry *area, *strays;
} filling;

static filling fill_polygons(const outliner *self, ring_run run) {
    size_t middle = middle_polygon(run);
    if (middle > 0) {
        filling a = fill_polygons(self, take_rings(&run, middle)), b = fill_polygons(self, run);
        return (filling){combine(self, GEOSUnion_r, a.area, b.area),
                         combine(self, GEOSUnion_r, a.strays, b.strays)};
    }
    GEOSGeometry *outer = fill_rings(self, take_rings(&run, 1)), *holes = fill_rings(self, run);
    GEOSGeometry *strays =
        combine(self, GEOSDifference_r, copy_of(self, holes), copy_of(self, outer));
    return (filling){combine(self, GEOSDifference_r, outer, holes), strays};
}

static GEOSGeometry *fill_shape(const outliner *self, const throng_polygons *shape) {
    if (shape->ring_count == 0)
        return shape->point_count > 0 ? fill_ring(self, shape->points, shape->point_count)
                                      : nothing(self);
    filling all = fill_polygons(self, (ring_run){shape->points, shape->rings, shape->ring_count});
    return combine(self, GEOSDifference_r, all.area, all.strays);
}

/* Closed ground stays closed whatever covers it. Joining by halves keeps the unions small. */
static GEOSGeometry *closed_among(const outliner *self, uint32_t level, uint32_t first,
                                  uint32_t count) {
    if (count > 1)
        return combine(self, GEOSUnion_r, closed_among(self, level, first, count / 2),
                       closed_among(self, level, first + count / 2, count - count / 2));
    const throng_ground_def *ground = throng_ground_of(self->floor.scenario, first);
    return ground && ground->level == level && self->floor.closed[first]
               ? fill_shape(self, &ground->shape)
               : nothing(self);
}

static GEOSGeometry *closed_on(const outliner *self, uint32_t level) {
    uint32_t count = 0;
    while (throng_ground_of(self->floor.scenario, count))
        count++;
    return closed_among(self, level, 0, count);
}

/* A failure counts as a meeting, so that no ground is lost by it. */
static bool meets(const outliner *self, const GEOSPreparedGeometry *room, GEOSGeometry *other) {
    bool met = !other || GEOSPreparedIntersects_r(self->geos, room, other);
    discard(self, other);
    return met;
}

static GEOSGeometry *fill_place(const outliner *self, throng_shape shape) {
    if (shape.corner_count < 3)
        return GEOSGeom_createPointFromXY_r(self->geos, shape.xy[0], shape.xy[1]);
    throng_polygons polygons = polygons_of(shape);
    GEOSGeometry *filled = polygons.rings ? fill_shape(self, &polygons) : NULL;
    free((void *)polygons.rings);
    return filled;
}

static bool has_entry(const outliner *self, const GEOSPreparedGeometry *room, uint32_t level) {
    const throng_scenario *scenario = self->floor.scenario;
    for (uint32_t i = 0; i < throng_count(scenario, THRONG_ENTRY); i++) {
        throng_shape shape = throng_shape_of(scenario, THRONG_ENTRY, i);
        if (throng_level_of_place(scenario, THRONG_ENTRY, i) == level &&
            (shape.corner_count == 0 || meets(self, room, fill_place(self, shape))))
            return true;
    }
    return throng_count(scenario, THRONG_ENTRY) == 0;
}

static bool can_be_in(const outliner *self, const GEOSGeometry *polygon, uint32_t level) {
    const GEOSPreparedGeometry *room = GEOSPrepare_r(self->geos, polygon);
    if (!room)
        return true;
    bool found = has_entry(self, room, level);
    const throng_stairs_def *stairs;
    for (uint32_t i = 0; !found && (stairs = throng_stairs_of(self->floor.scenario, i)); i++)
        found =
            (stairs->from_level == level && meets(self, room, fill_shape(self, &stairs->from))) ||
            (stairs->to_level == level && meets(self, room, fill_shape(self, &stairs->to)));
    for (size_t i = 0; !found && i < self->floor.walker_count; i++) {
        throng_position at = self->floor.walkers[i].at;
        found = at.level == level &&
                meets(self, room, GEOSGeom_createPointFromXY_r(self->geos, at.x, at.y));
    }
    GEOSPreparedGeom_destroy_r(self->geos, room);
    return found;
}

/* PedPy takes only one connected area, so the ground behind a shut door is best left out. */
static bool write_level(const outliner *self, GEOSWKTWriter *writer, uint32_t level, FILE *text) {
    GEOSGeometry *whole = fill_shape(self, throng_level_of(self->floor.scenario, level)),
                 *closed = closed_on(self, level);
    GEOSGeometry *open = whole && closed ? GEOSDifference_r(self->geos, whole, closed) : NULL;
    bool ok = open != NULL;
    int count = ok ? GEOSGetNumGeometries_r(self->geos, open) : 0;
    bool is_split = ok && count > GEOSGetNumGeometries_r(self->geos, whole);
    for (int i = 0; ok && i < count; i++) {
        const GEOSGeometry *polygon = GEOSGetGeometryN_r(self->geos, open, i);
        if (GEOSisEmpty_r(self->geos, polygon) || (is_split && !can_be_in(self, polygon, level)))
            continue;
        char *wkt = GEOSWKTWriter_write_r(self->geos, writer, polygon);
        ok = wkt && fprintf(text, "%s%s", ftell(text) > 0 ? ", " : "GEOMETRYCOLLECTION (", wkt) > 0;
        GEOSFree_r(self->geos, wkt);
    }
    discard(self, whole);
    discard(self, closed);
    discard(self, open);
    return ok;
}

static bool write_levels(const outliner *self, FILE *text) {
    GEOSWKTWriter *writer = GEOSWKTWriter_create_r(self->geos);
    if (!writer)
        return false;
    GEOSWKTWriter_setTrim_r(self->geos, writer, true);
    bool ok = true;
    for (uint32_t level = 0; ok && throng_level_of(self->floor.scenario, level); level++)
        ok = write_level(self, writer, level, text);
    GEOSWKTWriter_destroy_r(self->geos, writer);
    return ok && fputs(ftell(text) > 0 ? ")" : "GEOMETRYCOLLECTION EMPTY", text) >= 0;
}

exit_status walkable_area_wkt(const floor_state *floor, char **wkt) {
    outliner self = {GEOS_init_r(), *floor, "out of memory"};
    if (!self.geos)
        return fail_for_memory();
    GEOSContext_setErrorMessageHandler_r(self.geos, note_failure, &self);
    size_t length;
    *wkt = NULL;
    FILE *text = open_memstream(wkt, &length);
    bool ok = text && write_levels(&self, text);
    ok = text && fclose(text) == 0 && ok;
    GEOS_finish_r(self.geos);
    return ok ? EXIT_DONE : fail(EXIT_LIMIT, "cannot outline the floor: %s", self.failure);
}
