/* A scenario's "floor": one shape, or its parts and what is on them. */
#include "formats/floor/heights.h"
#include "formats/floor/outlines.h"
#include "formats/items.h"
#include "formats/numbers.h"
#include "formats/sections.h"
#include "formats/shapes.h"
#include "formats/times.h"
#include "throng/floor.h"

typedef struct floor_part {
    figure drawn;
    uint32_t level;
} floor_part;

typedef struct ground_item {
    throng_ground_def def;
    figure drawn;
} ground_item;

/* The definition comes first, so that the offsets of its fields hold for the whole. */
typedef struct link_item {
    throng_stairs_def def;
    figure from, to;
} link_item;

static bool check_figure(reader *r, source_location where, const figure *drawn) {
    return drawn->shape.points || REJECT(r, where, "say where this is, with 'shape' or 'at'");
}

static bool add_part(reader *r, source_location where, const floor_part *part) {
    return check_figure(r, where, &part->drawn) &&
           throng_add_floor(r->builder, part->level, &part->drawn.shape, &r->error) == THRONG_OK &&
           add_surfaces(r, r->level_heights, &part->drawn, part->level);
}

static bool read_whole(reader *r, const node *value, void *unused) {
    (void)unused;
    floor_part part = {0};
    return read_figure(r, value, &part.drawn) && reader_mark(r, NULL, value->location) &&
           add_part(r, value->location, &part);
}

static const field part_fields[] = {
    {"shape", read_figure, offsetof(floor_part, drawn), 0},
    {"at", read_figure, offsetof(floor_part, drawn), 0},
    {"level", read_level, offsetof(floor_part, level), 0},
    {"for", NULL, 0, 0},
    {NULL, NULL, 0, 0},
};

static bool define_part(reader *r, const item *repeat) {
    static const form part_form = {"a part of the floor", part_fields};
    floor_part part = {0};
    return read_item(r, repeat, &part_form, &part) && add_part(r, repeat->written->location, &part);
}

