#include "formats/floor/heights.h"

#include "formats/floor/surface.h"

#include <stdlib.h>

/* docs/walking.md states these limits. A greater step than this many metres is not walked. */
static const double highest_step = 0.5;
enum { MOST_STEPS = 200000000 };

static const bounds no_bounds = {
    {INFINITY, -INFINITY}, {INFINITY, -INFINITY}, {INFINITY, -INFINITY}};

static bounds bounds_of(corner point) {
    return (bounds){{point.x, point.x}, {point.y, point.y}, {point.z, point.z}};
}

static bool spend(reader *r, heights *floor, source_location where, size_t steps) {
    floor->steps += steps;
    return floor->steps <= MOST_STEPS ||
           REJECT(r, where,
                  "comparing the heights (Z) of these shapes takes over %d steps; simplify them, "
                  "or save them without Z",
                  MOST_STEPS);
}

static bool has_height(const figure *drawn, size_t point) {
    return drawn->z && !isnan(drawn->z[point]);
}

static corner corner_of(const figure *drawn, size_t point) {
    return (corner){drawn->shape.points[point].x, drawn->shape.points[point].y,
                    has_height(drawn, point) ? drawn->z[point] : 0, 0};
}

static bool add_rings(reader *r, heights *floor, const figure *drawn, uint32_t level) {
    const throng_polygons *shape = &drawn->shape;
    const throng_ring only = {shape->point_count, false};
    corner *corners = reader_allocate(r, shape->point_count, sizeof *corners);
    if (!corners)
        return false;
    for (size_t i = 0, first = 0; i < MAX(shape->ring_count, 1); i++) {
        const throng_ring *ring = shape->rings ? &shape->rings[i] : &only;
        surface added = {.corners = corners + first,
                         .box = no_bounds,
                         .has_heights = has_height(drawn, first),
                         .level = level,
                         .location =
                             drawn->ring_locations ? drawn->ring_locations[i] : drawn->location};
        if (!ring->is_hole && !READER_PUSH(r, &floor->surfaces, added))
            return false;
        ASSERT(floor->surfaces.count > 0, "a hole follows its polygon");
        surface *polygon = &floor->surfaces.items[floor->surfaces.count - 1];
        for (size_t j = 0; j < ring->point_count; j++) {
            corners[first + j] = corner_of(drawn, first + j);
            corners[first + j].next = polygon->count + (j + 1) % ring->point_count;
            bounds_add(&polygon->box, corners[first + j]);
        }
        polygon->count += ring->point_count;
        first += ring->point_count;
    }
    return true;
}

bool add_surfaces(reader *r, heights *floor, const figure *drawn, uint32_t level) {
    bool in_scratch = r->in_scratch;
    r->in_scratch = false;
    bool ok = add_rings(r, floor, drawn, level);
    r->in_scratch = in_scratch;
    return ok;
}

static bool is_flat(interval z) {
    return z.high - z.low <= highest_step;
}

/* Two polygons of one level. */
typedef struct overlap {
    reader *r;
    heights *floor;
    source_location location; /* Where the later of the two is written. */
} overlap;

static bool check_step(const overlap *m, corner point, interval z, interval other) {
    if (is_empty(z) || is_empty(other) || gap_between(z, other) <= highest_step)
        return true;
    return REJECT(m->r, m->location,
                  "polygons at the heights (Z) %g and %g would lie on one level at (%.2f %.2f); "
                  "make each storey a part with its own 'level'",
                  fmin(z.high, other.high), fmax(z.low, other.low), point.x, point.y);
}

static bool check_corners(const overlap *m, const surface *a, const surface *b) {
    FOR_ARRAY(point, a->corners, a->count) {
        bounds box = bounds_of(*point);
        if (!meet_in_plan(&box, &b->box) || is_flat(joined(box.z, b->box.z)))
            continue;
        if (!spend(m->r, m->floor, m->location, b->count))
            return false;
        interval other = height_at(b, point->x, point->y);
        /* An upright face has several heights at one corner, and any of them may be the one. */
        if (!is_empty(other) && gap_between(box.z, other) > highest_step &&
            !(spend(m->r, m->floor, m->location, a->count) &&
              check_step(m, *point, height_at(a, point->x, point->y), other)))
            return false;
    }
    return true;
}

