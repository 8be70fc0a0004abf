/* A scenario's "floor": one shape, or its parts and what is on them. */
#include "formats/scenario/shapes.h"

typedef struct floor_part {
    figure drawn;
    uint32_t level;
} floor_part;

typedef struct ground_item {
    throng_ground_def def;
    figure drawn;
    throng_when_closed when_closed;
} ground_item;

static bool check_figure(reader *r, source_location where, const figure *drawn) {
    return drawn->shape.points || REJECT(r, where, "say where this is, with 'shape' or 'at'");
}

static bool add_part(reader *r, throng_builder *builder, source_location where,
                     const floor_part *part) {
    return check_figure(r, where, &part->drawn) &&
           throng_add_floor(builder, part->level, &part->drawn.shape, &r->error) == THRONG_OK &&
           add_surfaces(r, r->level_heights, &part->drawn, part->level);
}

static bool read_whole(reader *r, const node *value, void *builder) {
    floor_part part = {0};
    return read_polygons(r, value, &part.drawn) && reader_mark(r, NULL, value->location) &&
           add_part(r, builder, value->location, &part);
}

static const form_key part_keys[] = {
    {"shape", read_polygons, INTO(floor_part, drawn)},
    {"at", read_polygons, INTO(floor_part, drawn)},
    {"level", .convert = term_to_count, INTO(floor_part, level)},
    {.name = "for"},
};

static bool define_part(reader *r, const item *repeat) {
    floor_part part = {0};
    return read_item(r, repeat, FORM("a part of the floor", part_keys), &part) &&
           add_part(r, r->builder, repeat->written->location, &part);
}

