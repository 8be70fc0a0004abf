#include "scene.h"

#include "throng/venue.h"

#include <math.h>

enum { MOST_TITLE_BYTES = 200 };

static const double margin_metres = 1;

/* Corners closer together than the tolerance become one. */
typedef struct tracer {
    const scene *scene;
    double tolerance;
    size_t points;
} tracer;

static void enclose(box *bounds, throng_shape shape) {
    for (const double *xy = shape.xy; xy < shape.xy + 2 * shape.corner_count; xy += 2)
        *bounds = (box){
            fmin(bounds->west, xy[0] - margin_metres), fmin(bounds->south, xy[1] - margin_metres),
            fmax(bounds->east, xy[0] + margin_metres), fmax(bounds->north, xy[1] + margin_metres)};
}

static void enclose_places(scene *self, throng_kind kind) {
    for (uint32_t i = 0; i < throng_count(self->scenario, kind); i++)
        enclose(&self->bounds, throng_shape_of(self->scenario, kind, i));
}

bool learn_scene(scene *self, throng_world *world) {
    self->world = world;
    self->scenario = throng_world_scenario(world);
    self->bounds = (box){INFINITY, INFINITY, -INFINITY, -INFINITY};
    enclose_places(self, THRONG_AREA);
    enclose_places(self, THRONG_ENTRY);
    return learn_families(&self->families, self->scenario);
}

void forget_scene(scene *self) {
    forget_families(&self->families);
}

json_t *box_json(box bounds) {
    if (is_empty(bounds))
        return json_null();
    return json_pack("{s:f, s:f, s:f, s:f}", "west", bounds.west, "south", bounds.south, "east",
                     bounds.east, "north", bounds.north);
}

static json_t *millimetre_json(double metres) {
    return json_real(round(metres * 1000) / 1000);
}

static json_t *ring_json(tracer *pen, throng_shape ring) {
    json_t *corners = json_array();
    const double *last = NULL;
    for (const double *xy = ring.xy; xy < ring.xy + 2 * ring.corner_count; xy += 2) {
        if (last && hypot(xy[0] - last[0], xy[1] - last[1]) < pen->tolerance)
            continue;
        corners = with_item(corners, millimetre_json(xy[0]));
        corners = with_item(corners, millimetre_json(xy[1]));
        last = xy;
    }
    pen->points += json_array_size(corners) / 2;
    return corners;
}

static json_t *places_json(tracer *pen, throng_kind kind, uint32_t most) {
    const throng_scenario *scenario = pen->scene->scenario;
    json_t *places = json_array();
    for (uint32_t i = 0; i < throng_count(scenario, kind) && i < most; i++)
        places = with_item(places,
                           json_pack("{s:s, s:o}", "name", throng_name(scenario, kind, i), "ring",
                                     ring_json(pen, throng_shape_of(scenario, kind, i))));
    return places;
}

static json_t *outlines_json(const scene *self, uint32_t most_places, size_t most_points) {
    for (tracer pen = {self, .tolerance = 0.001};; pen.tolerance *= 4) {
        pen.points = 0;
        json_t *outlines =
            json_pack("{s:o, s:o}", "areas", places_json(&pen, THRONG_AREA, most_places), "entries",
                      places_json(&pen, THRONG_ENTRY, most_places));
        if (pen.points <= most_points)
            return outlines;
        json_decref(outlines);
    }
}

static json_t *title_json(const char *title) {
    size_t length = strnlen(title, MOST_TITLE_BYTES);
    while ((title[length] & 0xC0) == 0x80) /* Within a character. */
        length--;
    return json_stringn(title, length);
}

json_t *scene_json(const scene *self, uint32_t most_places, size_t most_points) {
    json_t *result = outlines_json(self, most_places, most_points);
    result = with_member(result, "title", title_json(throng_title(self->scenario)));
    result = with_member(result, "families", family_names_json(&self->families));
    return with_member(result, "bounds", box_json(self->bounds));
}

json_t *file_name_json(const char *path) {
    const char *slash = strrchr(path, '/');
    json_t *name = json_string(slash ? slash + 1 : path);
    return name ? name : json_string("scenario.yaml"); /* The path was not UTF-8. */
}
