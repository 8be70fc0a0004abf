/* The table of named shapes, as CSV that a scenario reads. Every shape in it is on the floor. */
#include "results.h"

#include "area_finder.h"
#include "common/csv.h"
#include "notes.h"
#include "texts.h"

#include <jansson.h>

/* In metres: the margin that brings a kiosk or a shop to the floor around it. */
static const double frontage = 1;
/* A part of the floor that is under this share of the largest counts as cut off. */
static const double least_share = 0.1;

/* A part's rings as polygons, so that a piece can be cut from it without visiting every hole. */
typedef struct filled_part {
    shape_list rings;
    box_index holes;
} filled_part;

typedef struct table {
    shape_list floor; /* The parts that are not cut off. */
    area_finder finder;
    prepared_shape walls;
    LIST(filled_part) filled; /* One for each of those parts. */
    json_t *uses; /* For each name in folded case, the last number that was put after it. */
    output_file *file;
    uint64_t rows;
} table;

static bool can_stand_at(table *self, point p) {
    double clearance = 0;
    return areas_at(&self->finder, p)->count > 0 &&
           GEOSPreparedDistance(self->walls, point_shape(p), &clearance) == 1 &&
           clearance >= NARROWEST_PASSAGE / 2;
}

/* Tries the shape's middle, and then a grid over it. */
static bool find_standing_place(table *self, shape area, point *found) {
    enum { STEPS = 24 };
    *found = point_within(area);
    if (can_stand_at(self, *found))
        return true;
    box bounds = bounds_of(area);
    point size = minus(bounds.high, bounds.low);
    prepared_shape inside = area_of(area) > 0 ? prepared(area) : NULL;
    for (int row = 0; inside && row < STEPS; row++)
        for (int column = 0; column < STEPS; column++) {
            *found = (point){bounds.low.x + size.x * (column + 0.5) / STEPS,
                             bounds.low.y + size.y * (row + 0.5) / STEPS};
            if (holds_point(inside, *found) && can_stand_at(self, *found))
                return true;
        }
    return false;
}

static double distance_between(shape a, shape b) {
    double away = INFINITY;
    GEOSDistance(a, b, &away);
    return away;
}

static filled_part filled_part_of(shape part) {
    filled_part made = {0};
    for (int ring = 0; ring < count_rings(part); ring++) {
        PUSH(&made.rings, filled_ring(ring_of(part, ring)));
        if (ring > 0)
            add_box(&made.holes, bounds_of(made.rings.items[ring]), (size_t)ring);
    }
    return made;
}

static shape piece_of(filled_part *part, shape within) {
    shape_list holes = {0};
    const index_list *near = find_boxes(&part->holes, bounds_of(within));
    FOR_EACH(ring, near)
        PUSH(&holes, part->rings.items[*ring]);
    shape piece = without(overlap_of(part->rings.items[0], within), &holes);
    free(holes.items);
    return piece;
}

/* The floor within a margin of the shape, or null. Only the nearest pieces of it count, since any
 * others lie behind a wall. */
static shape floor_beside(table *self, shape area) {
    shape wider = grown(area, frontage);
    shape_list pieces = {0};
    const index_list *near = find_boxes(&self->finder.index, bounds_of(wider));
    FOR_EACH(part, near)
        add_parts(&pieces, piece_of(&self->filled.items[*part], wider), 2);
    double nearest = INFINITY;
    FOR_EACH(piece, &pieces)
        if (find_standing_place(self, *piece, &(point){0, 0}))
            nearest = fmin(nearest, distance_between(area, *piece));
    size_t count = 0;
    FOR_EACH(piece, &pieces)
        if (distance_between(area, *piece) < nearest + LINE_THICKNESS / 4 &&
            find_standing_place(self, *piece, &(point){0, 0}))
            pieces.items[count++] = *piece;
    pieces.count = count;
    shape found = count > 0 ? collection_of(&pieces) : NULL;
    free(pieces.items);
    return found;
}

