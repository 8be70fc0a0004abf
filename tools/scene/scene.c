#include "scene.h"

#include "common/files.h"
#include "common/measures.h"
#include "throng/numbers.h"
#include "throng/stations.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_TITLE_BYTES = 200 };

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

static json_t *lane_json(const throng_car *car, size_t count) {
    return json_pack("{s:I, s:I, s:o, s:f, s:f}", "lane", (json_int_t)car->lane, "count",
                     (json_int_t)count, "way", with_point(json_array(), car->facing), "length",
                     car->length, "width", car->width);
}

/* What the cars of a lane have in common is given once. */
static json_t *traffic_json(const scene *self, size_t most) {
    throng_car *cars = malloc(most * sizeof *cars);
    if (!cars)
        return NULL;
    size_t count = throng_describe_cars(self->world, cars, most);
    const throng_car *end = cars + (count < most ? count : most);
    json_t *middles = json_array(), *lanes = json_array();
    for (const throng_car *car = cars, *first = cars; car < end; car++) {
        middles = with_point(middles, on_map(&self->layout, car->at.level, car->at.x, car->at.y));
        if (car + 1 == end || car[1].lane != car->lane) {
            lanes = with_item(lanes, lane_json(car, (size_t)(car + 1 - first)));
            first = car + 1;
        }
    }
    free(cars);
    return json_pack("{s:o, s:o}", "cars", middles, "lanes", lanes);
}

static json_t *closed_stairs_json(const scene *self, size_t most) {
    throng_link_stats *stats = malloc(most * sizeof *stats);
    size_t count = stats ? throng_list_stairs(self->world, stats, most) : 0;
    json_t *closed = stats ? json_array() : NULL;
    for (size_t i = 0; i < count && i < most; i++)
        if (!stats[i].open)
            closed = with_item(closed, json_integer((json_int_t)i));
    free(stats);
    return closed;
}

static json_t *reading_json(const scene *self, uint32_t measure) {
    throng_line_stats counts;
    if (read_line_stats(self->world, measure, &counts))
        return json_pack("[I, I]", (json_int_t)counts.forward, (json_int_t)counts.backward);
    throng_shape_stats shape = {0};
    read_shape_stats(self->world, measure, &shape);
    return json_pack("[f]", round(shape.density * 100) / 100);
}

static json_t *vehicles_in_json(const scene *self) {
    json_t *present = json_array();
    throng_vehicle_stats stats;
    for (uint32_t i = 0; throng_vehicle_name(self->scenario, i); i++)
        if (throng_get_vehicle_stats(self->world, i, &stats, NULL) == THRONG_OK &&
            stats.is_at_platform)
            present = with_item(present, json_integer(i));
    return present;
}

static json_t *readings_json(const scene *self, uint32_t most) {
    json_t *readings = json_array();
    for (uint32_t i = 0;
         throng_is_walking(self->world) && i < most && throng_measure_of(self->scenario, i); i++)
        readings = with_item(readings, reading_json(self, i));
    return readings;
}

json_t *floor_state_json(const scene *self, uint32_t most) {
    json_t *state = traffic_json(self, 2 * (size_t)most);
    state = with_member(state, "doors", doors_json(self, most));
    state = with_member(state, "closedStairs", closed_stairs_json(self, most));
    state = with_member(state, "vehiclesIn", vehicles_in_json(self));
    return with_member(state, "readings", readings_json(self, most));
}

/* The page finds the gates and doors of each by their names. */
static json_t *fixture_names_json(const scene *self,
                                  const char *(*name_at)(const throng_scenario *, uint32_t)) {
    json_t *names = json_array();
    for (uint32_t i = 0; name_at(self->scenario, i); i++)
        names = with_item(names, json_string(name_at(self->scenario, i)));
    return names;
}

json_t *bounds_json(const scene *self) {
    return box_json(is_empty(self->own_bounds) ? self->layout.bounds : self->own_bounds);
}

json_t *scene_json(const scene *self, uint32_t most_entries, size_t most_points) {
    json_t *result = outlines_json(self, most_entries, most_points);
    result =
        with_member(result, "title", cut_text_json(throng_title(self->scenario), MOST_TITLE_BYTES));
    result = with_member(result, "startTime", known_json(throng_start_time(self->scenario)));
    result = with_member(result, "families", family_names_json(&self->families));
    result = with_member(result, "hasPositions", json_boolean(has_positions(self)));
    result = with_member(result, "gateLines", fixture_names_json(self, throng_gate_line_name));
    result = with_member(result, "vehicles", fixture_names_json(self, throng_vehicle_name));
    return with_member(result, "bounds", bounds_json(self));
}

json_t *file_name_json(const char *path) {
    json_t *name = json_string(file_name_of(path));
    return name ? name : json_string("scenario.yaml"); /* The path was not UTF-8. */
}

json_t *area_name_json(const scene *self, uint32_t area) {
    return area == THRONG_NONE ? json_null() : json_string(label_of_area(self->world, area).text);
}
