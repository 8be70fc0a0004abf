/* Imports a DXF drawing: settles its units, and chooses the lines that shape the floor. */
#include "area_finder.h"
#include "choices.h"
#include "door_swings.h"
#include "dxf.h"
#include "notes.h"
#include "plan_floor.h"
#include "units.h"

#include <jansson.h>

/* In metres. */
static const double storey_height = 2, smallest_plan = 0.9, farthest_point = 1e9;
/* In square metres: a zone that is more than the mark of an exit. */
static const double large_zone = 10;

static box bounds_of_plan(const stroke_list *strokes) {
    box all = EMPTY_BOX, built = EMPTY_BOX;
    FOR_EACH(line, strokes) {
        box bounds = bounds_of_stroke(line);
        if (line->count > 1)
            all = box_with(box_with(all, bounds.low), bounds.high);
        if (line->count > 1 && line->kind < ROLE_DOOR)
            built = box_with(box_with(built, bounds.low), bounds.high);
    }
    return longer_side(built) > 0 ? built : all;
}

/* The usual unit for a plan of this size, or null. Far from the origin, large numbers are as likely
 * to be metres on a national grid as millimetres. */
static const char *usual_unit(const dxf *drawing, box bounds) {
    double size = longer_side(bounds);
    if (drawing->shows_inches)
        return "in";
    if (size <= 500)
        return "m";
    return size >= 5000 && distance(bounds.low, (point){0, 0}) < 20 * size ? "mm" : NULL;
}

static const unit *unit_of_drawing(const dxf *drawing, box bounds, const settings *asked) {
    if (asked->units)
        return unit_of_name(asked->units);
    double size = longer_side(bounds);
    const unit *known = unit_of_code(drawing->unit_code);
    if (known && size * known->metres < smallest_plan)
        stop(EXIT_BAD_INPUT,
             "the drawing says that it is in %s ($INSUNITS), which makes it only %.3g m across. "
             "Give its true unit, as in --units m",
             known->name, size * known->metres);
    if (known)
        return known;
    const char *guess = usual_unit(drawing, bounds);
    if (!guess)
        stop(EXIT_BAD_INPUT,
             "the drawing does not give its units ($INSUNITS), and is %.6g across, which could be "
             "in several. Say which with --units mm, cm, m, in or ft",
             size);
    known = unit_of_name(guess);
    note("warning: the drawing does not give its units ($INSUNITS). It was read as %s, which makes "
         "it %.4g m across; if that is wrong, give --units",
         known->name, size * known->metres);
    return known;
}

/* Drops the points of a curve that move it by less than the grid, and closes one that all but
 * meets itself. */
static void convert_stroke(stroke *line, double metres, double gap, point_list *scratch) {
    line->width *= metres;
    line->height *= metres;
    for (size_t i = 0; i < line->count; i++) {
        line->points[i] = moved((point){0, 0}, line->points[i], metres);
        if (!(distance(line->points[i], (point){0, 0}) < farthest_point))
            stop(EXIT_BAD_INPUT, "layer %s has a point over a million km away; check --units",
                 line->layer);
    }
    if (line->count < 4)
        return;
    size_t mark = mark_shapes();
    read_points(scratch, kept(GEOSSimplify(line_shape(line->points, line->count), GRID)));
    release_shapes(mark);
    if (scratch->count > 1) {
        line->count = scratch->count;
        memcpy(line->points, scratch->items, line->count * sizeof(point));
    }
    if (line->count > 3 &&
        distance(line->points[0], line->points[line->count - 1]) < fmin(gap, GRID))
        line->points[line->count - 1] = line->points[0];
}

static void convert_sketch(sketch *drawn, double metres, const settings *asked) {
    point_list scratch = {0};
    FOR_EACH(line, &drawn->strokes)
        convert_stroke(line, metres, asked->gap, &scratch);
    FOR_EACH(text, &drawn->labels) {
        text->at = moved((point){0, 0}, text->at, metres);
        tally("left out text, which only names areas", text->layer);
    }
    free(scratch.items);
}

