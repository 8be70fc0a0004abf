/* Well-known text, as GIS tools and people write it: in any letter case, with heights, with an SRID
 * in front, in quotes, or as one geometry to a line. */
#include "formats/floor/figure.h"
#include "formats/text/ranges.h"

#include <math.h>

/* Beyond this many metres from the equator, Mercator's projection stretches lengths by over 2%. */
static const double true_mercator_band = 1270000;

typedef struct wkt {
    reader *r;
    source_cursor cursor;
    VECTOR(throng_point) points, path; /* Those of all the polygons, and the list being read. */
    number_list z, path_z;             /* The heights of those points. */
    VECTOR(throng_ring) rings;
    VECTOR(source_location) ring_locations;
    size_t index;      /* The position of the item being read, in its own list. */
    int depth;         /* How many geometries enclose the cursor. */
    size_t paths;      /* How many geometries were points or lines. */
    size_t numbers;    /* How many each point of this geometry has; 0 at first. */
    bool has_measures; /* The third number of a point is then no height. */
    bool is_mercator;
    bool path_has_heights, rings_have_heights;
    source_location first_line; /* Zeros if there has been none. */
} wkt;

/* Moves to the next token and returns it: a word, a number, or else one character. */
static text peek(wkt *w) {
    cursor_skip(&w->cursor, BLANKS, 0);
    size_t length = strcspn(w->cursor.at, BLANKS "(),;\"'");
    return (text){w->cursor.at, length > 0 ? length : *w->cursor.at != '\0'};
}

static text advance(wkt *w) {
    return cursor_take(&w->cursor, peek(w).length);
}

static bool take(wkt *w, const char *word) {
    return is_word(peek(w), word) && advance(w).length > 0;
}

static bool refuse(wkt *w, const char *expected) {
    text token = peek(w);
    if (token.length == 0)
        return REJECT(w->r, w->cursor.location, "expected %s, but the shape ends here", expected);
    return REJECT(w->r, w->cursor.location, "expected %s, not '%.*s'", expected, QUOTE(token));
}

static bool read_point(wkt *w) {
    double numbers[4];
    size_t count = 0;
    text first = peek(w);
    source_location where = w->cursor.location;
    for (; count < LENGTH(numbers) && parse_number(peek(w), &numbers[count]); count++)
        advance(w);
    if (count == 1 && is_word(peek(w), ","))
        return REJECT(w->r, where,
                      "'%.*s' has no y: write a point as 'x y', with a dot for decimals",
                      QUOTE(first));
    if (count < 2)
        return refuse(w, "a number");
    if (w->numbers != 0 && count != w->numbers)
        return REJECT(w->r, where,
                      "this point has %zu numbers and the last had %zu; is a comma missing?", count,
                      w->numbers);
    if (w->is_mercator && fabs(numbers[1]) > true_mercator_band)
        return REJECT(w->r, where,
                      "Mercator's projection stretches lengths here, so these are not true metres; "
                      "reproject the shape, as to UTM");
    w->numbers = count;
    bool has_height = count > 2 && !w->has_measures;
    double z = has_height ? numbers[2] : NAN;
    w->path_has_heights = has_height;
    return READER_PUSH(w->r, &w->path, {numbers[0], numbers[1]}) &&
           READER_PUSH(w->r, &w->path_z, z);
}

typedef bool item_reader(wkt *w);

static bool read_list(wkt *w, item_reader *read_item) {
    if (take(w, "empty"))
        return true;
    if (!take(w, "("))
        return refuse(w, "'('");
    size_t outer = w->index;
    w->index = 0;
    do {
        if (!read_item(w))
            return false;
        w->index++;
    } while (take(w, ","));
    w->index = outer;
    return take(w, ")") || refuse(w, "',' or ')'");
}

static bool read_path_item(wkt *w) {
    if (w->index == 0)
        w->path.count = w->path_z.count = 0;
    return read_point(w);
}

static bool read_line_item(wkt *w) {
    peek(w);
    if (w->first_line.line == 0)
        w->first_line = w->cursor.location;
    return read_path_item(w);
}

static bool read_line_of_several(wkt *w) {
    w->paths++;
    return read_list(w, read_line_item);
}

/* The points of a MULTIPOINT may each have brackets or not. */
static bool read_loose_point(wkt *w) {
    w->paths++;
    return is_word(peek(w), "(") ? read_list(w, read_path_item) : read_point(w);
}

