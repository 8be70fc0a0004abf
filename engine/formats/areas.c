#include "formats/areas.h"

#include "formats/floor/heights.h"
#include "formats/items.h"
#include "formats/numbers.h"
#include "formats/sections.h"
#include "formats/shapes.h"
#include "formats/times.h"
#include "throng/venue.h"

bool term_to_room(reader *r, term written, double *room) {
    double count;
    *room = THRONG_NO_ROOM;
    return (parse_number(text_of(written.text), &count) && count == 0) ||
           term_to_capacity(r, written, room);
}

static bool read_room(reader *r, const node *value, void *target) {
    return read_capacity_with(r, value, term_to_room, target);
}

static bool term_to_flow(reader *r, term written, double *flow) {
    return term_to_limit(r, written, term_to_rate, flow);
}

static bool read_flow(reader *r, const node *value, void *target) {
    return read_with(r, value, term_to_flow, target);
}

static bool read_when_closed(reader *r, const node *value, void *target) {
    static const char *const words[] = {
        [THRONG_GO_ELSEWHERE] = "elsewhere", [THRONG_WAIT_THERE] = "wait", NULL};
    return read_choice(r, value, words, target);
}

static const field batch_fields[] = {
    {"least", read_capacity, offsetof(throng_area_def, batch_least), 0},
    {"every", read_interval, offsetof(throng_area_def, batch_every), 0},
    {"when", read_tags, offsetof(throng_area_def, batch_when), 0},
    {NULL, NULL, 0, 0},
};

static bool read_batch(reader *r, const node *value, void *def) {
    static const form batch_form = {"a batch", batch_fields};
    return read_form(r, value, &batch_form, def);
}

/* The definition comes first, so that the offsets of its fields hold for the whole. */
typedef struct area_item {
    throng_area_def def;
    figure shape, line;
} area_item;

static bool read_area_shape(reader *r, const node *value, void *target) {
    area_item *area = target;
    return read_shape(r, value, &area->def.shape, &area->shape);
}

static bool read_area_line(reader *r, const node *value, void *target) {
    area_item *area = target;
    return read_line(r, value, &area->def.line, &area->line);
}

static const field area_fields[] = {
    {"name", read_name, offsetof(throng_area_def, name), FIELD_REQUIRED},
    {"for", NULL, 0, 0},
    {"action", read_tags, offsetof(throng_area_def, actions), FIELD_REQUIRED},
    {"shape", read_area_shape, 0, 0},
    {"at", read_position, offsetof(throng_area_def, shape), 0},
    {"level", read_level, offsetof(throng_area_def, level), 0},
    {"line", read_area_line, 0, 0},
    {"weight", read_number, offsetof(throng_area_def, weight), 0},
    {"capacity", read_room, offsetof(throng_area_def, capacity), 0},
    {"counts_groups", read_flag, offsetof(throng_area_def, counts_groups), 0},
    {"flow", read_flow, offsetof(throng_area_def, flow), 0},
    {"priority", read_tags, offsetof(throng_area_def, priority), 0},
    {"longest_queue", read_room, offsetof(throng_area_def, longest_queue), 0},
    {"batch", read_batch, 0, 0},
    {"keeps", read_flag, offsetof(throng_area_def, keeps), 0},
    {"released_by", read_tags, offsetof(throng_area_def, released_by), 0},
    {"closed", read_flag, offsetof(throng_area_def, closed), 0},
    {"when_closed", read_when_closed, offsetof(throng_area_def, when_closed), 0},
    {NULL, NULL, 0, 0},
};

static bool define_area(reader *r, const item *repeat) {
    static const form area_form = {"an area", area_fields};
    area_item area = {.def = throng_default_area()};
    return read_item(r, repeat, &area_form, &area) &&
           settle_item_level(r, repeat, &area.shape, "level", &area.def.level) &&
           settle_level(r, r->level_heights, &area.line, "level",
                        area.shape.z || find_key(repeat->written, "level"), &area.def.level) &&
           throng_add_area(r->builder, &area.def, &r->error) == THRONG_OK;
}

bool read_areas(reader *r, const node *value, void *unused) {
    (void)unused;
    return read_floor_first(r) && define_items(r, value, define_area);
}
