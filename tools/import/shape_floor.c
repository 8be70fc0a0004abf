/* The floor of a map whose shapes have no OpenStreetMap tags. */
#include "map.h"

#include "area_finder.h"
#include "notes.h"
#include "plan_floor.h"

static const double usual_path_width = 2;

typedef struct sorted_shapes {
    shape_list polygons;
    LIST(const feature *) sources; /* One for each polygon. */
    shape_list paths, zones, solids, walls;
    stroke_list lines;
} sorted_shapes;

/* The name of a file's only layer is just the file's name, and says little. */
static role role_of(const map *self, const feature *each) {
    if (each->choice.is_areas)
        return ROLE_ZONE;
    role kind = each->layer != each->table ? role_of_name(each->layer) : ROLE_PLAIN;
    if (kind == ROLE_PLAIN && tag_of(each, "building") && !has_tag(each, "building", "no 0"))
        kind = ROLE_OBSTACLE;
    if (kind == ROLE_PLAIN && self->table_count > 1)
        kind = role_of_name(each->table);
    if (kind == ROLE_PLAIN && tag_of(each, "name") &&
        role_of_name(tag_of(each, "name")) == ROLE_ZONE)
        kind = ROLE_ROOM;
    bool is_forced = each->choice.is_named || each->choice.is_added;
    return is_forced && kind > ROLE_ROOM ? ROLE_PLAIN : kind;
}

static void add_stroke(stroke_list *strokes, shape line, const feature *each, role kind) {
    point_list points = {0};
    read_points(&points, line);
    stroke made = {.points = lasting_array(points.count, sizeof(point)),
                   .count = points.count,
                   .layer = each->layer,
                   .kind = kind};
    for (size_t i = 0; i < points.count; i++)
        made.points[i] = points.items[i];
    PUSH(strokes, made);
    free(points.items);
}

static void sort_line(sorted_shapes *self, shape line, const feature *each, role kind,
                      const settings *asked) {
    double width = width_of(each);
    if (is_solid_role(kind)) {
        PUSH(&self->walls, band_along(line, fmax(width, LINE_THICKNESS), GEOSBUF_CAP_SQUARE));
    } else if (width > 0 || asked->width > 0 || kind == ROLE_PATH) {
        width = width > 0 ? width : asked->width > 0 ? asked->width : usual_path_width;
        PUSH(&self->paths, grown(line, width / 2));
        tally("took lines as paths", each->layer);
        return;
    }
    add_stroke(&self->lines, line, each, kind);
}

static void sort_polygon(sorted_shapes *self, shape polygon, const feature *each, role kind) {
    if (is_solid_role(kind)) {
        PUSH(&self->solids, polygon);
        tally("took as obstacles, by name", each->layer);
    } else if (kind == ROLE_ZONE) {
        PUSH(&self->zones, polygon);
        tally("took as named areas and not as holes, by name (--with LAYER makes holes)",
              each->layer);
    } else {
        PUSH(&self->polygons, polygon);
        PUSH(&self->sources, each);
    }
}

static void sort_feature(sorted_shapes *self, const feature *each, role kind,
                         const settings *asked) {
    shape_list polygons = {0}, lines = {0};
    add_parts(&polygons, each->where, 2);
    add_parts(&lines, each->where, 1);
    if (kind >= ROLE_DOOR || (kind == ROLE_ZONE && polygons.count == 0)) {
        tally("left out doors, markers and annotation, by name (--with LAYER takes them)",
              each->layer);
    } else if (polygons.count + lines.count == 0) {
        tally("left out points", each->layer);
    } else {
        FOR_EACH(polygon, &polygons)
            sort_polygon(self, *polygon, each, kind);
        FOR_EACH(line, &lines)
            sort_line(self, *line, each, kind, asked);
    }
    free(polygons.items), free(lines.items);
}

/* How many polygons lie around this one, one inside the next. A room is never a hole. */
static size_t depth_of(const map *whole, const sorted_shapes *self, area_finder *finder,
                       size_t *depths, size_t index) {
    if (depths[index] > 0)
        return depths[index] - 1;
    size_t parent = NO_INDEX;
    const index_list *around = areas_at(finder, point_within(self->polygons.items[index]));
    FOR_EACH(outer, around)
        if (parent == NO_INDEX && lies_within(finder, index, *outer))
            parent = *outer;
    size_t depth = parent == NO_INDEX ? 0 : depth_of(whole, self, finder, depths, parent) + 1;
    role kind = depth % 2 == 1 ? role_of(whole, self->sources.items[index]) : ROLE_PLAIN;
    depth -= kind == ROLE_ROOM || kind == ROLE_PATH;
    depths[index] = depth + 1;
    return depth;
}

