/* The shapes of the floor and of its places, simplified until there are few enough points. */
#include "scene.h"
#include "throng/measures.h"
#include "throng/venue.h"

#include <math.h>

/* Corners closer together than the tolerance become one. */
typedef struct simplifier {
    const scene *scene;
    uint32_t most_entries;
    area_list areas;
    double tolerance;
    size_t points;
    throng_point last;
} simplifier;

static json_t *with_corner(json_t *ring, simplifier *self, throng_point corner) {
    if (json_array_size(ring) > 0 &&
        hypot(corner.x - self->last.x, corner.y - self->last.y) < self->tolerance)
        return ring;
    self->last = corner;
    return with_point(ring, corner);
}

/* Only holes run clockwise, so that a canvas fills the union of them all. */
static json_t *rings_json(simplifier *self, const throng_polygons *shape, uint32_t on) {
    json_t *rings = json_array();
    const throng_point *points = shape->points;
    for (size_t i = 0; points && points < shape->points + shape->point_count; i++) {
        throng_ring each =
            shape->ring_count ? shape->rings[i] : (throng_ring){shape->point_count, false};
        bool backwards = (signed_area(points, each.point_count) < 0) != each.is_hole;
        json_t *ring = json_array();
        for (size_t at = 0; at < each.point_count; at++) {
            throng_point corner = points[backwards ? each.point_count - 1 - at : at];
            ring = with_corner(ring, self, on_map(&self->scene->layout, on, corner.x, corner.y));
        }
        points += each.point_count;
        size_t corners = json_array_size(ring) / 2;
        if (ring && corners < 3) {
            json_decref(ring);
            continue;
        }
        self->points += corners;
        rings = with_item(rings, ring);
    }
    return rings;
}

/* A place with holes or several polygons has `rings`, and its `ring` is empty. */
static json_t *place_json(simplifier *self, const char *name, throng_shape shape, uint32_t on) {
    if (throng_rings_of(shape, NULL, 0) > 1) {
        throng_polygons polygons = polygons_of(shape);
        json_t *rings = polygons.rings ? rings_json(self, &polygons, on) : NULL;
        free((void *)polygons.rings);
        return json_pack("{s:s, s:[], s:o}", "name", name, "ring", "rings", rings);
    }
    json_t *ring = json_array();
    for (size_t at = 0; at < 2 * shape.corner_count; at += 2)
        ring = with_corner(ring, self,
                           on_map(&self->scene->layout, on, shape.xy[at], shape.xy[at + 1]));
    self->points += json_array_size(ring) / 2;
    return json_pack("{s:s, s:o}", "name", name, "ring", ring);
}

static json_t *entries_json(simplifier *self) {
    const throng_scenario *scenario = self->scene->scenario;
    json_t *places = json_array();
    for (uint32_t i = 0; i < throng_count(scenario, THRONG_ENTRY) && i < self->most_entries; i++)
        places = with_item(places, place_json(self, throng_name(scenario, THRONG_ENTRY, i),
                                              throng_shape_of(scenario, THRONG_ENTRY, i),
                                              throng_level_of_place(scenario, THRONG_ENTRY, i)));
    return places;
}

static json_t *areas_json(simplifier *self) {
    const throng_world *world = self->scene->world;
    json_t *places = json_array();
    for (const uint32_t *id = self->areas.ids; id < self->areas.ids + self->areas.count; id++) {
        json_t *place = place_json(self, label_of_area(world, *id).text,
                                   throng_area_shape(world, *id), throng_area_level(world, *id));
        places = with_item(places, with_count(place, "id", *id));
    }
    return places;
}

/* Takes over `part`, and leaves it out if it has been simplified to nothing. */
static json_t *with_visible(json_t *parts, json_t *part) {
    if (!part || json_array_size(json_object_get(part, "rings")) > 0)
        return with_item(parts, part);
    json_decref(part);
    return parts;
}

static json_t *levels_json(simplifier *self) {
    json_t *levels = json_array();
    const throng_polygons *shape;
    for (uint32_t i = 0; (shape = throng_level_of(self->scene->scenario, i)); i++)
        levels = with_visible(levels, json_pack("{s:i, s:o, s:o}", "level", (int)i, "bounds",
                                                box_json(self->scene->layout.levels[i].bounds),
                                                "rings", rings_json(self, shape, i)));
    return levels;
}

