/* A floor's parts may touch and overlap, and a hole may reach the edge. Other tools take none of
 * that, so GEOS joins them. A function takes over each geometry that it is not given as const, and
 * passes a failure on as null. */
#include "walkable_area.h"

#include "throng/venue.h"

#include <stdio.h>

#define GEOS_USE_ONLY_R_API
#include <geos_c.h>

typedef struct drafter {
    GEOSContextHandle_t geos;
    floor_state floor;
    char failure[256];
} drafter;

static void note_failure(const char *message, void *context) {
    drafter *d = context;
    snprintf(d->failure, sizeof d->failure, "%s", message);
}

static void discard(const drafter *d, GEOSGeometry *geometry) {
    if (geometry)
        GEOSGeom_destroy_r(d->geos, geometry);
}

static GEOSGeometry *nothing(const drafter *d) {
    return GEOSGeom_createEmptyPolygon_r(d->geos);
}

static GEOSGeometry *copy_of(const drafter *d, const GEOSGeometry *geometry) {
    return geometry ? GEOSGeom_clone_r(d->geos, geometry) : NULL;
}

typedef GEOSGeometry *overlay(GEOSContextHandle_t, const GEOSGeometry *, const GEOSGeometry *);

static GEOSGeometry *combine(const drafter *d, overlay *how, GEOSGeometry *a, GEOSGeometry *b) {
    GEOSGeometry *result = a && b ? how(d->geos, a, b) : NULL;
    discard(d, a);
    discard(d, b);
    return result;
}

