/* The `areas` section. */
#include "formats/scenario/shapes.h"

bool term_to_room(reader *r, term written, double *room) {
    double count;
    *room = THRONG_NO_ROOM;
    return (parse_number(text_of(written.text), &count) && count == 0) ||
           term_to_capacity(r, written, room);
}

static bool term_to_flow(reader *r, term written, double *flow) {
    return term_to_limit(r, written, term_to_rate, flow);
}

const char *const when_closed_words[] = {
    [THRONG_GO_ELSEWHERE] = "elsewhere", [THRONG_WAIT_THERE] = "wait", NULL};

static const form_key batch_keys[] = {
    {"least", .convert = term_to_capacity, INTO(throng_area_def, batch_least)},
    {"every", .convert = term_to_interval, INTO(throng_area_def, batch_every)},
    {"when", read_tags, INTO(throng_area_def, batch_when)},
};

static bool read_batch(reader *r, const node *value, void *def) {
    return read_form(r, value, FORM("a batch", batch_keys), def);
}

/* The definition comes first, so that the offsets of its members hold for the whole. */
typedef struct area_item {
    throng_area_def def;
    figure shape, line;
} area_item;

static const form_key area_keys[] = {
    {"name", read_name, INTO(throng_area_def, name), .required = true},
    {.name = "for"},
    {"action", read_tags, INTO(throng_area_def, actions), .required = true},
    {"shape", read_shape, INTO(area_item, shape)},
    {"at", read_position, INTO(area_item, shape)},
    {"reachable", read_flag, INTO(throng_area_def, reachable)},
    {"level", .convert = term_to_count, INTO(throng_area_def, level)},
    {"line", read_line, INTO(area_item, line)},
    {"weight", .convert = term_to_number, INTO(throng_area_def, weight)},
    {"capacity", .convert = term_to_room, INTO(throng_area_def, capacity)},
    {"counts_groups", read_flag, INTO(throng_area_def, counts_groups)},
    {"flow", .convert = term_to_flow, INTO(throng_area_def, flow)},
    {"priority", read_tags, INTO(throng_area_def, priority)},
    {"longest_queue", .convert = term_to_room, INTO(throng_area_def, longest_queue)},
    {"batch", .read = read_batch},
    {"keeps", read_flag, INTO(throng_area_def, keeps)},
    {"released_by", read_tags, INTO(throng_area_def, released_by)},
    {"closed", read_flag, INTO(throng_area_def, closed)},
    {"when_closed", .words = when_closed_words, INTO(throng_area_def, when_closed)},
    {"holds", .convert = term_to_room, INTO(throng_area_def, holds)},
    {"stock", read_amounts, INTO(throng_area_def, stock)},
};

bool define_area(reader *r, const item *repeat) {
    area_item area = {.def = throng_default_area()};
    return read_item(r, repeat, FORM("an area", area_keys), &area) &&
           resolve_item_level(r, repeat, &area.shape, "level", &area.def.level) &&
           resolve_level(r, r->level_heights, &area.line, "level",
                         area.shape.z || find_key(repeat->written, "level"), &area.def.level) &&
           store_shape(r, &area.shape, &area.def.shape) &&
           store_shape(r, &area.line, &area.def.line) &&
           throng_add_area(r->builder, &area.def, &r->error) == THRONG_OK;
}