/* A drawing's levels are the heights of its lines, in metres. */
static void choose_level(stroke_list *strokes, const settings *asked) {
    double wanted = 0, lowest = INFINITY, highest = -INFINITY;
    if (asked->levels)
        read_numbers("level", asked->levels, "one height in metres for a drawing", &wanted, 1);
    size_t count = 0;
    FOR_EACH(line, strokes) {
        if (asked->levels && fabs(line->height - wanted) > storey_height / 2) {
            tally("left out what is at another height than --level", line->layer);
            continue;
        }
        if (shapes_the_floor(line->kind) && line->count > 1) {
            lowest = fmin(lowest, line->height);
            highest = fmax(highest, line->height);
        }
        strokes->items[count++] = *line;
    }
    strokes->count = count;
    if (highest - lowest > storey_height)
        note("warning: lines at heights from %g to %g m were put on one floor. If they are "
             "storeys, choose one with --level HEIGHT or --layers",
             lowest, highest);
}

/* A polyline that has a width is a wall, and its two faces bound the floor. */
static void add_wide_stroke(stroke_list *chosen, stroke line) {
    size_t mark = mark_shapes();
    shape_list bands = {0};
    point_list points = {0};
    add_parts(&bands, band_along(line_shape(line.points, line.count), line.width, GEOSBUF_CAP_FLAT),
              2);
    FOR_EACH(band, &bands)
        for (int ring = 0; ring < count_rings(*band); ring++) {
            read_points(&points, ring_of(*band, ring));
            line.count = points.count;
            line.points = lasting_array(line.count, sizeof(point));
            for (size_t i = 0; i < points.count; i++)
                line.points[i] = points.items[i];
            line.kind = ROLE_WALL;
            PUSH(chosen, line);
        }
    free(bands.items), free(points.items);
    release_shapes(mark);
}

/* How far the choice of lines goes, when a narrower one gives no floor. */
typedef struct reach {
    const stroke
        *area; /* Null, or a named area whose layer is taken, with all rooms if it is one. */
    bool takes_fills;
} reach;

/* Null if the stroke shapes the floor. `lined_layers` has each layer that holds more than fills. */
static const char *why_unused(const stroke *line, reach how, const json_t *lined_layers) {
    if (line->is_for_table)
        return "kept for the table of areas, and off the floor";
    if (line->count < 2)
        return "left out points";
    if (line->kind == ROLE_DOOR)
        return "left out doors, by the name of their layer or block (--with LAYER takes a layer)";
    if (line->kind == ROLE_ANNOTATION)
        return "left out annotation, grids and services, by their layer's name (--with LAYER takes "
               "one)";
    bool is_taken = how.area && (line->layer == how.area->layer ||
                                 (line->kind == ROLE_ROOM && how.area->kind == ROLE_ROOM));
    if (is_area_role(line->kind) && !is_taken && !line->adds_floor)
        return "took as named areas and not as holes, by their layer's name (--with LAYER makes "
               "holes)";
    if (line->is_fill && (json_object_get(lined_layers, line->layer) ||
                          !(how.takes_fills || line->is_named || is_solid_role(line->kind))))
        return "left out hatches and fills";
    return NULL;
}

static stroke_list choose_strokes(const stroke_list *all, reach how, bool tallies) {
    json_t *lined_layers = allocated(json_object());
    FOR_EACH(line, all)
        if (!line->is_fill && line->count > 1)
            json_object_set_new_nocheck(lined_layers, line->layer, json_null());
    stroke_list chosen = {0};
    FOR_EACH(line, all) {
        const char *reason = why_unused(line, how, lined_layers);
        if (tallies)
            tally(reason ? reason : "made the floor from lines", line->layer);
        else if (!reason && line->width > LINE_THICKNESS)
            add_wide_stroke(&chosen, *line);
        else if (!reason)
            PUSH(&chosen, *line);
    }
    json_decref(lined_layers);
    return chosen;
}

/* The largest of the fills, or of the named areas, if it is larger than `least`. Loose lines count
 * as having hardly any area. */
static const stroke *largest_unused(const stroke_list *all, bool of_fills, double least) {
    const stroke *largest = NULL;
    FOR_EACH(line, all) {
        bool counts = of_fills ? line->is_fill && line->kind < ROLE_DOOR : is_area_role(line->kind);
        if (!counts || line->is_for_table || line->count < 2)
            continue;
        size_t mark = mark_shapes();
        double area = is_closed(line) ? area_of(filled_shape(line->points, line->count)) : GRID;
        release_shapes(mark);
        if (area > least) {
            least = area;
            largest = line;
        }
    }
    return largest;
}

static bool has_only_obstacles(const stroke_list *strokes) {
    FOR_EACH(line, strokes)
        if (line->kind != ROLE_OBSTACLE)
            return false;
    return true;
}

