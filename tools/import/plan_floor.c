/* Lines are split where they meet, gaps are closed, and the faces between them are sorted into
 * floor and solid. A line that has floor on both sides then becomes a thin wall. */
#include "plan_floor.h"

#include "face_uses.h"
#include "gaps.h"
#include "notes.h"

typedef struct plan {
    network lines;
    faces found;
    face_use *uses;
    bool *is_building; /* For each group of faces: it has floor, or lies around or inside some. */
} plan;

static bool is_floor(const plan *self, size_t face) {
    return face != NO_INDEX && self->uses[face] == FACE_FLOOR;
}

static shape joined_floor(plan *self) {
    shape_list parts = {0};
    for (size_t face = 0; face < self->found.shapes.count; face++) {
        if (!is_floor(self, face))
            continue;
        PUSH(&parts, self->found.shapes.items[face]);
        for (size_t at = face; at != NO_INDEX && !self->is_building[self->found.groups[at]];
             at = self->found.parents[self->found.groups[at]])
            self->is_building[self->found.groups[at]] = true;
    }
    for (size_t group = 0; group < self->found.shapes.count; group++)
        if (self->found.parents[group] != NO_INDEX)
            self->is_building[group] = true;
    shape floor = union_of(&parts);
    free(parts.items);
    return floor;
}

/* Either the closed outlines that only mark out floor, or all the other lines, which are walls. */
static network network_of_strokes(const stroke_list *strokes, bool are_walls) {
    size_t mark = mark_shapes();
    shape_list lines = {0};
    FOR_EACH(line, strokes)
        if (are_walls == (!is_closed(line) || is_solid_role(line->kind)))
            PUSH(&lines, line_shape(line->points, line->count));
    network chosen = network_of(&lines);
    free(lines.items);
    release_shapes(mark);
    return chosen;
}

/* Flags the edges that stand on the floor, and those that are no part of any building. */
static void sort_edges(plan *self, const stroke_list *strokes, bool *is_wall, bool *is_outside) {
    network walls = {0}, outlines = {0};
    bool has_joined = false;
    for (size_t i = 0; i < self->lines.edges.count; i++) {
        const edge *each = &self->lines.edges.items[i];
        const size_t *sides = self->found.sides[i].faces;
        point middle = middle_of(&self->lines, each);
        if (each->is_removed)
            continue;
        size_t face =
            sides[0] != NO_INDEX ? sides[0] : smallest_area_at(&self->found.finder, middle);
        is_outside[i] = face == NO_INDEX || !self->is_building[self->found.groups[face]];
        is_wall[i] = sides[0] == NO_INDEX && is_floor(self, face);
        if (!is_floor(self, sides[0]) || !is_floor(self, sides[1]))
            continue;
        if (!walls.slots) {
            walls = network_of_strokes(strokes, true);
            outlines = network_of_strokes(strokes, false);
        }
        /* An edge that is on neither kind of line mends a gap in a wall. */
        is_wall[i] = passes_through(&walls, middle) || !passes_through(&outlines, middle);
        if (!is_wall[i] && !has_joined)
            note("joined closed outlines that touch or overlap, with no wall between, as at %s",
                 place_words(middle).text);
        has_joined = has_joined || !is_wall[i];
    }
    free_network(&walls);
    free_network(&outlines);
}

static shape without_walls(const plan *self, shape floor, const bool *is_wall) {
    shape_list walls = {0};
    add_lines(&walls, &self->lines, is_wall);
    double length = 0;
    FOR_EACH(wall, &walls) {
        length += length_of(*wall);
        *wall = band_along(*wall, LINE_THICKNESS, GEOSBUF_CAP_SQUARE);
    }
    if (walls.count > 0) {
        note("took %.1f m of single lines on the floor as walls %.0f cm thick, as at %s", length,
             100 * LINE_THICKNESS, place_words(point_within(walls.items[0])).text);
        floor = without(floor, &walls);
    }
    free(walls.items);
    return floor;
}

/* Whether lines go most of the way round the floor, and round more than `least_area`. */
static bool goes_round(shape lines, point on_floor, double least_area) {
    if (!box_holds(bounds_of(lines), on_floor))
        return false;
    shape hull = kept(GEOSConvexHull(lines));
    return area_of(hull) > least_area && length_of(lines) > length_of(hull) / 2 &&
           holds_point(prepared(hull), on_floor);
}

/* Whether the lines outside the floor are an outline that failed to close. Scattered ones may be
 * only annotation, so they must take in far more than the floor. */
static bool is_surrounded(const plan *self, shape floor, const bool *is_outside) {
    shape_list lines = {0};
    add_lines(&lines, &self->lines, is_outside);
    shape outside = collection_of(&lines);
    if (lines.count > 0)
        note("left out %.1f m of lines that lie outside the floor", length_of(outside));
    bool found = false;
    if (lines.count > 0 && !is_empty(floor)) {
        point on_floor = point_within(floor);
        double area = area_of(floor);
        found = goes_round(outside, on_floor, 3 * area);
        lines.count = 0;
        add_parts(&lines, kept(GEOSLineMerge(outside)), 1);
        FOR_EACH(line, &lines)
            found = found || goes_round(*line, on_floor, area);
    }
    free(lines.items);
    return found;
}

plan_floor floor_of_plan(const stroke_list *strokes, const settings *asked) {
    size_t mark = mark_shapes();
    shape_list lines = {0};
    FOR_EACH(line, strokes)
        PUSH(&lines, line_shape(line->points, line->count));
    plan self = {.lines = network_of(&lines)};
    release_shapes(mark);
    mend_gaps(&self.lines, asked);
    find_faces(&self.found, &self.lines);
    close_outer_openings(&self.lines, &self.found, asked);
    self.uses = uses_of_faces(&self.found, strokes, asked->wall);
    self.is_building = new_array(self.found.shapes.count, sizeof(bool));
    shape floor = joined_floor(&self);

    bool *is_wall = new_array(self.lines.edges.count, sizeof(bool));
    bool *is_outside = new_array(self.lines.edges.count, sizeof(bool));
    sort_edges(&self, strokes, is_wall, is_outside);
    note_open_ends(&self.lines, &self.found, asked);
    bool is_open = is_surrounded(&self, floor, is_outside);
    floor = without_walls(&self, floor, is_wall);
    free(lines.items), free(is_wall), free(is_outside), free(self.uses), free(self.is_building);
    free_faces(&self.found);
    free_network(&self.lines);
    return (plan_floor){release_all_but(mark, floor), is_open};
}

void require_enclosed(plan_floor found, const char *advice) {
    if (found.is_open)
        stop(EXIT_BAD_INPUT,
             "the outer outline does not close, and only shapes inside it do. Close it, or "
             "raise --opening above its widest gap, or leave out its layer with --without%s",
             advice);
    if (is_empty(found.floor))
        stop(EXIT_BAD_INPUT,
             "no floor was found: no outline closes around anything wider than --wall. Close the "
             "outline, or raise --opening above its widest gap%s",
             advice);
}