static bool check_crossings(const overlap *m, const surface *a, const surface *b) {
    for (size_t i = 0; i < a->count; i++) {
        corner edge[2] = {a->corners[i], a->corners[a->corners[i].next]}, at[2];
        bounds box = bounds_of(edge[0]);
        bounds_add(&box, edge[1]);
        if (!meet_in_plan(&box, &b->box) || is_flat(joined(box.z, b->box.z)))
            continue;
        if (!spend(m->r, m->floor, m->location, b->count))
            return false;
        for (size_t j = 0; j < b->count; j++)
            if (cross_in_plan(edge, (corner[]){b->corners[j], b->corners[b->corners[j].next]},
                              at) &&
                fabs(at[0].z - at[1].z) > highest_step &&
                !(spend(m->r, m->floor, m->location, a->count + b->count) &&
                  check_step(m, at[0], height_at(a, at[0].x, at[0].y),
                             height_at(b, at[1].x, at[1].y))))
                return false;
    }
    return true;
}

/* A polygon with no Z may join another at any height, as a doorway does. It is only taken for a
 * storey at height 0 if either of the two covers the other's middle. */
static bool check_cover(const overlap *m, const surface *plain, const surface *raised) {
    const corner middles[] = {inner_point(plain), inner_point(raised)};
    FOR_ARRAY(point, middles, LENGTH(middles)) {
        interval z = height_at(raised, point->x, point->y);
        if (!is_empty(z) && gap_between(z, plain->box.z) > highest_step &&
            !is_empty(height_at(plain, point->x, point->y)))
            return REJECT(
                m->r, m->location,
                "a polygon with no height (Z) and one at %g would lie on one level at "
                "(%.2f %.2f); make each storey a part with its own 'level', or give both a Z",
                z.low, point->x, point->y);
    }
    return true;
}

static bool check_pair(reader *r, heights *floor, const surface *a, const surface *b) {
    if (!meet_in_plan(&a->box, &b->box) || is_flat(joined(a->box.z, b->box.z)))
        return true;
    bool a_is_later = a->location.line != b->location.line
                          ? a->location.line > b->location.line
                          : a->location.column > b->location.column;
    overlap m = {r, floor, a_is_later ? a->location : b->location};
    if (!spend(r, floor, m.location, a->count + b->count))
        return false;
    if (!a->has_heights || !b->has_heights)
        return a->has_heights ? check_cover(&m, b, a) : check_cover(&m, a, b);
    return check_corners(&m, a, b) && check_corners(&m, b, a) && check_crossings(&m, a, b);
}

static int by_level_then_x(const void *left, const void *right) {
    const surface *a = left, *b = right;
    const double keys[][2] = {{a->level, b->level},
                              {a->box.x.low, b->box.x.low},
                              {a->box.y.low, b->box.y.low},
                              {a->location.line, b->location.line},
                              {a->location.column, b->location.column}};
    for (size_t i = 0; i < LENGTH(keys); i++)
        if (keys[i][0] != keys[i][1])
            return keys[i][0] < keys[i][1] ? -1 : 1;
    return 0;
}

static const surface *end_of_level(const heights *floor, const surface *first) {
    const surface *end = floor->surfaces.items + floor->surfaces.count, *last = first;
    while (last < end && last->level == first->level)
        last++;
    return last;
}

static bool check_level(reader *r, heights *floor, const surface *first, const surface *end) {
    interval all = NO_INTERVAL;
    for (const surface *a = first; a < end; a++)
        all = joined(all, a->box.z);
    for (const surface *a = first; a < end && !is_flat(all); a++)
        for (const surface *b = a + 1; b < end && b->box.x.low <= a->box.x.high + SAME_POINT; b++)
            if (!spend(r, floor, b->location, 1) || !check_pair(r, floor, a, b))
                return false;
    return true;
}

bool check_storeys(reader *r, heights *floor) {
    surface *all = floor->surfaces.items;
    if (floor->surfaces.count == 0)
        return true;
    qsort(all, floor->surfaces.count, sizeof *all, by_level_then_x);
    for (const surface *first = all, *end; first < all + floor->surfaces.count; first = end) {
        end = end_of_level(floor, first);
        if (!check_level(r, floor, first, end))
            return false;
    }
    return true;
}

/* How a figure's heights compare with one level's. */
typedef struct fit {
    enum { UNKNOWN, AGREES, DISAGREES } verdict;
    double z, level_z; /* The two heights, where they disagree. */
} fit;

static void compare_heights(fit *result, interval z, interval level) {
    if (is_empty(level) || result->verdict == DISAGREES)
        return;
    *result = (fit){gap_between(z, level) > highest_step ? DISAGREES : AGREES, z.low,
                    z.low > level.high ? level.high : level.low};
}

