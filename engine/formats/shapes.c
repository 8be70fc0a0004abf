#include "formats/shapes.h"

#include "formats/floor/heights.h"
#include "formats/numbers.h"
#include "formats/sections.h"
#include "formats/values.h"

typedef struct extent {
    double from, to;
} extent;

static bool store_corners(reader *r, source_location where, const throng_point *corners,
                          size_t count, throng_shape *shape) {
    if (shape->xy)
        return REJECT(r, where, "'shape' and 'at' both say where this is; remove one");
    double *xy = reader_allocate(r, count, 2 * sizeof *xy);
    *shape = (throng_shape){xy, count};
    bool ok = xy && reader_mark(r, shape, where);
    for (size_t i = 0; ok && i < 2 * count; i++) {
        xy[i] = i % 2 ? corners[i / 2].y : corners[i / 2].x;
        ok = reader_mark(r, &xy[i], where);
    }
    return ok;
}

bool read_shape(reader *r, const node *value, throng_shape *shape, figure *drawn) {
    term written;
    if (!single_term(r, value, &written) ||
        !read_wkt(r, text_of(written.text), written.location, drawn))
        return false;
    if (drawn->kind == FIGURE_LINE || drawn->shape.ring_count > 1)
        return REJECT(r, written.location, "a shape is one POLYGON with no holes, or a POINT");
    const throng_point *points = drawn->shape.points;
    size_t count = drawn->shape.point_count;
    bool is_closed =
        count > 1 && points[0].x == points[count - 1].x && points[0].y == points[count - 1].y;
    return store_corners(r, written.location, points, count - is_closed, shape);
}

bool read_line(reader *r, const node *value, throng_shape *line, figure *drawn) {
    term written;
    if (!single_term(r, value, &written) ||
        !read_wkt(r, text_of(written.text), written.location, drawn))
        return false;
    return drawn->kind == FIGURE_LINE
               ? store_corners(r, written.location, drawn->shape.points, drawn->shape.point_count,
                               line)
               : REJECT(r, written.location,
                        "write a line from its head, as in LINESTRING (2 1, 9 1, 9 4)");
}

bool read_level(reader *r, const node *value, void *target) {
    term written;
    double level = 0;
    if (!single_term(r, value, &written) || !term_to_count(r, written, &level))
        return false;
    *(uint32_t *)target = (uint32_t)MIN(level, UINT32_MAX - 1);
    return true;
}

bool read_floor_first(reader *r) {
    const node *key = find_key(r->root, "floor");
    return !key || value_of(key)->kind == NODE_NOTHING || read_floor(r, value_of(key), NULL);
}

bool settle_item_level(reader *r, const item *repeat, const figure *drawn, const char *key,
                       uint32_t *level) {
    return settle_level(r, r->level_heights, drawn, key, find_key(repeat->written, key) != NULL,
                        level);
}

static bool parse_extent(text written, extent *result) {
    return parse_number_or_interval(written, &result->from, &result->to) &&
           (result->from < result->to || !has_dots(written));
}

static bool parse_position(text rest, extent *x, extent *y) {
    return parse_extent(text_split(&rest, ','), x) && rest.start && parse_extent(rest, y) &&
           (x->from == x->to) == (y->from == y->to);
}

bool read_position(reader *r, const node *value, void *target) {
    const char *written = NULL;
    extent x, y;
    if (!read_tags(r, value, &written))
        return false;
    if (!parse_position(text_of(written), &x, &y))
        return REJECT(r, value->location,
                      "'%.*s' is not a position; write 'x, y' in metres, or a rectangle as in "
                      "'0..10, 4..6', with the smaller numbers first",
                      QUOTE_STRING(written));
    throng_point corners[] = {{x.from, y.from}, {x.to, y.from}, {x.to, y.to}, {x.from, y.to}};
    return store_corners(r, value->location, corners, x.from == x.to ? 1 : LENGTH(corners), target);
}