/* Whether most of the outline is outside all of these polygons. */
static bool lies_outside(area_finder *polygons, shape outline) {
    if (is_empty(outline))
        return false;
    double half = area_of(outline) / 2, shared = 0;
    size_t around = smallest_area_at(polygons, point_within(outline));
    if (around != NO_INDEX && polygons->areas[around] > half)
        return false;
    const index_list *near = find_boxes(&polygons->index, bounds_of(outline));
    FOR_EACH(i, near)
        shared += area_of(overlap_of(polygons->shapes->items[*i], outline));
    return shared < half;
}

/* Marks the rooms that lie outside the floor's outer edges, and returns whether there are any. A
 * zone there may be only a label for the street, so it gets a warning. */
static bool add_outlying_rooms(stroke_list *all, shape floor) {
    size_t mark = mark_shapes();
    shape_list parts = {0};
    add_parts(&parts, floor, 2);
    FOR_EACH(part, &parts)
        *part = filled_ring(ring_of(*part, 0));
    area_finder finder = new_area_finder(&parts);
    bool has_added = false;
    FOR_EACH(line, all) {
        if (!is_area_role(line->kind) || line->is_for_table || line->adds_floor || line->is_fill ||
            !is_closed(line))
            continue;
        shape outline = filled_shape(line->points, line->count);
        if (!lies_outside(&finder, outline))
            continue;
        if (line->kind == ROLE_ROOM)
            has_added = line->adds_floor = true;
        else if (area_of(outline) >= large_zone)
            note_item("warning: these named areas lie outside the floor (--with LAYER makes floor "
                      "of them)",
                      "%.0f square metres on %s, at %s", area_of(outline), line->layer,
                      place_words(point_within(outline)).text);
    }
    free_area_finder(&finder);
    free(parts.items);
    release_shapes(mark);
    return has_added;
}

/* A layer called ROOM, or a hatch, may be all that outlines the floor, or a part of it. */
static plan_floor floor_of_sketch(stroke_list *all, const settings *asked) {
    reach how = {0};
    for (size_t mark = mark_notes();; forget_notes(mark)) {
        stroke_list chosen = choose_strokes(all, how, false);
        plan_floor found = floor_of_plan(&chosen, asked);
        double enough = has_only_obstacles(&chosen) ? 0 : 2 * area_of(found.floor);
        free(chosen.items);
        const stroke *area = how.area ? NULL : largest_unused(all, false, enough);
        if (area) {
            how.area = area;
            continue;
        }
        if (!how.takes_fills && largest_unused(all, true, enough)) {
            how.takes_fills = true;
        } else if (!add_outlying_rooms(all, found.floor)) {
            free(choose_strokes(all, how, true).items);
            return found;
        }
    }
}

imported import_drawing(const char *path, const settings *asked) {
    if (asked->crs || asked->origin || asked->name_field || asked->width > 0)
        stop(EXIT_BAD_INPUT, "--crs, --origin, --name and --width are for maps, not drawings");
    dxf drawing = read_dxf(path);
    sketch drawn = sketch_of(&drawing, asked);
    box bounds = bounds_of_plan(&drawn.strokes);
    double size = longer_side(bounds);
    if (!(size > 0))
        stop(EXIT_BAD_INPUT, "no floor was found: the drawing's model space has no lines to use");
    const unit *units = unit_of_drawing(&drawing, bounds, asked);
    set_file_units(units->metres, units->symbol, NULL);
    if (drawing.has_clipping)
        note("warning: some block references are clipped (XCLIP), and were read whole");
    free_dxf(&drawing);
    convert_sketch(&drawn, units->metres, asked);
    mark_door_blocks(&drawn);
    choose_level(&drawn.strokes, asked);
    note_openings_in_floor(&drawn.strokes);
    doorway_list doorways = remove_door_swings(&drawn.strokes);

    plan_floor found = floor_of_sketch(&drawn.strokes, asked);
    const char *doubt = lasting_text("Read as %s, the drawing is %.4g m across; if that is wrong, "
                                     "give --units",
                                     units->name, size * units->metres);
    require_enclosed(found, lasting_text(". %s", doubt));
    double across = longer_side(bounds_of(found.floor));
    if (!asked->units && (across < 4 || across > 1000))
        note("warning: the floor is very %s. %s", across < 4 ? "small" : "large", doubt);
    else
        note("read the drawing in %s", units->name);
    imported result = {.floor = with_doorways(found.floor, &doorways, asked->wall)};
    if (asked->areas)
        result.areas = areas_of_sketch(&drawn, result.floor, asked);
    free(drawn.strokes.items), free(drawn.labels.items), free(doorways.items);
    return result;
}