/* The inside of a ring, which may touch itself. */
static GEOSGeometry *fill_ring(const drafter *d, const throng_point *points, size_t count) {
    GEOSCoordSequence *corners = GEOSCoordSeq_create_r(d->geos, (unsigned)count + 1, 2);
    for (unsigned i = 0; corners && i <= count; i++)
        GEOSCoordSeq_setXY_r(d->geos, corners, i, points[i % count].x, points[i % count].y);
    GEOSGeometry *ring = corners ? GEOSGeom_createLinearRing_r(d->geos, corners) : NULL;
    GEOSGeometry *drawn = ring ? GEOSGeom_createPolygon_r(d->geos, ring, NULL, 0) : NULL;
    /* A buffer of no width mends the ring, and drops any part of it that has no area. */
    GEOSGeometry *valid = drawn ? GEOSBuffer_r(d->geos, drawn, 0, 1) : NULL;
    discard(d, drawn);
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
static GEOSGeometry *fill_rings(const drafter *d, ring_run run) {
    if (run.count < 2)
        return run.count == 0 ? nothing(d) : fill_ring(d, run.points, run.rings->point_count);
    ring_run half = take_rings(&run, run.count / 2);
    return combine(d, GEOSUnion_r, fill_rings(d, half), fill_rings(d, run));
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

static filling fill_polygons(const drafter *d, ring_run run) {
    size_t middle = middle_polygon(run);
    if (middle > 0) {
        filling a = fill_polygons(d, take_rings(&run, middle)), b = fill_polygons(d, run);
        return (filling){combine(d, GEOSUnion_r, a.area, b.area),
                         combine(d, GEOSUnion_r, a.strays, b.strays)};
    }
    GEOSGeometry *outer = fill_rings(d, take_rings(&run, 1)), *holes = fill_rings(d, run);
    GEOSGeometry *strays = combine(d, GEOSDifference_r, copy_of(d, holes), copy_of(d, outer));
    return (filling){combine(d, GEOSDifference_r, outer, holes), strays};
}

static GEOSGeometry *fill_shape(const drafter *d, const throng_polygons *shape) {
    if (shape->ring_count == 0)
        return shape->point_count > 0 ? fill_ring(d, shape->points, shape->point_count)
                                      : nothing(d);
    filling all = fill_polygons(d, (ring_run){shape->points, shape->rings, shape->ring_count});
    return combine(d, GEOSDifference_r, all.area, all.strays);
}

/* What some pieces of ground leave closed, and what they leave open. */
typedef struct cover {
    GEOSGeometry *closed, *open;
} cover;

/* Later pieces lie on earlier ones. */
static cover cover_of(const drafter *d, uint32_t level, uint32_t first, uint32_t count) {
    if (count == 1) {
        const throng_ground_def *ground = throng_ground_of(d->floor.scenario, first);
        GEOSGeometry *area = ground->level == level ? fill_shape(d, &ground->shape) : nothing(d);
        return d->floor.closed[first] ? (cover){area, nothing(d)} : (cover){nothing(d), area};
    }
    cover below = cover_of(d, level, first, count / 2);
    cover above = cover_of(d, level, first + count / 2, count - count / 2);
    GEOSGeometry *left = combine(d, GEOSDifference_r, below.closed, copy_of(d, above.open));
    return (cover){combine(d, GEOSUnion_r, left, above.closed),
                   combine(d, GEOSUnion_r, below.open, above.open)};
}

static GEOSGeometry *closed_on(const drafter *d, uint32_t level) {
    uint32_t first = THRONG_NONE, count = 0;
    for (const throng_ground_def *ground; (ground = throng_ground_of(d->floor.scenario, count));
         count++)
        if (first == THRONG_NONE && ground->level == level && d->floor.closed[count])
            first = count;
    if (first == THRONG_NONE)
        return nothing(d);
    cover all = cover_of(d, level, first, count - first);
    discard(d, all.open);
    return all.closed;
}

/* A failure counts as a meeting, so that no ground is lost by it. */
static bool meets(const drafter *d, const GEOSPreparedGeometry *room, GEOSGeometry *other) {
    bool met = !other || GEOSPreparedIntersects_r(d->geos, room, other);
    discard(d, other);
    return met;
}

static bool has_entry(const drafter *d, const GEOSPreparedGeometry *room, uint32_t level) {
    const throng_scenario *scenario = d->floor.scenario;
    for (uint32_t i = 0; i < throng_count(scenario, THRONG_ENTRY); i++) {
        throng_shape shape = throng_shape_of(scenario, THRONG_ENTRY, i);
        const throng_point *corners = (const throng_point *)shape.xy;
        if (throng_level_of_place(scenario, THRONG_ENTRY, i) == level &&
            (shape.corner_count == 0 ||
             meets(d, room,
                   shape.corner_count < 3
                       ? GEOSGeom_createPointFromXY_r(d->geos, corners->x, corners->y)
                       : fill_ring(d, corners, shape.corner_count))))
            return true;
    }
    return throng_count(scenario, THRONG_ENTRY) == 0;
}

static bool can_be_in(const drafter *d, const GEOSGeometry *polygon, uint32_t level) {
    const GEOSPreparedGeometry *room = GEOSPrepare_r(d->geos, polygon);
    if (!room)
        return true;
    bool found = has_entry(d, room, level);
    const throng_stairs_def *stairs;
    for (uint32_t i = 0; !found && (stairs = throng_stairs_of(d->floor.scenario, i)); i++)
        found = (stairs->from_level == level && meets(d, room, fill_shape(d, &stairs->from))) ||
                (stairs->to_level == level && meets(d, room, fill_shape(d, &stairs->to)));
    for (size_t i = 0; !found && i < d->floor.walker_count; i++) {
        throng_position at = d->floor.walkers[i].at;
        found =
            at.level == level && meets(d, room, GEOSGeom_createPointFromXY_r(d->geos, at.x, at.y));
    }
    GEOSPreparedGeom_destroy_r(d->geos, room);
    return found;
}

/* PedPy takes only one connected area, so the ground behind a shut door is best left out. */
static bool write_level(const drafter *d, GEOSWKTWriter *writer, uint32_t level, FILE *text) {
    GEOSGeometry *whole = fill_shape(d, throng_level_of(d->floor.scenario, level)),
                 *closed = closed_on(d, level);
    GEOSGeometry *open = whole && closed ? GEOSDifference_r(d->geos, whole, closed) : NULL;
    bool ok = open != NULL;
    int count = ok ? GEOSGetNumGeometries_r(d->geos, open) : 0;
    bool is_split = ok && count > GEOSGetNumGeometries_r(d->geos, whole);
    for (int i = 0; ok && i < count; i++) {
        const GEOSGeometry *polygon = GEOSGetGeometryN_r(d->geos, open, i);
        if (GEOSisEmpty_r(d->geos, polygon) || (is_split && !can_be_in(d, polygon, level)))
            continue;
        char *wkt = GEOSWKTWriter_write_r(d->geos, writer, polygon);
        ok = wkt && fprintf(text, "%s%s", ftell(text) > 0 ? ", " : "GEOMETRYCOLLECTION (", wkt) > 0;
        GEOSFree_r(d->geos, wkt);
    }
    discard(d, whole);
    discard(d, closed);
    discard(d, open);
    return ok;
}

static bool write_levels(const drafter *d, FILE *text) {
    GEOSWKTWriter *writer = GEOSWKTWriter_create_r(d->geos);
    if (!writer)
        return false;
    GEOSWKTWriter_setTrim_r(d->geos, writer, true);
    bool ok = true;
    for (uint32_t level = 0; ok && throng_level_of(d->floor.scenario, level); level++)
        ok = write_level(d, writer, level, text);
    GEOSWKTWriter_destroy_r(d->geos, writer);
    return ok && fputs(ftell(text) > 0 ? ")" : "GEOMETRYCOLLECTION EMPTY", text) >= 0;
}

exit_status walkable_area_wkt(const floor_state *floor, char **wkt) {
    drafter d = {GEOS_init_r(), *floor, "out of memory"};
    if (!d.geos)
        return fail_for_memory();
    GEOSContext_setErrorMessageHandler_r(d.geos, note_failure, &d);
    size_t length;
    *wkt = NULL;
    FILE *text = open_memstream(wkt, &length);
    bool ok = text && write_levels(&d, text);
    ok = text && fclose(text) == 0 && ok;
    GEOS_finish_r(d.geos);
    return ok ? EXIT_DONE : fail(EXIT_LIMIT, "cannot outline the floor: %s", d.failure);
}