static bool read_way(reader *r, const node *value, void *target) {
    static const char *const words[] = {"east", "north", "west", "south", NULL};
    static const throng_point ways[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    size_t index = 0;
    if (value->kind != NODE_TEXT || strchr(string_of(value), ','))
        return read_point_at(r, value, target);
    bool ok = choose_word(r, value, words, "'east', 'north', 'west', 'south' or 'x, y'", &index);
    *(throng_point *)target = ways[ok ? index : 0];
    return ok;
}

static bool read_use(reader *r, const node *value, void *target) {
    static const char *const words[] = {
        [THRONG_FOOTWAY] = "footway", [THRONG_ROAD] = "road", [THRONG_CROSSING] = "crossing", NULL};
    return read_choice(r, value, words, target);
}

static const field ground_fields[] = {
    {"name", read_name, offsetof(ground_item, def.name), 0},
    {"for", NULL, 0, 0},
    {"shape", read_figure, offsetof(ground_item, drawn), 0},
    {"at", read_figure, offsetof(ground_item, drawn), 0},
    {"level", read_level, offsetof(ground_item, def.level), 0},
    {"cost", read_number, offsetof(ground_item, def.state.cost), 0},
    {"way", read_way, offsetof(ground_item, def.state.way), 0},
    {"closed", read_flag, offsetof(ground_item, def.state.closed), 0},
    {"use", read_use, offsetof(ground_item, def.use), 0},
    {NULL, NULL, 0, 0},
};

static bool define_ground(reader *r, const item *repeat) {
    static const form ground_form = {"ground", ground_fields};
    ground_item ground = {.def = throng_default_ground()};
    if (!read_item(r, repeat, &ground_form, &ground) ||
        !check_figure(r, repeat->written->location, &ground.drawn) ||
        !settle_item_level(r, repeat, &ground.drawn, "level", &ground.def.level))
        return false;
    ground.def.shape = ground.drawn.shape;
    return throng_add_ground(r->builder, &ground.def, &r->error) == THRONG_OK;
}

static const field stairs_fields[] = {
    {"name", read_name, offsetof(throng_stairs_def, name), 0},
    {"for", NULL, 0, 0},
    {"from", read_figure, offsetof(link_item, from), FIELD_REQUIRED},
    {"to", read_figure, offsetof(link_item, to), FIELD_REQUIRED},
    {"from_level", read_level, offsetof(throng_stairs_def, from_level), 0},
    {"to_level", read_level, offsetof(throng_stairs_def, to_level), 0},
    {"one_way", read_flag, offsetof(throng_stairs_def, one_way), 0},
    {"capacity", read_capacity, offsetof(throng_stairs_def, capacity), 0},
    {"every", read_span, offsetof(throng_stairs_def, every), 0},
    {"takes", read_span, offsetof(throng_stairs_def, takes), 0},
    {NULL, NULL, 0, 0},
};

static bool settle_ends(reader *r, const item *repeat, link_item *link) {
    throng_stairs_def *def = &link->def;
    bool were_apart = def->from_level != def->to_level;
    if (!settle_item_level(r, repeat, &link->from, "from_level", &def->from_level) ||
        !settle_item_level(r, repeat, &link->to, "to_level", &def->to_level))
        return false;
    bool from_is_told = link->from.z || find_key(repeat->written, "from_level");
    bool to_is_told = link->to.z || find_key(repeat->written, "to_level");
    return !were_apart || def->from_level != def->to_level || (from_is_told && to_is_told) ||
           REJECT(r, repeat->written->location,
                  "the height (Z) of one end puts both ends on level %u; write '%s'",
                  (unsigned)def->to_level, from_is_told ? "to_level" : "from_level");
}

static bool define_link(reader *r, const item *repeat, const char *noun, throng_stairs_def def) {
    link_item link = {.def = def};
    if (!read_item(r, repeat, &(form){noun, stairs_fields}, &link) ||
        !settle_ends(r, repeat, &link))
        return false;
    link.def.from = link.from.shape;
    link.def.to = link.to.shape;
    return throng_add_stairs(r->builder, &link.def, &r->error) == THRONG_OK;
}

static bool define_stairs(reader *r, const item *repeat) {
    return define_link(r, repeat, "a flight of stairs", throng_default_stairs());
}

static bool define_escalator(reader *r, const item *repeat) {
    throng_stairs_def def = throng_default_stairs();
    def.one_way = true;
    def.every = 0.8;
    def.takes = 20;
    return define_link(r, repeat, "an escalator", def);
}

static bool define_lift(reader *r, const item *repeat) {
    throng_stairs_def def = throng_default_stairs();
    def.capacity = 12;
    def.every = 40;
    return define_link(r, repeat, "a lift", def);
}

static const field lane_fields[] = {
    {"from", read_point_at, offsetof(throng_lane_def, from), FIELD_REQUIRED},
    {"to", read_point_at, offsetof(throng_lane_def, to), FIELD_REQUIRED},
    {"for", NULL, 0, 0},
    {"level", read_level, offsetof(throng_lane_def, level), 0},
    {"speed", read_number, offsetof(throng_lane_def, speed), 0},
    {"every", read_span, offsetof(throng_lane_def, every), 0},
    {NULL, NULL, 0, 0},
};

static bool define_lane(reader *r, const item *repeat) {
    static const form lane_form = {"a lane", lane_fields};
    throng_lane_def def = throng_default_lane();
    return read_item(r, repeat, &lane_form, &def) &&
           throng_add_lane(r->builder, &def, &r->error) == THRONG_OK;
}

static bool read_radius(reader *r, const node *value, void *unused) {
    (void)unused;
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
           throng_set_radii(r->builder, least, most, &r->error) == THRONG_OK;
}

static bool read_walking(reader *r, const node *value, void *unused) {
    (void)unused;
    bool walking = true;
    return read_flag(r, value, &walking) &&
           throng_set_walking(r->builder, walking, &r->error) == THRONG_OK;
}

/* The target of each list is what defines its items. */
typedef struct definers {
    definer *ground, *stairs, *escalator, *lift, *lane;
} definers;

static bool read_pieces(reader *r, const node *value, void *target) {
    return define_items(r, value, *(definer **)target);
}

static bool read_parts(reader *r, const node *value, void *unused) {
    (void)unused;
    return define_items(r, value, define_part);
}

/* These are read first wherever they are written, since the heights of the rest refer to them. */
static const field level_fields[] = {
    {"shape", read_whole, 0, 0},
    {"at", read_whole, 0, 0},
    {"parts", read_parts, 0, 0},
    {NULL, NULL, 0, 0},
};

static const field floor_fields[] = {
    {"shape", NULL, 0, 0},
    {"at", NULL, 0, 0},
    {"parts", NULL, 0, 0},
    {"ground", read_pieces, offsetof(definers, ground), 0},
    {"stairs", read_pieces, offsetof(definers, stairs), 0},
    {"escalators", read_pieces, offsetof(definers, escalator), 0},
    {"lifts", read_pieces, offsetof(definers, lift), 0},
    {"lanes", read_pieces, offsetof(definers, lane), 0},
    {"walking", read_walking, 0, 0},
    {"radius", read_radius, 0, 0},
    {NULL, NULL, 0, 0},
};

bool read_floor(reader *r, const node *value, void *unused) {
    static const form floor_form = {"a floor", floor_fields};
    definers all = {define_ground, define_stairs, define_escalator, define_lift, define_lane};
    if (r->level_heights) /* An earlier section has asked for it. */
        return true;
    if (!(r->level_heights = reader_allocate(r, 1, sizeof *r->level_heights)))
        return false;
    if (value->kind != NODE_MAP)
        return read_whole(r, value, unused) && check_storeys(r, r->level_heights);
    return check_keys(r, value, &floor_form) &&
           read_values(r, value, &(form){floor_form.noun, level_fields}, NULL) &&
           check_storeys(r, r->level_heights) && read_values(r, value, &floor_form, &all) &&
           (find_key(value, "shape") || find_key(value, "at") || find_key(value, "parts") ||
            REJECT(r, value->location, "a floor needs a 'shape', an 'at' or 'parts'"));
}
