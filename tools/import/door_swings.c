#include "door_swings.h"

#include "area_finder.h"
#include "notes.h"

/* In metres. */
static const double narrowest_leaf = 0.55, widest_leaf = 1.5, leaf_thickness = 0.08,
                    widest_door = 6;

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

static bool is_leaf(const stroke *line, const swing *door, point end) {
    box bounds = bounds_of_stroke(line);
    return distance(bounds.low, bounds.high) > 0.8 * door->radius && lies_along(line, door, end);
}

/* Whether one polyline draws both the leaf and the swing. */
static bool is_whole_door(const stroke *line, doorway *found) {
    swing door;
    size_t rest = line->count - 1;
    for (size_t first = 0; first < 2; first++) {
        if (is_swing(line->points + first, rest, &door) &&
            distance(door.hinge, line->points[first ? 0 : rest]) < leaf_thickness) {
            *found = (doorway){door.hinge, door.ends[first]};
            return true;
        }
    }
    return false;
}

typedef struct door_search {
    const stroke_list *strokes;
    box_index short_strokes;
    bool *is_door;
    doorway_list doorways;
} door_search;

static void look_for_door(door_search *self, size_t index) {
    const stroke *line = &self->strokes->items[index];
    doorway whole;
    swing door;
    if (is_whole_door(line, &whole)) {
        self->is_door[index] = true;
        PUSH(&self->doorways, whole);
    }
    if (!is_swing(line->points, line->count, &door))
        return;
    bool has_leaf[2] = {false, false};
    const index_list *near =
        find_boxes(&self->short_strokes, box_around(door.hinge, door.hinge, leaf_thickness));
    FOR_EACH(other, near)
        for (size_t end = 0; end < 2; end++)
            if (is_leaf(&self->strokes->items[*other], &door, door.ends[end]))
                has_leaf[end] = self->is_door[index] = self->is_door[*other] = true;
    /* With a line along both radii, either could be the threshold. */
    if (has_leaf[0] != has_leaf[1])
        PUSH(&self->doorways, (doorway){door.hinge, door.ends[has_leaf[0]]});
}

doorway_list remove_door_swings(stroke_list *strokes) {
    door_search self = {.strokes = strokes, .is_door = new_array(strokes->count, sizeof(bool))};
    for (size_t i = 0; i < strokes->count; i++) {
        box bounds = bounds_of_stroke(&strokes->items[i]);
        if (longer_side(bounds) < widest_leaf + leaf_thickness)
            add_box(&self.short_strokes, bounds, i);
    }
    for (size_t i = 0; i < strokes->count; i++)
        if (strokes->items[i].kind != ROLE_ANNOTATION && strokes->items[i].kind != ROLE_OBSTACLE)
            look_for_door(&self, i);
    size_t count = 0;
    for (size_t i = 0; i < strokes->count; i++) {
        if (self.is_door[i])
            tally("left out door swings and leaves", strokes->items[i].layer);
        else
            strokes->items[count++] = strokes->items[i];
    }
    strokes->count = count;
    free(self.is_door);
    free_box_index(&self.short_strokes);
    return self.doorways;
}

void mark_door_blocks(sketch *drawn) {
    box *bounds = new_array(drawn->door_count + 1, sizeof *bounds);
    for (size_t door = 0; door <= drawn->door_count; door++)
        bounds[door] = EMPTY_BOX;
    FOR_EACH(line, &drawn->strokes)
        for (size_t i = 0; line->door > 0 && i < line->count; i++)
            bounds[line->door] = box_with(bounds[line->door], line->points[i]);
    FOR_EACH(line, &drawn->strokes) {
        point size = minus(bounds[line->door].high, bounds[line->door].low);
        if (line->door > 0 && fmin(size.x, size.y) <= widest_door)
            line->kind = ROLE_DOOR;
    }
    free(bounds);
}

void note_openings_in_floor(const stroke_list *strokes) {
    FOR_EACH(line, strokes) {
        if (line->kind != ROLE_DOOR || line->door > 0 || !is_closed(line))
            continue;
        size_t mark = mark_shapes();
        shape inside = filled_shape(line->points, line->count);
        if (!is_empty(inside) && !is_thin(inside, widest_leaf))
            note_item("warning: these outlines are wide for doors, but were left out as doors. If "
                      "they are voids, --with LAYER makes holes",
                      "one on %s, at %s", line->layer, place_words(point_within(inside)).text);
        release_shapes(mark);
    }
}

/* How far the floor is from the middle of a doorway, on one side. Infinite if there is none. */
static double reach_to_floor(area_finder *floor, point middle, point across, double most) {
    for (int steps = 1; steps * 0.05 <= most + 0.1; steps++)
        if (areas_at(floor, moved(middle, across, steps * 0.05))->count > 0)
            return steps * 0.05;
    return INFINITY;
}

shape with_doorways(shape floor, const doorway_list *doorways, double thickest_wall) {
    shape_list parts = {0}, cuts = {0};
    add_parts(&parts, floor, 2);
    area_finder finder = new_area_finder(&parts);
    FOR_EACH(door, doorways) {
        point middle = midpoint(door->hinge, door->latch);
        point along = direction_to(door->hinge, door->latch), across = {-along.y, along.x};
        /* The hinge may stand a little off the wall's face. */
        double ahead = leaf_thickness, behind = leaf_thickness;
        ahead += reach_to_floor(&finder, moved(middle, across, ahead), across, thickest_wall);
        behind += reach_to_floor(&finder, moved(middle, across, -behind),
                                 (point){along.y, -along.x}, thickest_wall);
        if (isinf(ahead + behind))
            continue;
        shape path = segment_shape(moved(middle, across, ahead), moved(middle, across, -behind));
        size_t start = smallest_area_at(&finder, moved(middle, across, ahead));
        if (start == NO_INDEX || covers_shape(&finder, start, path))
            continue;
        PUSH(&cuts, band_along(path, distance(door->hinge, door->latch), GEOSBUF_CAP_FLAT));
        note_item("cut doorways through walls that were drawn across door swings", "at %s",
                  place_words(middle).text);
    }
    free_area_finder(&finder);
    if (cuts.count > 0)
        floor = union_of_two(floor, union_of(&cuts));
    free(parts.items), free(cuts.items);
    return floor;
}
