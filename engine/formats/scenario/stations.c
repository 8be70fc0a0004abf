/* The `gate_lines` and `vehicles` sections. */
#include "formats/scenario/shapes.h"

static const form_key gate_line_keys[] = {
    {"name", read_name, INTO(throng_gate_line_def, name), .required = true},
    {.name = "for"},
    {"action", read_tags, INTO(throng_gate_line_def, actions), .required = true},
    {"from", read_point_at, INTO(throng_gate_line_def, from), .required = true},
    {"to", read_point_at, INTO(throng_gate_line_def, to), .required = true},
    {"gates", .convert = term_to_count, INTO(throng_gate_line_def, gates), .required = true},
    {"level", .convert = term_to_count, INTO(throng_gate_line_def, level)},
    {"width", .convert = term_to_number, INTO(throng_gate_line_def, width)},
    {"depth", .convert = term_to_number, INTO(throng_gate_line_def, depth)},
    {"spacing", .convert = term_to_number, INTO(throng_gate_line_def, spacing)},
    {"way", read_way, INTO(throng_gate_line_def, way)},
    {"reversed", .convert = term_to_count, INTO(throng_gate_line_def, reversed)},
    {"closed", read_flag, INTO(throng_gate_line_def, closed)},
};

bool define_gate_line(reader *r, const item *repeat) {
    throng_gate_line_def def = throng_default_gate_line();
    return read_item(r, repeat, FORM("a gate line", gate_line_keys), &def) &&
           throng_add_gate_line(r->builder, &def, &r->error) == THRONG_OK;
}

/* The definition comes first, so that the offsets of its members hold for the whole. */
typedef struct vehicle_item {
    throng_vehicle_def def;
    figure *doors;
    size_t door_count;
} vehicle_item;

static const form_key door_keys[] = {
    {"at", .read = read_position}, {"shape", .read = read_shape}, {.name = "for"}};

static bool read_doors(reader *r, const node *value, void *target) {
    vehicle_item *vehicle = target;
    if (value->kind != NODE_LIST)
        return read_number(r, value, term_to_count, AS_UINT32, &vehicle->def.doors);
    return read_items(r, value, FORM("a door", door_keys), &(figure){0}, sizeof(figure),
                      &vehicle->doors);
}

static bool read_vehicle_goals(reader *r, const node *value, void *target) {
    throng_vehicle_def *def = target;
    return read_goals(r, value, &def->goals, &def->goal_weights);
}

static const form_key vehicle_keys[] = {
    {"name", read_name, INTO(throng_vehicle_def, name), .required = true},
    {.name = "for"},
    {"action", read_tags, INTO(throng_vehicle_def, actions)},
    {"doors", .read = read_doors, .required = true},
    {"from", read_point_at, INTO(throng_vehicle_def, from)},
    {"to", read_point_at, INTO(throng_vehicle_def, to)},
    {"level", .convert = term_to_count, INTO(throng_vehicle_def, level)},
    {"door_width", .convert = term_to_number, INTO(throng_vehicle_def, door_width)},
    {"flow", .convert = term_to_rate, INTO(throng_vehicle_def, flow)},
    {"every", .convert = term_to_seconds, INTO(throng_vehicle_def, every)},
    {"first", .convert = term_to_moment, INTO(throng_vehicle_def, first)},
    {"last", .convert = term_to_moment, INTO(throng_vehicle_def, last)},
    {"timetable", read_timetable, INTO(throng_vehicle_def, timetable)},
    {"dwell", .convert = term_to_seconds, INTO(throng_vehicle_def, dwell)},
    {"capacity", .convert = term_to_capacity, INTO(throng_vehicle_def, capacity)},
    {"staying", .convert = term_to_count, INTO(throng_vehicle_def, staying)},
    {"alighting", .convert = term_to_count, INTO(throng_vehicle_def, alighting)},
    {"goals", .read = read_vehicle_goals},
    {"kinds", read_shares, INTO(throng_vehicle_def, kinds)},
    {"speed", read_speed, INTO(throng_vehicle_def, speed)},
};

static bool store_doors(reader *r, const item *repeat, vehicle_item *vehicle) {
    throng_shape *shapes = reader_allocate(r, vehicle->door_count, sizeof *shapes);
    vehicle->def.shapes = shapes;
    vehicle->def.shape_count = vehicle->door_count;
    for (size_t i = 0; shapes && i < vehicle->door_count; i++)
        if (!resolve_item_level(r, repeat, &vehicle->doors[i], "level", &vehicle->def.level) ||
            !store_shape(r, &vehicle->doors[i], &shapes[i]))
            return false;
    return shapes;
}

bool define_vehicle(reader *r, const item *repeat) {
    vehicle_item vehicle = {.def = throng_default_vehicle()};
    if (!read_item(r, repeat, FORM("a vehicle", vehicle_keys), &vehicle))
        return false;
    bool has_from = find_key(repeat->written, "from"), has_to = find_key(repeat->written, "to");
    if (vehicle.door_count > 0 ? has_from || has_to : !has_from || !has_to)
        return REJECT(r, repeat->written->location,
                      "give either a number of 'doors', with the platform's edge as 'from' and "
                      "'to', or a list of their shapes");
    return store_doors(r, repeat, &vehicle) &&
           throng_add_vehicle(r->builder, &vehicle.def, &r->error) == THRONG_OK;
}