static bool read_ring(wkt *w) {
    peek(w);
    source_location where = w->cursor.location;
    w->path.count = w->path_z.count = 0;
    if (!read_list(w, read_path_item))
        return false;
    if (w->path.count < 3)
        return REJECT(w->r, where, "a ring needs at least three points");
    w->rings_have_heights |= w->path_has_heights;
    return READER_PUSH(w->r, &w->rings, {w->path.count, .is_hole = w->index > 0}) &&
           READER_PUSH(w->r, &w->ring_locations, where) &&
           READER_APPEND(w->r, &w->z, w->path_z.items, w->path_z.count) &&
           READER_APPEND(w->r, &w->points, w->path.items, w->path.count);
}

static bool read_polygon(wkt *w) {
    return read_list(w, read_ring);
}

static bool read_geometry(wkt *w);

static const struct {
    const char *name;
    item_reader *read_item;
    bool is_path;
} geometries[] = {{"polygon", read_ring, false},
                  {"multipolygon", read_polygon, false},
                  {"geometrycollection", read_geometry, false},
                  {"point", read_path_item, true},
                  {"linestring", read_line_item, true},
                  {"multilinestring", read_line_of_several, false},
                  {"multipoint", read_loose_point, false}};

static bool read_geometry(wkt *w) {
    text word = peek(w);
    if (w->depth > MAX_NESTING)
        return REJECT(w->r, w->cursor.location, "collections nest more than %d deep", MAX_NESTING);
    for (size_t i = 0; i < LENGTH(geometries); i++) {
        text rest = word;
        if (!scan_prefix(&rest, geometries[i].name) ||
            (rest.length > 0 && !is_listed(rest, "z m zm")))
            continue;
        advance(w);
        if (is_listed(peek(w), "z m zm"))
            rest = advance(w);
        bool collection_has_measures = w->has_measures;
        w->has_measures = is_word(rest, "m") || (rest.length == 0 && collection_has_measures);
        w->numbers = 0;
        w->paths += geometries[i].is_path;
        w->depth++;
        bool is_read = read_list(w, geometries[i].read_item);
        w->depth--;
        w->has_measures = collection_has_measures;
        return is_read;
    }
    return refuse(w, "POLYGON, MULTIPOLYGON, GEOMETRYCOLLECTION, LINESTRING or POINT");
}

static bool has_more(wkt *w) {
    cursor_skip(&w->cursor, BLANKS ",;\"'", 0);
    return *w->cursor.at;
}

/* The rest of a scenario is in metres, so a shape in other units is refused and not converted. */
static bool read_system(wkt *w) {
    text word = peek(w), code = word;
    if (!scan_prefix(&code, "srid="))
        return true;
    int64_t srid = 0;
    if (!parse_integer(code, &srid))
        return refuse(w, "SRID= and a number");
    w->is_mercator = srid == 3857 || srid == 3785 || srid == 3395 || srid == 102100 ||
                     srid == 102113 || srid == 900913;
    if (srid > 0 && !w->is_mercator && !is_metric_system(srid))
        return REJECT(w->r, w->cursor.location,
                      "the unit of '%.*s' is feet, degrees or unknown; reproject the shape to "
                      "metres, or remove the SRID if it is in metres already",
                      QUOTE(word));
    advance(w);
    cursor_skip(&w->cursor, BLANKS ";", 0);
    return true;
}

bool read_wkt(reader *r, text written, source_location where, figure *result) {
    const char *copy = reader_copy(r, written);
    if (!copy)
        return false;
    wkt w = {.r = r, .cursor = {copy, where}};
    while (has_more(&w))
        if (!read_system(&w) || !read_geometry(&w))
            return false;
    if (w.rings.count > 0 && w.first_line.line != 0)
        return REJECT(r, w.first_line,
                      "a line among polygons has no width, so it cannot be a wall; draw it as a "
                      "thin hole or as closed ground, or remove it");
    if (w.rings.count > 0)
        *result = (figure){.kind = FIGURE_POLYGONS,
                           .shape = {w.points.items, w.points.count, w.rings.items, w.rings.count},
                           .z = w.rings_have_heights ? w.z.items : NULL,
                           .location = where,
                           .ring_locations = w.ring_locations.items};
    else if (w.paths == 1 && w.path.count > 0)
        *result = (figure){.kind = w.path.count == 1 ? FIGURE_POINT : FIGURE_LINE,
                           .shape = {.points = w.path.items, .point_count = w.path.count},
                           .z = w.path_has_heights ? w.path_z.items : NULL,
                           .location = where};
    else
        return REJECT(r, where, "expected a polygon, such as POLYGON ((0 0, 9 0, 9 5, 0 5, 0 0))");
    return true;
}
