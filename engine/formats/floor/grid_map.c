/* Moving AI grids: a header, then a character for each cell. The borders of the free cells are
 * traced into rings. */
#include "formats/floor/figure.h"
#include "formats/text/ranges.h"

#include <stdlib.h>

enum { EAST, NORTH, WEST, SOUTH, WAYS };
/* A cell's bits: one for each side that has been traced, by the way that it runs, and these. */
enum { FREE = 1 << WAYS, STARTS_RING = FREE << 1, FILLED = FREE << 2 };

static const int step_x[WAYS] = {1, 0, -1, 0}, step_y[WAYS] = {0, 1, 0, -1};

typedef struct traced_ring {
    throng_ring ring;
    uint8_t *start;       /* The cell whose south side it begins with. */
    const uint8_t *outer; /* The same cell for the outer ring of its room. */
    size_t first_point;
} traced_ring;

typedef struct grid_map {
    reader *r;
    text rest;
    char line_end;
    uint32_t line;
    int64_t width, height;
    uint8_t *cells; /* The grid, with a rim of blocked cells. */
    VECTOR(throng_point) points;
    VECTOR(traced_ring) rings;
    VECTOR(uint8_t *) seeds; /* The cells that a fill has yet to go on from. */
} grid_map;

/* The next line that is not blank, or an empty one at the end. */
static text next_line(grid_map *m) {
    text line = {"", 0};
    for (; line.length == 0 && m->rest.start; m->line++)
        line = text_trim(text_split(&m->rest, m->line_end));
    return line;
}

static source_location line_of(const grid_map *m) {
    return (source_location){m->line, 1};
}

static bool read_size(grid_map *m, text value, int64_t *size) {
    return (parse_integer(value, size) && *size > 0 && *size <= THRONG_MAX_FLOOR_METRES) ||
           REJECT(m->r, line_of(m), "expected a size from 1 to %d, not '%.*s'",
                  THRONG_MAX_FLOOR_METRES, QUOTE(text_trim(value)));
}

static bool read_header(grid_map *m) {
    for (text line = next_line(m); !is_word(line, "map"); line = next_line(m)) {
        text key = scan_word(&line);
        bool is_width = is_word(key, "width");
        if (is_width || is_word(key, "height")) {
            if (!read_size(m, line, is_width ? &m->width : &m->height))
                return false;
        } else if (!is_word(key, "type")) {
            return REJECT(m->r, line_of(m),
                          "expected 'type', 'height', 'width' or 'map', not '%.*s'", QUOTE(key));
        }
    }
    return (m->width > 0 && m->height > 0) ||
           REJECT(m->r, line_of(m), "'height' and 'width' must come before 'map'");
}

static uint8_t *cell_at(const grid_map *m, int64_t x, int64_t y) {
    return &m->cells[(y + 1) * (m->width + 2) + x + 1];
}

static bool read_row(grid_map *m, int64_t y) {
    text row = next_line(m);
    if (row.length == 0)
        return REJECT(m->r, line_of(m), "the map ends after %lld of its %lld rows", (long long)y,
                      (long long)m->height);
    for (uint32_t x = 0; x < MIN(row.length, (size_t)m->width); x++) {
        if (!row.start[x] || !strchr(".GS@OTW", row.start[x]))
            return REJECT(m->r, ((source_location){m->line, x + 1}),
                          "a cell must be free (. G S) or blocked (@ O T W)");
        *cell_at(m, x, y) = strchr(".GS", row.start[x]) ? FREE : 0;
    }
    return row.length == (size_t)m->width ||
           REJECT(m->r, line_of(m), "this row has %zu cells, but the width is %lld", row.length,
                  (long long)m->width);
}

static bool is_free(const grid_map *m, int64_t x, int64_t y, int way) {
    return *cell_at(m, x + step_x[way], y + step_y[way]) & FREE;
}

