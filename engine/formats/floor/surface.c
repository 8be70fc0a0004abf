#include "formats/floor/surface.h"

void bounds_add(bounds *box, corner point) {
    *box = (bounds){joined(box->x, (interval){point.x, point.x}),
                    joined(box->y, (interval){point.y, point.y}),
                    joined(box->z, (interval){point.z, point.z})};
}

bool meet_in_plan(const bounds *a, const bounds *b) {
    return gap_between(a->x, b->x) <= SAME_POINT && gap_between(a->y, b->y) <= SAME_POINT;
}

static corner between(corner a, corner b, double share) {
    return (corner){a.x + share * (b.x - a.x), a.y + share * (b.y - a.y), a.z + share * (b.z - a.z),
                    0};
}

static interval height_on_edges(const surface *polygon, double x, double y) {
    interval found = NO_INTERVAL;
    for (size_t i = 0; i < polygon->count; i++) {
        corner a = polygon->corners[i], b = polygon->corners[a.next];
        double dx = b.x - a.x, dy = b.y - a.y, squared = dx * dx + dy * dy;
        double share = squared > 0 ? ((x - a.x) * dx + (y - a.y) * dy) / squared : 0;
        corner nearest = between(a, b, MAX(0, MIN(share, 1)));
        if (fabs(nearest.x - x) <= SAME_POINT && fabs(nearest.y - y) <= SAME_POINT)
            found = joined(found, (interval){nearest.z, nearest.z});
    }
    return found;
}

/* The nearest edges on either side of a point, on a line through it. */
typedef struct chord {
    corner before, after;
    bool is_inside;
} chord;

static corner transposed_if(bool transposes, corner point) {
    return transposes ? (corner){point.y, point.x, point.z, point.next} : point;
}

/* The line runs along x or, with x and y swapped in the result, along y. */
static chord chord_through(const surface *polygon, corner point, bool along_y) {
    chord found = {{.x = -INFINITY}, {.x = INFINITY}, false};
    point = transposed_if(along_y, point);
    for (size_t i = 0; i < polygon->count; i++) {
        corner a = transposed_if(along_y, polygon->corners[i]);
        corner b = transposed_if(along_y, polygon->corners[a.next]);
        if ((a.y > point.y) == (b.y > point.y))
            continue;
        corner hit = between(a, b, (point.y - a.y) / (b.y - a.y));
        found.is_inside ^= hit.x > point.x;
        if (hit.x > point.x && hit.x < found.after.x)
            found.after = hit;
        if (hit.x <= point.x && hit.x > found.before.x)
            found.before = hit;
    }
    return found;
}

static double height_along(chord line, double x) {
    return between(line.before, line.after, (x - line.before.x) / (line.after.x - line.before.x)).z;
}

static interval heights_of_ends(chord line) {
    return (interval){fmin(line.before.z, line.after.z), fmax(line.before.z, line.after.z)};
}

interval height_at(const surface *polygon, double x, double y) {
    interval on_edges = height_on_edges(polygon, x, y);
    if (!is_empty(on_edges))
        return on_edges;
    chord across = chord_through(polygon, (corner){x, y, 0, 0}, false);
    chord along = chord_through(polygon, (corner){x, y, 0, 0}, true);
    if (!across.is_inside || !along.is_inside)
        return NO_INTERVAL;
    /* Both chords agree on a plane. Of a warped polygon only the edges are known. */
    double z = height_along(across, x);
    return fabs(z - height_along(along, y)) <= SAME_POINT
               ? (interval){z, z}
               : joined(heights_of_ends(across), heights_of_ends(along));
}

corner inner_point(const surface *polygon) {
    corner point = {(polygon->box.x.low + polygon->box.x.high) / 2,
                    (polygon->box.y.low + polygon->box.y.high) / 2, 0, 0};
    chord line = chord_through(polygon, point, false);
    if (!line.is_inside) {
        point.x = isfinite(line.after.x) ? line.after.x + SAME_POINT : line.before.x - SAME_POINT;
        line = chord_through(polygon, point, false);
    }
    return line.is_inside ? between(line.before, line.after, 0.5) : polygon->corners[0];
}

bool cross_in_plan(const corner first[2], const corner second[2], corner crossings[2]) {
    double ax = first[1].x - first[0].x, ay = first[1].y - first[0].y;
    double bx = second[1].x - second[0].x, by = second[1].y - second[0].y;
    double dx = second[0].x - first[0].x, dy = second[0].y - first[0].y, turn = ax * by - ay * bx;
    /* Edges in line with each other meet at a corner, and rounding would put a crossing anywhere.
     */
    if (fabs(turn) <= SAME_POINT * SAME_POINT)
        return false;
    double on_first = (dx * by - dy * bx) / turn, on_second = (dx * ay - dy * ax) / turn;
    if (on_first <= 0 || on_first >= 1 || on_second <= 0 || on_second >= 1)
        return false;
    crossings[0] = between(first[0], first[1], on_first);
    crossings[1] = between(second[0], second[1], on_second);
    return true;
}
