#include "formats/floor/outlines.h"

#include "formats/file.h"
#include "formats/shapes.h"
#include "formats/values.h"

static bool read_outline_file(reader *r, const node *value, figure *drawn) {
    named_file file;
    if (!read_named_file(r, value, &file))
        return false;
    if (read_floor_plan(r, file.contents, drawn)) {
        drawn->location = value->location;
        drawn->ring_places = NULL;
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