bool read_way(reader *r, const node *value, void *target) {
    static const char *const words[] = {"east", "north", "west", "south", NULL};
    static const throng_point ways[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    size_t index = 0;
    if (value->kind != NODE_TEXT || strchr(string_of(value), ','))
        return read_point_at(r, value, target);
    bool ok = choose_word(r, value, words, "'east', 'north', 'west', 'south' or 'x, y'", &index);
    *(throng_point *)target = ways[ok ? index : 0];
    return ok;
}

/* A definition would take 0 for 1. */
static bool term_to_factor(reader *r, term written, double *factor) {
    return term_to_number(r, written, factor) &&
           (*factor != 0 ||
            REJECT(r, written.location, "a speed factor must be above 0; or write 'closed: true'"));
}

static const char *const ground_uses[] = {
    [THRONG_FOOTWAY] = "footway", [THRONG_ROAD] = "road", [THRONG_CROSSING] = "crossing", NULL};

static const form_key ground_keys[] = {
    {"name", read_name, INTO(ground_item, def.name)},
    {.name = "for"},
    {"shape", read_polygons, INTO(ground_item, drawn)},
    {"at", read_polygons, INTO(ground_item, drawn)},
    {"level", .convert = term_to_count, INTO(ground_item, def.level)},
    {"cost", .convert = term_to_number, INTO(ground_item, def.state.cost)},
    {"speed_factor", .convert = term_to_factor, INTO(ground_item, def.speed_factor)},
    {"way", read_way, INTO(ground_item, def.state.way)},
    {"closed", read_flag, INTO(ground_item, def.state.closed)},
    {"when_closed", .words = when_closed_words, INTO(ground_item, when_closed)},
    {"use", .words = ground_uses, INTO(ground_item, def.use)},
};

static bool define_ground(reader *r, const item *repeat) {
    ground_item ground = {.def = throng_default_ground()};
    if (!read_item(r, repeat, FORM("ground", ground_keys), &ground) ||
        !check_figure(r, repeat->written->location, &ground.drawn) ||
        !resolve_item_level(r, repeat, &ground.drawn, "level", &ground.def.level))
        return false;
    ground.def.shape = ground.drawn.shape;
    ground.def.waits_when_closed = ground.when_closed == THRONG_WAIT_THERE;
    return throng_add_ground(r->builder, &ground.def, &r->error) == THRONG_OK;
}

static const form_key lane_keys[] = {
    {"from", read_point_at, INTO(throng_lane_def, from), .required = true},
    {"to", read_point_at, INTO(throng_lane_def, to), .required = true},
    {.name = "for"},
    {"level", .convert = term_to_count, INTO(throng_lane_def, level)},
    {"speed", .convert = term_to_number, INTO(throng_lane_def, speed)},
    {"every", .convert = term_to_seconds, INTO(throng_lane_def, every)},
};

static bool define_lane(reader *r, const item *repeat) {
    throng_lane_def def = throng_default_lane();
    return read_item(r, repeat, FORM("a lane", lane_keys), &def) &&
           throng_add_lane(r->builder, &def, &r->error) == THRONG_OK;
}

static bool read_radius(reader *r, const node *value, void *builder) {
    term written;
    double least = 0, most = 0;
    if (!single_term(r, value, &written))
        return false;
    text piece = text_of(written.text);
    if (!parse_number_or_interval(piece, &least, &most))
        return REJECT(r, written.location,
                      "'%.*s' is not a radius; write metres, as in 0.2 or 0.18..0.25",
                      QUOTE(piece));
    return reader_mark(r, NULL, written.location) &&
           throng_set_radii(builder, least, most, &r->error) == THRONG_OK;
}

static bool read_calibration(reader *r, const node *value, void *builder) {
    static const char *const names[] = {
        [THRONG_DESIGN] = "design", [THRONG_MEASURED] = "measured", NULL};
    throng_calibration calibration = THRONG_DESIGN;
    return read_choice(r, value, names, &calibration) &&
           throng_set_calibration(builder, calibration, &r->error) == THRONG_OK;
}

static bool read_time_gap(reader *r, const node *value, void *builder) {
    term written;
    double seconds = 0;
    return single_term(r, value, &written) && term_to_seconds(r, written, &seconds) &&
           reader_mark(r, NULL, written.location) &&
           throng_set_time_gap(builder, seconds, &r->error) == THRONG_OK;
}

static bool read_walking(reader *r, const node *value, void *builder) {
    bool walking = true;
    return read_flag(r, value, &walking) &&
           throng_set_walking(builder, walking, &r->error) == THRONG_OK;
}

/* These keys are read first wherever they are written, since the heights of the rest refer to them.
 */
static const form_key level_keys[] = {
    {"shape", .read = read_whole},
    {"at", .read = read_whole},
    {"parts", .define = define_part},
};

static const form_key floor_keys[] = {
    {.name = "shape"},
    {.name = "at"},
    {.name = "parts"},
    {"ground", .define = define_ground},
    {"stairs", .define = define_stairs},
    {"ramps", .define = define_ramp},
    {"escalators", .define = define_escalator},
    {"lifts", .define = define_lift},
    {"lanes", .define = define_lane},
    {"walking", .read = read_walking},
    {"radius", .read = read_radius},
    {"calibration", .read = read_calibration},
    {"time_gap", .read = read_time_gap},
};

bool read_floor(reader *r, const node *value, void *builder) {
    if (r->level_heights) /* An earlier section needed the floor. */
        return true;
    if (!(r->level_heights = reader_allocate(r, 1, sizeof *r->level_heights)))
        return false;
    if (value->kind != NODE_MAP)
        return read_whole(r, value, builder) && check_storeys(r, r->level_heights);
    return check_keys(r, value, FORM("a floor", floor_keys)) &&
           read_values(r, value, FORM("a floor", level_keys), builder) &&
           check_storeys(r, r->level_heights) &&
           read_values(r, value, FORM("a floor", floor_keys), builder) &&
           (find_key(value, "shape") || find_key(value, "at") || find_key(value, "parts") ||
            REJECT(r, value->location, "a floor needs a 'shape', an 'at' or 'parts'"));
}
