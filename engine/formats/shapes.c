#include "formats/shapes.h"

#include "formats/numbers.h"
#include "formats/values.h"

typedef struct corner {
    double x, y;
} corner;

typedef struct extent {
    double from, to;
} extent;

static bool store_corners(reader *r, place where, const corner *corners, size_t count,
                          throng_shape *shape) {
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

static bool parse_extent(text written, extent *result) {
    if (has_dots(written))
        return parse_interval(written, &result->from, &result->to) && result->from < result->to;
    bool ok = parse_number(written, &result->from);
    result->to = result->from;
    return ok;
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
        return REJECT(r, value->place,
                      "'%.*s' is not a position; write 'x, y' in metres, or a rectangle as in "
                      "'0..10, 4..6', with the smaller numbers first",
                      QUOTE_STRING(written));
    corner corners[] = {{x.from, y.from}, {x.to, y.from}, {x.to, y.to}, {x.from, y.to}};
    return store_corners(r, value->place, corners, x.from == x.to ? 1 : LENGTH(corners), target);
}
