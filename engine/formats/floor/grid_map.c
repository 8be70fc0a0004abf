/* Moving AI grids: a header, then a character for each cell. The borders of the free cells are
 * traced into rings. */
#include "formats/floor/figure.h"

#include "formats/numbers.h"

enum { EAST, NORTH, WEST, SOUTH, WAYS };
/* A cell's bits: one for each side that has been traced, by the way that it runs, and this. */
enum { FREE = 1 << WAYS };

static const int step_x[WAYS] = {1, 0, -1, 0}, step_y[WAYS] = {0, 1, 0, -1};

typedef struct grid_map {
    reader *r;
    text rest;
    char line_end;
    uint32_t line;
    int64_t width, height;
    uint8_t *cells; /* With a blocked rim. */
    pile points, rings;
} grid_map;

/* The next line that is not blank, or an empty one at the end. */
static text next_line(grid_map *m) {
    text line = {"", 0};
    for (; line.length == 0 && m->rest.start; m->line++)
        line = text_trim(text_split(&m->rest, m->line_end));
    return line;
}

static bool read_size(grid_map *m, text value, int64_t *size) {
    return (parse_integer(value, size) && *size > 0 && *size <= THRONG_MAX_FLOOR_METRES) ||
           REJECT(m->r, ((place){m->line, 1}), "expected a size from 1 to %d, not '%.*s'",
                  THRONG_MAX_FLOOR_METRES, QUOTE(text_trim(value)));
}

static bool read_header(grid_map *m) {
    for (text line = next_line(m); !is_word(line, "map"); line = next_line(m)) {
        text key = {line.start, 0};
        while (key.length < line.length && !is_blank(line.start[key.length]))
            key.length++;
        bool is_width = is_word(key, "width");
        if (is_width || is_word(key, "height")) {
            if (!read_size(m, text_after(line, key.length), is_width ? &m->width : &m->height))
                return false;
        } else if (!is_word(key, "type")) {
            return REJECT(m->r, ((place){m->line, 1}),
                          "expected 'type', 'height', 'width' or 'map', not '%.*s'", QUOTE(key));
        }
    }
    return (m->width > 0 && m->height > 0) ||
           REJECT(m->r, ((place){m->line, 1}), "'height' and 'width' must come before 'map'");
}

static uint8_t *cell_at(const grid_map *m, int64_t x, int64_t y) {
    return &m->cells[(y + 1) * (m->width + 2) + x + 1];
}

static bool read_row(grid_map *m, int64_t y) {
    text row = next_line(m);
    if (row.length == 0)
        return REJECT(m->r, ((place){m->line, 1}), "the map ends after %lld of its %lld rows",
                      (long long)y, (long long)m->height);
    for (uint32_t x = 0; x < MIN(row.length, (size_t)m->width); x++) {
        if (!row.start[x] || !strchr(".GS@OTW", row.start[x]))
            return REJECT(m->r, ((place){m->line, x + 1}),
                          "a cell must be free (. G S) or blocked (@ O T W)");
        *cell_at(m, x, y) = strchr(".GS", row.start[x]) ? FREE : 0;
    }
    return row.length == (size_t)m->width ||
           REJECT(m->r, ((place){m->line, 1}), "this row has %zu cells, but the width is %lld",
                  row.length, (long long)m->width);
}

static bool is_free(const grid_map *m, int64_t x, int64_t y, int way) {
    return *cell_at(m, x + step_x[way], y + step_y[way]) & FREE;
}

/* Keeps the free cells on its left, and turns that way where two touch only at a corner. */
static bool trace_ring(grid_map *m, int64_t x, int64_t y, int way) {
    size_t first = m->points.count;
    int left_turns = 0;
    while (!(*cell_at(m, x, y) & 1 << way)) {
        *cell_at(m, x, y) |= (uint8_t)(1 << way);
        throng_point corner = {(double)x + (way <= NORTH),
                               (double)y + (way == NORTH || way == WEST)};
        int right = (way + WAYS - 1) % WAYS, turn = 1;
        if (is_free(m, x, y, way)) {
            x += step_x[way];
            y += step_y[way];
            if (!is_free(m, x, y, right))
                continue;
            x += step_x[right];
            y += step_y[right];
            turn = -1;
        }
        way = (way + WAYS + turn) % WAYS;
        left_turns += turn;
        if (!pile_add(m->r, &m->points, &corner, 1, sizeof corner))
            return false;
    }
    throng_ring ring = {m->points.count - first, left_turns < 0};
    if (m->points.count > THRONG_MAX_SHAPE_POINTS)
        return REJECT(m->r, (place){0}, "the map has more than the limit of %d corners",
                      THRONG_MAX_SHAPE_POINTS);
    return pile_add(m->r, &m->rings, &ring, 1, sizeof ring);
}

/* Every ring has a side that runs east. */
static bool trace_rings(grid_map *m) {
    for (int64_t y = 0; y < m->height; y++)
        for (int64_t x = 0; x < m->width; x++)
            if ((*cell_at(m, x, y) & (FREE | 1 << EAST)) == FREE && !is_free(m, x, y, SOUTH) &&
                !trace_ring(m, x, y, EAST))
                return false;
    return m->rings.count > 0 || REJECT(m->r, (place){0}, "the map has no free cell");
}

bool read_grid_map(reader *r, text written, throng_polygons *shape) {
    grid_map m = {r, .rest = written,
                  .line_end = memchr(written.start, '\n', written.length) ? '\n' : '\r'};
    if (!read_header(&m))
        return false;
    m.cells = reader_allocate(r, (size_t)((m.width + 2) * (m.height + 2)), 1);
    for (int64_t y = 0; y < m.height; y++)
        if (!m.cells || !read_row(&m, y))
            return false;
    if (next_line(&m).length > 0)
        return REJECT(r, ((place){m.line, 1}), "the map has more than its height of %lld rows",
                      (long long)m.height);
    if (!trace_rings(&m))
        return false;
    *shape = (throng_polygons){m.points.items, m.points.count, m.rings.items, m.rings.count};
    return true;
}
