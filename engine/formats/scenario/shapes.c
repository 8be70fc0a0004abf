#include "formats/scenario/shapes.h"
#include "formats/scenario/sections.h"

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

static bool read_wkt_value(reader *r, const node *value, figure *drawn) {
    term written;
    return single_term(r, value, &written) &&
           read_wkt(r, text_of(written.text), written.location, drawn);
}

bool read_shape(reader *r, const node *value, throng_shape *shape, figure *drawn) {
    if (!read_wkt_value(r, value, drawn))
        return false;
    if (drawn->kind == FIGURE_LINE || drawn->shape.ring_count > 1)
        return REJECT(r, drawn->location, "a shape is one POLYGON with no holes, or a POINT");
    const throng_point *points = drawn->shape.points;
    size_t count = drawn->shape.point_count;
    bool is_closed =
        count > 1 && points[0].x == points[count - 1].x && points[0].y == points[count - 1].y;
    return store_corners(r, drawn->location, points, count - is_closed, shape);
}

bool read_line(reader *r, const node *value, throng_shape *line, figure *drawn) {
    if (!read_wkt_value(r, value, drawn))
        return false;
    return drawn->kind == FIGURE_LINE
               ? store_corners(r, drawn->location, drawn->shape.points, drawn->shape.point_count,
                               line)
               : REJECT(r, drawn->location,
                        "write a line from its head, as in LINESTRING (2 1, 9 1, 9 4)");
}

bool read_level(reader *r, const node *value, void *target) {
    term written;
    double level = 0;
    bool ok = single_term(r, value, &written) && term_to_count(r, written, &level);
    *(uint32_t *)target = ok ? (uint32_t)MIN(level, UINT32_MAX - 1) : 0;
    return ok;
}

bool resolve_item_level(reader *r, const item *repeat, const figure *drawn, const char *key,
                        uint32_t *level) {
    return resolve_level(r, r->level_heights, drawn, key, find_key(repeat->written, key) != NULL,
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

static bool read_outline_file(reader *r, const node *value, figure *drawn) {
    named_file file;
    if (!read_named_file(r, value, &file))
        return false;
    if (read_floor_plan(r, file.contents, drawn)) {
        drawn->location = value->location;
        drawn->ring_locations = NULL;
        return true;
    }
    throng_error cause = r->error;
    return cause.status == THRONG_BAD_INPUT &&
           REJECT(r, value->location, "%.*s, line %u, column %u: %s", QUOTE_STRING(file.name),
                  (unsigned)cause.line, (unsigned)cause.column, cause.message);
}

static bool read_outline_text(reader *r, term written, figure *drawn) {
    if (!read_wkt(r, text_of(written.text), written.location, drawn))
        return false;
    return drawn->kind == FIGURE_POLYGONS ||
           REJECT(r, written.location, "this must be made of polygons, not a line or a point");
}

static bool read_rectangle(reader *r, const node *value, throng_polygons *shape) {
    throng_shape corners = {0};
    if (!read_position(r, value, &corners))
        return false;
    *shape = (throng_polygons){(const throng_point *)corners.xy, corners.corner_count, NULL, 0};
    return corners.corner_count > 1 ||
           REJECT(r, value->location, "this must be a rectangle, as in '0..10, 4..6', not a point");
}

/* Only the name of a file ends in a letter. */
bool read_figure(reader *r, const node *value, void *target) {
    figure *drawn = target;
    term written;
    if (drawn->shape.points)
        return REJECT(r, value->location, "'shape' and 'at' both say where this is; remove one");
    drawn->location = value->location;
    if (value->kind == NODE_LIST)
        return read_rectangle(r, value, &drawn->shape);
    if (!single_term(r, value, &written))
        return false;
    size_t length = strlen(written.text);
    int last = length > 0 ? written.text[length - 1] | ('a' ^ 'A') : 0;
    if (last >= 'a' && last <= 'z')
        return read_outline_file(r, value, drawn);
    return strchr(written.text, '(') ? read_outline_text(r, written, drawn)
                                     : read_rectangle(r, value, &drawn->shape);
}

bool read_point_at(reader *r, const node *value, void *target) {
    throng_shape spot = {0};
    if (!read_position(r, value, &spot))
        return false;
    *(throng_point *)target = (throng_point){spot.xy[0], spot.xy[1]};
    return spot.corner_count == 1 ||
           REJECT(r, value->location, "this must be a point, as in '3, 4'");
}
