#include "formats/scenario/shapes.h"

#include "base/rings.h"

typedef struct extent {
    double from, to;
} extent;

static bool check_unset(reader *r, const node *value, const figure *drawn) {
    return !drawn->shape.points ||
           REJECT(r, value->location, "'shape' and 'at' both say where this is; remove one");
}

static bool read_wkt_value(reader *r, const node *value, figure *drawn) {
    term written;
    return check_unset(r, value, drawn) && single_term(r, value, &written) &&
           read_wkt(r, text_of(written.text), written.location, drawn);
}

bool read_line(reader *r, const node *value, void *target) {
    figure *drawn = target;
    return read_wkt_value(r, value, drawn) &&
           (drawn->kind == FIGURE_LINE ||
            REJECT(r, drawn->location,
                   "write a line from its head, as in LINESTRING (2 1, 9 1, 9 4)"));
}

/* A polygon's last point is left out if it repeats the first. */
bool store_shape(reader *r, const figure *drawn, throng_shape *shape) {
    const throng_point *points = drawn->shape.points;
    size_t count = drawn->shape.point_count;
    if (count == 0)
        return true;
    count -= drawn->kind == FIGURE_POLYGONS && points[0].x == points[count - 1].x &&
             points[0].y == points[count - 1].y;
    *shape = (throng_shape){&points->x, count};
    if (drawn->shape.ring_count > 1) {
        throng_point *corners =
            reader_allocate(r, drawn->shape.point_count + drawn->shape.ring_count, sizeof *corners);
        if (!corners)
            return false;
        *shape = join_rings(&drawn->shape, corners);
        return reader_mark(r, shape, drawn->location);
    }
    bool ok = reader_mark(r, shape, drawn->location);
    for (size_t i = 0; ok && i < count; i++)
        ok = reader_mark(r, &points[i].x, drawn->location) &&
             reader_mark(r, &points[i].y, drawn->location);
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
    if (!check_unset(r, value, target) || !read_tags(r, value, &written))
        return false;
    if (!parse_position(text_of(written), &x, &y))
        return REJECT(r, value->location,
                      "'%.*s' is not a position; write 'x, y' in metres, or a rectangle as in "
                      "'0..10, 4..6', with the smaller numbers first",
                      QUOTE_STRING(written));
    throng_point corners[] = {{x.from, y.from}, {x.to, y.from}, {x.to, y.to}, {x.from, y.to}};
    VECTOR(throng_point) points = {0};
    bool is_point = x.from == x.to,
         ok = READER_APPEND(r, &points, corners, is_point ? 1 : LENGTH(corners));
    *(figure *)target = (figure){.kind = is_point ? FIGURE_POINT : FIGURE_POLYGONS,
                                 .shape = {.points = points.items, .point_count = points.count},
                                 .location = value->location};
    return ok;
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

static bool read_rectangle(reader *r, const node *value, figure *drawn) {
    return read_position(r, value, drawn) &&
           (drawn->kind == FIGURE_POLYGONS ||
            REJECT(r, value->location,
                   "this must be a rectangle, as in '0..10, 4..6', not a point"));
}

/* Only the name of a file ends in a letter. */
static bool names_file(const char *written) {
    size_t length = strlen(written);
    int last = length > 0 ? written[length - 1] | ('a' ^ 'A') : 0;
    return last >= 'a' && last <= 'z';
}

bool read_shape(reader *r, const node *value, void *target) {
    figure *drawn = target;
    term written;
    if (!check_unset(r, value, drawn) || !single_term(r, value, &written))
        return false;
    if (names_file(written.text) && strchr(written.text, '.') && !strchr(written.text, '('))
        return read_outline_file(r, value, drawn);
    return read_wkt_value(r, value, drawn) &&
           (drawn->kind != FIGURE_LINE ||
            REJECT(r, drawn->location, "a shape is made of polygons, or is a POINT"));
}

bool read_polygons(reader *r, const node *value, void *target) {
    figure *drawn = target;
    term written;
    if (value->kind == NODE_LIST)
        return read_rectangle(r, value, drawn);
    if (!check_unset(r, value, drawn) || !single_term(r, value, &written))
        return false;
    if (names_file(written.text))
        return read_outline_file(r, value, drawn);
    if (!strchr(written.text, '('))
        return read_rectangle(r, value, drawn);
    return read_wkt(r, text_of(written.text), written.location, drawn) &&
           (drawn->kind == FIGURE_POLYGONS ||
            REJECT(r, written.location, "this must be made of polygons, not a line or a point"));
}

bool read_point_at(reader *r, const node *value, void *target) {
    figure spot = {0};
    if (!read_position(r, value, &spot))
        return false;
    *(throng_point *)target = spot.shape.points[0];
    return spot.kind == FIGURE_POINT ||
           REJECT(r, value->location, "this must be a point, as in '3, 4'");
}