/* The figure's points decide. If all are off the floor, the polygons near the figure do. */
static bool fit_to_level(reader *r, heights *floor, const figure *drawn, const surface *first,
                         const surface *end, fit *result) {
    bounds whole = no_bounds;
    *result = (fit){UNKNOWN, 0, 0};
    for (size_t i = 0; i < drawn->shape.point_count; i++) {
        if (!has_height(drawn, i))
            continue;
        corner point = corner_of(drawn, i);
        bounds box = bounds_of(point);
        bounds_add(&whole, point);
        interval here = NO_INTERVAL;
        size_t steps = (size_t)(end - first);
        for (const surface *polygon = first; polygon < end; polygon++)
            if (polygon->has_heights && meet_in_plan(&box, &polygon->box)) {
                here = joined(here, height_at(polygon, point.x, point.y));
                steps += polygon->count;
            }
        compare_heights(result, box.z, here);
        if (!spend(r, floor, drawn->location, steps))
            return false;
    }
    interval nearby = NO_INTERVAL;
    for (const surface *polygon = first; result->verdict == UNKNOWN && polygon < end; polygon++) {
        if (!polygon->has_heights || !meet_in_plan(&whole, &polygon->box))
            continue;
        if (!spend(r, floor, drawn->location, polygon->count))
            return false;
        FOR_ARRAY(point, polygon->corners, polygon->count) {
            bounds box = bounds_of(*point);
            nearby = meet_in_plan(&whole, &box) ? joined(nearby, box.z) : nearby;
        }
        corner middle = {(whole.x.low + whole.x.high) / 2, (whole.y.low + whole.y.high) / 2, 0, 0};
        nearby = joined(nearby, height_at(polygon, middle.x, middle.y));
    }
    compare_heights(result, whole.z, nearby);
    return true;
}

/* How a figure's heights compare with those of all the levels. */
typedef struct level_fits {
    fit own;
    uint32_t agreeing[2];                 /* The first of the other levels that agree. */
    size_t agreeing_count, unknown_count; /* These count the other levels. */
} level_fits;

static bool fit_to_levels(reader *r, heights *floor, const figure *drawn, uint32_t level,
                          level_fits *result) {
    const surface *all = floor->surfaces.items;
    *result = (level_fits){{UNKNOWN, 0, 0}, {0}, 0, 0};
    for (const surface *first = all, *end; first < all + floor->surfaces.count; first = end) {
        fit found;
        end = end_of_level(floor, first);
        if (!fit_to_level(r, floor, drawn, first, end, &found))
            return false;
        if (first->level == level)
            result->own = found;
        else if (found.verdict == UNKNOWN)
            result->unknown_count++;
        else if (found.verdict == AGREES && result->agreeing_count < LENGTH(result->agreeing))
            result->agreeing[result->agreeing_count++] = first->level;
    }
    return true;
}

bool resolve_level(reader *r, heights *floor, const figure *drawn, const char *key, bool is_fixed,
                   uint32_t *level) {
    level_fits found;
    if (!floor || floor->surfaces.count == 0 || !drawn->z)
        return true;
    if (!fit_to_levels(r, floor, drawn, *level, &found))
        return false;
    if (found.own.verdict == AGREES || (is_fixed && found.own.verdict == UNKNOWN))
        return true;
    if (!is_fixed && found.agreeing_count == 1) {
        *level = found.agreeing[0];
        return true;
    }
    if (!is_fixed && found.agreeing_count > 1)
        return REJECT(r, drawn->location,
                      "levels %u and %u are both at this height (Z); choose with '%s'",
                      (unsigned)found.agreeing[0], (unsigned)found.agreeing[1], key);
    if (found.own.verdict == DISAGREES && found.agreeing_count > 0)
        return REJECT(r, drawn->location,
                      "the height (Z) %g is that of level %u, but this is on level %u, at %g; "
                      "correct its Z or its '%s'",
                      found.own.z, (unsigned)found.agreeing[0], (unsigned)*level, found.own.level_z,
                      key);
    if (found.own.verdict == DISAGREES)
        return REJECT(r, drawn->location,
                      "this is at the height (Z) %g, but level %u is at %g there; correct or "
                      "remove its Z, or set its '%s'",
                      found.own.z, (unsigned)*level, found.own.level_z, key);
    /* With no heights to go by, Z 0 is level 0, and another Z is the only other level. */
    double z = corner_of(drawn, 0).z;
    bool is_raised = fabs(z) > highest_step;
    return found.unknown_count == 0 ||
           (*level == 0 ? !is_raised : is_raised && found.unknown_count == 1) ||
           REJECT(r, drawn->location,
                  "this is at the height (Z) %g, but the floor has no heights there to tell its "
                  "level; write its '%s'",
                  z, key);
}
