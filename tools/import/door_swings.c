#include "box_index.h"
#include "notes.h"
#include "sketch.h"

/* In metres. */
static const double narrowest_leaf = 0.55, widest_leaf = 1.5, leaf_thickness = 0.08;

typedef struct swing {
    point hinge, ends[2];
    double radius;
} swing;

/* Whether the points follow an arc that a door could sweep: from an eighth to a third of a turn. */
static bool is_swing(const point *points, size_t count, swing *found) {
    if (count < 5)
        return false;
    point start = points[0], b = minus(points[count / 2], start),
          c = minus(points[count - 1], start);
    double twice = 2 * cross(b, c);
    if (fabs(twice) < 1e-6)
        return false;
    point hinge = {start.x + (c.y * dot(b, b) - b.y * dot(c, c)) / twice,
                   start.y + (b.x * dot(c, c) - c.x * dot(b, b)) / twice};
    *found = (swing){hinge, {start, points[count - 1]}, distance(hinge, start)};
    double length = 0;
    for (size_t i = 1; i < count; i++) {
        if (fabs(distance(hinge, points[i]) - found->radius) > 0.02)
            return false;
        length += distance(points[i - 1], points[i]);
    }
    double degrees = length / found->radius * 180 / M_PI;
    return found->radius >= narrowest_leaf && found->radius <= widest_leaf && degrees > 40 &&
           degrees < 125;
}

/* Whether the stroke stays by the radius from the hinge to one end of the swing. */
static bool lies_along(const stroke *line, const swing *door, point end) {
    for (size_t i = 0; i < line->count; i++)
        if (distance(line->points[i], nearest_on_segment(line->points[i], door->hinge, end)) >
            leaf_thickness)
            return false;
    return true;
}

static bool is_leaf(const stroke *line, const swing *door) {
    box bounds = bounds_of_stroke(line);
    return distance(bounds.low, bounds.high) > 0.8 * door->radius &&
           (lies_along(line, door, door->ends[0]) || lies_along(line, door, door->ends[1]));
}

/* Whether one polyline draws both the leaf and the swing. */
static bool is_whole_door(const stroke *line) {
    swing door;
    const point *points = line->points;
    size_t rest = line->count - 1;
    return (is_swing(points + 1, rest, &door) &&
            distance(door.hinge, points[0]) < leaf_thickness) ||
           (is_swing(points, rest, &door) && distance(door.hinge, points[rest]) < leaf_thickness);
}

void remove_door_swings(stroke_list *strokes) {
    box_index leaves = {0};
    for (size_t i = 0; i < strokes->count; i++) {
        box bounds = bounds_of_stroke(&strokes->items[i]);
        if (longer_side(bounds) < widest_leaf + leaf_thickness)
            add_box(&leaves, bounds, i);
    }
    bool *is_door = new_array(strokes->count, sizeof *is_door);
    for (size_t i = 0; i < strokes->count; i++) {
        const stroke *line = &strokes->items[i];
        swing door;
        is_door[i] = is_door[i] || is_whole_door(line);
        if (!is_swing(line->points, line->count, &door))
            continue;
        const index_list *near =
            find_boxes(&leaves, box_around(door.hinge, door.hinge, leaf_thickness));
        FOR_EACH(other, near)
            if (is_leaf(&strokes->items[*other], &door))
                is_door[i] = is_door[*other] = true;
    }
    size_t count = 0;
    for (size_t i = 0; i < strokes->count; i++) {
        if (is_door[i])
            tally("left out door swings and leaves", strokes->items[i].layer);
        else
            strokes->items[count++] = strokes->items[i];
    }
    strokes->count = count;
    free(is_door);
    free_box_index(&leaves);
}