static json_t *grounds_json(simplifier *self) {
    static const char *const uses[] = {
        [THRONG_FOOTWAY] = "footway", [THRONG_ROAD] = "road", [THRONG_CROSSING] = "crossing"};
    json_t *grounds = json_array();
    const throng_ground_def *each;
    for (uint32_t i = 0; (each = throng_ground_of(self->scene->scenario, i)); i++)
        grounds = with_visible(
            grounds,
            with_members(json_pack("{s:s, s:s, s:f, s:o}", "name", each->name ? each->name : "",
                                   "use", uses[each->use], "cost", each->state.cost, "rings",
                                   rings_json(self, &each->shape, each->level)),
                         ground_state_json(i, each->state)));
    return grounds;
}

/* From one end of the stairs to the other, seen from above. */
static json_t *run_json(const throng_stairs_def *def, const throng_polygons *end) {
    throng_point here = middle_of(end), there = middle_of(end == &def->to ? &def->from : &def->to);
    return with_point(json_array(), (throng_point){there.x - here.x, there.y - here.y});
}

static json_t *landing_json(simplifier *self, uint32_t stairs, const throng_polygons *shape,
                            uint32_t on, uint32_t other) {
    static const char *const kinds[] = {[THRONG_ANY_LINK] = "stairs",
                                        [THRONG_STAIRS] = "stairs",
                                        [THRONG_RAMP] = "ramp",
                                        [THRONG_ESCALATOR] = "escalator",
                                        [THRONG_LIFT] = "lift"};
    const throng_stairs_def *def = throng_stairs_of(self->scene->scenario, stairs);
    return json_pack("{s:i, s:s, s:s, s:i, s:o, s:o}", "stairs", (int)stairs, "name",
                     def->name ? def->name : "", "kind", kinds[def->kind], "to", (int)other, "run",
                     run_json(def, shape), "rings", rings_json(self, shape, on));
}

static json_t *landings_json(simplifier *self) {
    json_t *ends = json_array();
    const throng_stairs_def *each;
    for (uint32_t i = 0; (each = throng_stairs_of(self->scene->scenario, i)); i++) {
        uint32_t from = each->from_level, to = each->to_level;
        ends = with_visible(ends, landing_json(self, i, &each->from, from, to));
        for (size_t stop = 0; stop < each->stop_count; stop++)
            ends = with_visible(ends, landing_json(self, i, &each->from, each->stops[stop], to));
        ends = with_visible(ends, landing_json(self, i, &each->to, to, from));
    }
    return ends;
}

/* It keeps both its ends, however short it is. */
static json_t *line_json(simplifier *self, const throng_measure_def *def) {
    json_t *line = json_array();
    for (size_t i = 0; i < def->line_count; i++) {
        throng_point at = on_map(&self->scene->layout, def->level, def->line[i].x, def->line[i].y);
        line = i + 1 < def->line_count ? with_corner(line, self, at) : with_point(line, at);
    }
    self->points += json_array_size(line) / 2;
    return line;
}

static json_t *measure_outlines_json(simplifier *self) {
    json_t *measures = json_array();
    const throng_measure_def *each;
    for (uint32_t i = 0;
         i < self->most_entries && (each = throng_measure_of(self->scene->scenario, i)); i++) {
        json_t *outline = json_pack("{s:s, s:o}", "name", each->name, "rings",
                                    rings_json(self, &each->shape, each->level));
        if (each->line_count > 0)
            outline = with_member(outline, "line", line_json(self, each));
        measures = with_item(measures, outline);
    }
    return measures;
}

static json_t *fixed_shapes_json(simplifier *self) {
    return json_pack("{s:o, s:o, s:o, s:o, s:o}", "entries", entries_json(self), "levels",
                     levels_json(self), "grounds", grounds_json(self), "landings",
                     landings_json(self), "measures", measure_outlines_json(self));
}

static json_t *simplified(simplifier state, json_t *(*trace)(simplifier *self),
                          size_t most_points) {
    for (state.tolerance = 0.001;; state.tolerance *= 2) {
        state.points = 0;
        json_t *outlines = trace(&state);
        if (state.points <= most_points)
            return outlines;
        json_decref(outlines);
        /* A floor that is far too detailed is not traced many times over. */
        state.tolerance *= state.points > 2 * most_points ? 4 : 1;
    }
}

json_t *outlines_json(const scene *viewed, uint32_t most_entries, size_t most_points) {
    return simplified((simplifier){viewed, .most_entries = most_entries}, fixed_shapes_json,
                      most_points);
}

json_t *area_outlines_json(const scene *viewed, area_list areas, size_t most_points) {
    return areas.ids ? simplified((simplifier){viewed, .areas = areas}, areas_json, most_points)
                     : NULL;
}
