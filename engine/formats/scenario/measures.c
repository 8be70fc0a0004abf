/* The `measures` section. */
#include "formats/scenario/shapes.h"

/* The definition comes first, so that the offsets of its members hold for the whole. */
typedef struct measure_item {
    throng_measure_def def;
    figure shape, line;
} measure_item;

static const form_key measure_keys[] = {
    {"name", read_name, INTO(throng_measure_def, name), .required = true},
    {.name = "for"},
    {"line", read_line, INTO(measure_item, line)},
    {"shape", read_polygons, INTO(measure_item, shape)},
    {"at", read_polygons, INTO(measure_item, shape)},
    {"level", .convert = term_to_count, INTO(throng_measure_def, level)},
    {"window", .convert = term_to_seconds, INTO(throng_measure_def, window)},
    {"above", .convert = term_to_number, INTO(throng_measure_def, above)},
};

bool define_measure(reader *r, const item *repeat) {
    measure_item own = {.def = throng_default_measure()};
    if (!read_item(r, repeat, FORM("a measure", measure_keys), &own))
        return false;
    bool has_line = own.line.shape.points;
    if (has_line == (own.shape.shape.points != NULL))
        return REJECT(r, repeat->written->location,
                      "a measure has either a 'line' to count at, or else a 'shape' or an 'at'");
    const node *stray = find_key(repeat->written, has_line ? "above" : "window");
    if (stray)
        return REJECT(r, stray->location, "'%s' is only for a measure that has a %s",
                      string_of(stray), has_line ? "shape" : "line");
    own.def.line = own.line.shape.points;
    own.def.line_count = own.line.shape.point_count;
    own.def.shape = own.shape.shape;
    return resolve_item_level(r, repeat, has_line ? &own.line : &own.shape, "level",
                              &own.def.level) &&
           throng_add_measure(r->builder, &own.def, &r->error) == THRONG_OK;
}