/* Whether floor polygons of two features border on the crack. `depths` count from 1. */
static bool lies_between_features(const sorted_shapes *self, area_finder *finder,
                                  const size_t *depths, shape crack) {
    const feature *first = NULL;
    const index_list *near = find_boxes(&finder->index, bounds_of(crack));
    FOR_EACH(i, near) {
        if (depths[*i] % 2 == 0 || self->sources.items[*i] == first ||
            !meets_area(finder, *i, crack))
            continue;
        if (first)
            return true;
        first = self->sources.items[*i];
    }
    return false;
}

/* Rounding alone parts a corridor from the side of a hall. A slit within one feature is a wall. */
static shape without_cracks(const sorted_shapes *self, area_finder *finder, const size_t *depths,
                            const shape_list *polygons, double gap) {
    shape floor = union_of(polygons);
    if (polygons->count < 2 || gap == 0)
        return floor;
    /* The finest cracks have no area that a difference could find. */
    floor = band_along(floor, GRID / 100, GEOSBUF_CAP_FLAT);
    shape closed = band_along(band_along(floor, gap, GEOSBUF_CAP_FLAT), -gap, GEOSBUF_CAP_FLAT);
    shape_list cracks = {0}, fills = {0};
    add_parts(&cracks, kept(GEOSDifference(closed, floor)), 2);
    FOR_EACH(crack, &cracks) {
        /* A fill overlaps both sides, or rounding could part them again. */
        shape fill = grown(*crack, GRID / 100);
        if (!lies_between_features(self, finder, depths, fill))
            continue;
        PUSH(&fills, fill);
        if (area_of(*crack) > GRID * length_of(*crack))
            note_item("joined polygons that are up to --gap apart", "at %s",
                      place_words(point_within(*crack)).text);
    }
    if (fills.count > 0)
        floor = union_of_two(floor, union_of(&fills));
    free(cracks.items), free(fills.items);
    return floor;
}

static shape floor_of_polygons(const map *whole, const sorted_shapes *self, double gap) {
    area_finder finder = new_area_finder(&self->polygons);
    size_t count = self->polygons.count, *depths = new_array(count, sizeof *depths), deepest = 0;
    shape_list *rounds = new_array(count, sizeof *rounds);
    for (size_t i = 0; i < count; i++) {
        size_t depth = depth_of(whole, self, &finder, depths, i);
        PUSH(&rounds[depth], self->polygons.items[i]);
        deepest = depth > deepest ? depth : deepest;
        tally(depth % 2 ? "took polygons inside others as holes (--without or --area-layers keeps "
                          "the floor there)"
                        : "made the floor from polygons",
              self->sources.items[i]->layer);
    }
    shape_list pieces = {0};
    for (size_t depth = 0; depth <= deepest; depth += 2)
        PUSH(&pieces, without(without_cracks(self, &finder, depths, &rounds[depth], gap),
                              depth < deepest ? &rounds[depth + 1] : &(shape_list){0}));
    shape floor = union_of(&pieces);
    for (size_t depth = 0; depth <= deepest; depth++)
        free(rounds[depth].items);
    free_area_finder(&finder);
    free(depths), free(rounds), free(pieces.items);
    return floor;
}

/* Lines that lie on polygons are walls only if their name says so, or holes if they close. */
static void add_line_obstacles(sorted_shapes *self) {
    FOR_EACH(line, &self->lines) {
        if (is_solid_role(line->kind))
            tally("took lines as walls, by name", line->layer);
        else if (is_closed(line))
            tally("took closed lines as holes", line->layer);
        else
            tally("left out lines, which have no width (--width makes paths of them)", line->layer);
        if (is_closed(line) && line->kind != ROLE_WALL)
            PUSH(&self->solids, filled_shape(line->points, line->count));
    }
    FOR_EACH(wall, &self->walls)
        PUSH(&self->solids, *wall);
}

shape floor_of_shapes(const map *self, const settings *asked) {
    sorted_shapes sorted = {0};
    FOR_EACH(each, &self->features)
        if (!each->is_left_out)
            sort_feature(&sorted, each, role_of(self, each), asked);
    shape floor;
    if (sorted.polygons.count + sorted.paths.count > 0) {
        floor = union_of_two(floor_of_polygons(self, &sorted, asked->gap), union_of(&sorted.paths));
        add_line_obstacles(&sorted);
    } else if (sorted.lines.count > 0) {
        FOR_EACH(line, &sorted.lines)
            tally("made the floor from lines", line->layer);
        plan_floor found = floor_of_plan(&sorted.lines, asked);
        require_enclosed(found, ". If the lines are paths, give their --width");
        floor = found.floor;
    } else if (sorted.zones.count > 0) {
        note("made the floor from the named areas, as there is nothing else");
        floor = union_of(&sorted.zones);
    } else {
        note("warning: made the floor from the obstacles, as there is nothing else");
        floor = union_of(&sorted.solids);
        sorted.solids.count = 0;
    }
    floor = without(floor, &sorted.solids);
    free(sorted.polygons.items), free(sorted.sources.items), free(sorted.paths.items);
    free(sorted.zones.items), free(sorted.solids.items), free(sorted.walls.items);
    free(sorted.lines.items);
    return floor;
}
