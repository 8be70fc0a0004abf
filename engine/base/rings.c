#include "base/rings.h"

/* A ring starts at the first of this many corners that it passes only once. */
enum { MOST_STARTS = 64 };

static bool is_same_point(throng_point a, throng_point b) {
    return a.x == b.x && a.y == b.y;
}

bool is_clockwise(const throng_point *points, size_t count) {
    double twice_area = 0;
    for (size_t i = 2; i < count; i++)
        twice_area += (points[i - 1].x - points[0].x) * (points[i].y - points[0].y) -
                      (points[i].x - points[0].x) * (points[i - 1].y - points[0].y);
    return twice_area < 0;
}

size_t closed_ring_length(throng_shape shape, size_t first) {
    const throng_point *corners = (const throng_point *)shape.xy;
    for (size_t last = first + 3; last < shape.corner_count; last++)
        if (is_same_point(corners[first], corners[last]))
            return last + 1 - first;
    return 0;
}

bool has_several_rings(throng_shape shape) {
    size_t rings = 0, first = 0;
    for (size_t length; (length = closed_ring_length(shape, first)) > 0; first += length)
        rings++;
    return rings > 1 && first == shape.corner_count;
}

size_t split_rings(throng_shape shape, throng_ring *rings, size_t room) {
    const throng_point *corners = (const throng_point *)shape.xy;
    bool has_several = has_several_rings(shape), outer_way = false;
    size_t count = 0;
    for (size_t first = 0, length; first < shape.corner_count; first += length, count++) {
        length = has_several ? closed_ring_length(shape, first) : shape.corner_count;
        bool way = is_clockwise(corners + first, length);
        outer_way = count == 0 ? way : outer_way;
        if (count < room)
            rings[count] = (throng_ring){length, way != outer_way};
    }
    return count;
}

/* A ring that touched itself at its first corner would seem to end there. */
static size_t choose_start(const throng_point *points, size_t count) {
    for (size_t start = 0; start < count && start < MOST_STARTS; start++) {
        size_t passes = 0;
        for (size_t i = 0; i < count; i++)
            passes += is_same_point(points[i], points[start]);
        if (passes == 1)
            return start;
    }
    return 0;
}

/* Returns how many corners it wrote. A ring with no inside is left out. */
static size_t write_ring(const throng_point *points, throng_ring ring, throng_point *corners) {
    size_t count = ring.point_count;
    while (count > 1 && is_same_point(points[0], points[count - 1]))
        count--;
    if (count < 3)
        return 0;
    size_t start = choose_start(points, count);
    bool is_reversed = is_clockwise(points, count) != ring.is_hole;
    for (size_t i = 0; i <= count; i++)
        corners[i] = points[(start + (is_reversed ? count - i : i)) % count];
    return count + 1;
}

throng_shape join_rings(const throng_polygons *polygons, throng_point *corners) {
    const throng_ring whole = {polygons->point_count, false};
    const throng_point *points = polygons->points;
    size_t count = 0;
    for (size_t i = 0; i < (polygons->rings ? polygons->ring_count : 1); i++) {
        throng_ring ring = polygons->rings ? polygons->rings[i] : whole;
        count += write_ring(points, ring, corners + count);
        points += ring.point_count;
    }
    return (throng_shape){&corners->x, count};
}