/* The shape itself if someone can stand in it, or else the floor beside it, or null. */
static shape placed_on_floor(table *self, const named_shape *area, point *inner) {
    int dimension = GEOSGeom_getDimensions(area->where);
    if (dimension == 1) {
        *inner = point_within(area->where);
        return meets_areas(&self->finder, area->where) ? area->where : NULL;
    }
    if (find_standing_place(self, area->where, inner))
        return dimension == 0 ? point_shape(*inner) : area->where;
    shape beside = floor_beside(self, area->where);
    if (!beside)
        return NULL;
    if (!find_standing_place(self, beside, inner))
        find_standing_place(self, GEOSGetGeometryN(beside, 0), inner);
    tally("in the table, took the metre of floor next to shapes that lie beside it", area->layer);
    return beside;
}

static const char *unique_name(table *self, const named_shape *area) {
    const char *stem = *name_from(area->name) ? name_from(area->name) : "Area", *name = stem;
    json_t *last = json_object_get(self->uses, folded_text(stem));
    while (json_object_get(self->uses, folded_text(name))) {
        json_integer_set(last, json_integer_value(last) + 1);
        name = lasting_text("%s %lld", stem, (long long)json_integer_value(last));
    }
    json_object_set_new(self->uses, folded_text(name), json_integer(1));
    if (strcmp(name, area->name) != 0 && area->name != area->layer)
        note_item("changed names, so that each is valid and used once", "\"%.80s\" is %s",
                  area->name, name);
    return name;
}

static void put_rounded_cell(output_file *file, double value) {
    put_real_cell(file, round(value * 100) / 100 + 0.0);
}

static void put_row(table *self, const named_shape *area) {
    point inner;
    shape where = placed_on_floor(self, area, &inner);
    shape_list parts = {0};
    if (where)
        add_parts(&parts, rounded_to_grid(where), GEOSGeom_getDimensions(where));
    if (parts.count == 0) {
        tally("left out of the table shapes that are cut off, or off the floor", area->layer);
        return;
    }
    char *text = wkt_of(&parts);
    put_number(self->file, ++self->rows);
    put_text_cell(self->file, unique_name(self, area));
    put_text_cell(self->file, area->layer);
    put_rounded_cell(self->file, inner.x);
    put_rounded_cell(self->file, inner.y);
    put_rounded_cell(self->file, area_of(where));
    put_text_cell(self->file, text);
    put_text(self->file, "\n");
    free(text), free(parts.items);
}

void write_area_table(const char *path, const named_list *areas, const shape_list *floor) {
    if (areas->count == 0)
        stop(EXIT_BAD_INPUT, "--areas: there are no named shapes; name their layers with "
                             "--area-layers");
    table self = {.uses = allocated(json_object()), .file = new_array(1, sizeof(output_file))};
    double least = least_share * area_of(floor->items[0]);
    FOR_EACH(part, floor)
        if (area_of(*part) >= least)
            PUSH(&self.floor, *part);
    FOR_EACH(part, &self.floor)
        PUSH(&self.filled, filled_part_of(*part));
    self.finder = new_area_finder(&self.floor);
    self.walls = prepared(kept(GEOSBoundary(collection_of(&self.floor))));
    exit_status status = open_csv(self.file, path, "number,name,layer,x,y,square_metres,shape");
    FOR_EACH(area, areas) {
        size_t mark = mark_shapes();
        if (status == EXIT_DONE)
            put_row(&self, area);
        release_shapes(mark);
    }
    status = first_failure(status, close_output(self.file));
    status = first_failure(status, settle_replacement(&self.file->replacement, status));
    if (status != EXIT_DONE)
        exit(status);
    note("%swrote %s to %s",
         self.rows > 0 ? "" : "warning: ", counted(self.rows, "named shape").text, path);
    json_decref(self.uses);
    free_area_finder(&self.finder);
    FOR_EACH(part, &self.filled) {
        free(part->rings.items);
        free_box_index(&part->holes);
    }
    free(self.file), free(self.floor.items), free(self.filled.items);
}