/* The trace keeps the free cells on its left, and turns left where two touch only at a corner. */
static bool trace_ring(grid_map *m, int64_t x, int64_t y, int way) {
    size_t first = m->points.count;
    uint8_t *start = cell_at(m, x, y);
    *start |= STARTS_RING;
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
        if (!READER_PUSH(m->r, &m->points, corner))
            return false;
    }
    traced_ring ring = {{m->points.count - first, left_turns < 0}, start, NULL, first};
    if (m->points.count > THRONG_MAX_SHAPE_POINTS)
        return REJECT(m->r, (source_location){0}, "the map has more than the limit of %d corners",
                      THRONG_MAX_SHAPE_POINTS);
    return READER_PUSH(m->r, &m->rings, ring);
}

/* Every ring has a side that runs east. */
static bool trace_rings(grid_map *m) {
    for (int64_t y = 0; y < m->height; y++)
        for (int64_t x = 0; x < m->width; x++)
            if ((*cell_at(m, x, y) & (FREE | 1 << EAST)) == FREE && !is_free(m, x, y, SOUTH) &&
                !trace_ring(m, x, y, EAST))
                return false;
    return m->rings.count > 0 || REJECT(m->r, (source_location){0}, "the map has no free cell");
}

static int by_start(const void *a, const void *b) {
    return COMPARE(((const traced_ring *)a)->start, ((const traced_ring *)b)->start);
}

static int by_room(const void *a, const void *b) {
    int order = COMPARE(((const traced_ring *)a)->outer, ((const traced_ring *)b)->outer);
    return order != 0 ? order : by_start(a, b);
}

static bool is_unfilled(const uint8_t *cell) {
    return (*cell & (FREE | FILLED)) == FREE;
}

/* Fills the row of free cells around the seed, and adds a seed in each run beside it. */
static bool fill_run(grid_map *m, uint8_t *seed, const uint8_t *outer) {
    uint8_t *first = seed;
    while (is_unfilled(first - 1))
        first--;
    for (uint8_t *cell = first; is_unfilled(cell); cell++) {
        *cell |= FILLED;
        traced_ring *ring = *cell & STARTS_RING
                                ? bsearch(&(traced_ring){.start = cell}, m->rings.items,
                                          m->rings.count, sizeof *ring, by_start)
                                : NULL;
        if (ring)
            ring->outer = outer;
        for (int side = -1; side <= 1; side += 2) {
            uint8_t *beside = cell + side * (m->width + 2);
            if (is_unfilled(beside) && (cell == first || !is_unfilled(beside - 1)) &&
                !READER_PUSH(m->r, &m->seeds, beside))
                return false;
        }
    }
    return true;
}

/* Each hole must follow the outer ring of its own room, which is the first of that room's rings. */
static bool sort_rings(grid_map *m) {
    traced_ring *rings = m->rings.items;
    FOR_ARRAY(outer, rings, m->rings.count) {
        if (!outer->ring.is_hole && !READER_PUSH(m->r, &m->seeds, outer->start))
            return false;
        while (m->seeds.count > 0)
            if (!fill_run(m, m->seeds.items[--m->seeds.count], outer->start))
                return false;
    }
    qsort(rings, m->rings.count, sizeof *rings, by_room);
    return true;
}

static bool store_rings(const grid_map *m, throng_polygons *shape) {
    throng_point *points = reader_allocate(m->r, m->points.count, sizeof *points);
    throng_ring *rings = reader_allocate(m->r, m->rings.count, sizeof *rings);
    if (!points || !rings)
        return false;
    *shape = (throng_polygons){points, m->points.count, rings, m->rings.count};
    for (size_t i = 0; i < m->rings.count; points += rings[i++].point_count) {
        const traced_ring *traced = &m->rings.items[i];
        rings[i] = traced->ring;
        memcpy(points, m->points.items + traced->first_point,
               rings[i].point_count * sizeof *points);
    }
    return true;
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
        return REJECT(r, line_of(&m), "the map has more than its height of %lld rows",
                      (long long)m.height);
    return trace_rings(&m) && sort_rings(&m) && store_rings(&m, shape);
}
