#include "scene.h"

#include "common/files.h"
#include "throng/numbers.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_TITLE_BYTES = 200, MOST_CARS = 1000 };

bool update_scene(scene *self, throng_world *world) {
    self->world = world;
    self->scenario = throng_world_scenario(world);
    return lay_out(&self->layout, world) && update_families(&self->families, self->scenario);
}

void free_scene(scene *self) {
    free_families(&self->families);
    free(self->layout.levels);
    self->layout = (layout){0};
}

json_t *box_json(box bounds) {
    if (is_empty(bounds))
        return json_null();
    return json_pack("{s:f, s:f, s:f, s:f}", "west", bounds.west, "south", bounds.south, "east",
                     bounds.east, "north", bounds.north);
}

json_t *with_point(json_t *list, throng_point point) {
    list = with_item(list, json_real(round(point.x * 1000) / 1000));
    return with_item(list, json_real(round(point.y * 1000) / 1000));
}

json_t *ground_state_json(uint32_t ground, throng_ground_state state) {
    return json_pack("{s:i, s:b, s:o}", "ground", (int)ground, "closed", state.closed, "way",
                     with_point(json_array(), state.way));
}

static json_t *doors_json(const scene *self, uint32_t most) {
    json_t *doors = json_array();
    const throng_ground_def *def;
    throng_ground_state state;
    for (uint32_t i = 0;
         json_array_size(doors) < most && (def = throng_ground_of(self->scenario, i)); i++)
        if (def->name && *def->name && throng_get_ground(self->world, i, &state, NULL) == THRONG_OK)
            doors = with_item(doors, ground_state_json(i, state));
    return doors;
}

static json_t *cars_json(const scene *self) {
    throng_position cars[MOST_CARS];
    size_t count = throng_list_cars(self->world, cars, MOST_CARS);
    json_t *points = json_array();
    for (size_t i = 0; i < count && i < MOST_CARS; i++)
        points = with_point(points, on_map(&self->layout, cars[i].level, cars[i].x, cars[i].y));
    return points;
}

json_t *floor_state_json(const scene *self, uint32_t most_doors) {
    return json_pack("{s:o, s:o}", "doors", doors_json(self, most_doors), "cars", cars_json(self));
}

static json_t *title_json(const char *title) {
    size_t length = strnlen(title, MOST_TITLE_BYTES);
    while ((title[length] & 0xC0) == 0x80) /* Within a character. */
        length--;
    return json_stringn(title, length);
}

json_t *bounds_json(const scene *self) {
    return box_json(is_empty(self->own_bounds) ? self->layout.bounds : self->own_bounds);
}

json_t *scene_json(const scene *self, uint32_t most_entries, size_t most_points) {
    json_t *result = outlines_json(self, most_entries, most_points);
    result = with_member(result, "title", title_json(throng_title(self->scenario)));
    result = with_member(result, "startTime", time_json(throng_start_time(self->scenario)));
    result = with_member(result, "families", family_names_json(&self->families));
    result = with_member(result, "hasPositions", json_boolean(has_positions(self)));
    return with_member(result, "bounds", bounds_json(self));
}

json_t *file_name_json(const char *path) {
    json_t *name = json_string(file_name_of(path));
    return name ? name : json_string("scenario.yaml"); /* The path was not UTF-8. */
}

json_t *area_name_json(const scene *self, uint32_t area) {
    return area == THRONG_NONE ? json_null() : json_string(label_of_area(self->world, area).text);
}
