/* The spans of the lattice's rows and columns say which points are on the floor, and which are
 * joined to the next. A cell is a set of joined points in one square. */
#include "map_cells.h"

enum {
    POINTS = POINTS_A_SIDE * POINTS_A_SIDE,
    MOST_SQUARES = 1 << 22,
    MOST_SQUARES_A_SIDE = 1 << 13,
    MOST_CELLS = 1000000,
    MOST_CROSSINGS = 4000000
};

/* With more floor than these, squares of half a metre and of a metre would be slow to count. */
static const double most_for_half_metre = 25000, most_for_metre = 250000;

static const uint64_t west_points = UINT64_C(0x0101010101010101), east_points = west_points << 7;
static const uint64_t south_points = 0xFF, north_points = south_points << 56;

enum { ROWS, COLUMNS };

/* Masks of a square's points. */
typedef struct square_points {
    uint64_t on_floor, odd_doors;
    uint64_t joined[2]; /* To the next point to the east, and to the north. */
} square_points;

typedef struct cell_finder {
    floor_cells *result;
    span_list spans[2];
    uint32_t *slots;       /* By square: an index into `points`, or 0 if it has no floor. */
    square_points *points; /* The first is empty. */
} cell_finder;

static square_grid choose_grid(const scene *viewed) {
    floor_size size = measure_floor(viewed);
    box bounds = viewed->layout.bounds;
    double area = size.square_metres;
    for (int doublings = area > most_for_metre ? 2 : area > most_for_half_metre;; doublings++) {
        double side = ldexp(0.5, doublings), step = fmax(side, 1);
        throng_point origin = {floor(bounds.west / step) * step, floor(bounds.south / step) * step};
        double columns = ceil((bounds.east - origin.x) / side);
        double rows = ceil((bounds.north - origin.y) / side);
        if (columns * rows <= MOST_SQUARES && fmax(columns, rows) <= MOST_SQUARES_A_SIDE &&
            area / (side * side) <= MOST_CELLS &&
            size.wall_metres * POINTS_A_SIDE / side <= MOST_CROSSINGS)
            return (square_grid){origin, side, (uint32_t)columns, (uint32_t)rows};
    }
}

static uint32_t first_point(const span *each) {
    return (uint32_t)ceil(each->from);
}

static uint32_t end_point(const span *each) {
    return (uint32_t)ceil(each->to);
}

static uint32_t square_along(const cell_finder *self, int axis, uint32_t line, uint32_t point) {
    uint32_t x = axis == ROWS ? point : line, y = axis == ROWS ? line : point;
    return y / POINTS_A_SIDE * self->result->grid.columns + x / POINTS_A_SIDE;
}

/* The points of a line from `first` up to `end`, or to the edge of their square. */
static uint64_t mask_along(int axis, uint32_t line, uint32_t first, uint32_t end) {
    uint32_t skipped = first % POINTS_A_SIDE, count = end - first, across = line % POINTS_A_SIDE;
    count = count < POINTS_A_SIDE - skipped ? count : POINTS_A_SIDE - skipped;
    if (count == 0)
        return 0;
    return axis == ROWS ? south_points >> (8 - count) << (skipped + 8 * across)
                        : west_points >> 8 * (8 - count) << (8 * skipped + across);
}

static uint32_t next_square_point(uint32_t point) {
    return (point / POINTS_A_SIDE + 1) * POINTS_A_SIDE;
}

/* Whether one can walk on from the span's last point to another. */
static bool leads_on(const span_list *spans, const span *each) {
    while (++each < spans->items + spans->count && each->is_joined)
        if (first_point(each) < end_point(each))
            return true;
    return false;
}

static void mark_span(cell_finder *self, int axis, const span *each) {
    uint32_t end = end_point(each), joined_end = end - !leads_on(&self->spans[axis], each);
    for (uint32_t at = first_point(each); at < end; at = next_square_point(at)) {
        uint32_t slot = self->slots[square_along(self, axis, each->line, at)];
        if (slot == 0)
            continue;
        square_points *points = &self->points[slot];
        points->joined[axis] |= mask_along(axis, each->line, at, joined_end);
        uint64_t own = axis == ROWS ? mask_along(axis, each->line, at, end) : 0;
        points->on_floor |= own;
        points->odd_doors |= each->has_odd_doors ? own : 0;
    }
}

static bool mark_points(cell_finder *self) {
    uint32_t count = 1;
    const span_list *rows = &self->spans[ROWS];
    for (const span *each = rows->items; each < rows->items + rows->count; each++)
        for (uint32_t at = first_point(each); at < end_point(each); at = next_square_point(at)) {
            uint32_t *slot = &self->slots[square_along(self, ROWS, each->line, at)];
            *slot = *slot ? *slot : count++;
        }
    if (!(self->points = calloc(count, sizeof *self->points)))
        return false;
    for (int axis = ROWS; axis <= COLUMNS; axis++)
        for (size_t i = 0; i < self->spans[axis].count; i++)
            mark_span(self, axis, &self->spans[axis].items[i]);
    return true;
}

/* With each point that is joined to one of these, within the square. */
static uint64_t grown(uint64_t mask, uint64_t east, uint64_t north) {
    east &= ~east_points;
    return mask | (mask & east) << 1 | (mask >> 1 & east) | (mask & north) << POINTS_A_SIDE |
           (mask >> POINTS_A_SIDE & north);
}

void share_out_points(uint64_t *masks, size_t count) {
    uint64_t taken = 0;
    for (size_t i = 0; i < count; i++)
        taken |= masks[i];
    for (size_t i = 0; count > 0 && taken != UINT64_MAX; i = (i + 1) % count) {
        masks[i] |= grown(masks[i], UINT64_MAX, UINT64_MAX) & ~taken;
        taken |= masks[i];
    }
}

/* Returns how many sets of joined points there are. */
static size_t split_square(const square_points *points, uint64_t masks[POINTS]) {
    uint64_t east = points->joined[ROWS], north = points->joined[COLUMNS];
    if ((points->on_floor & east & north & ~points->odd_doors) == UINT64_MAX) {
        masks[0] = UINT64_MAX;
        return 1;
    }
    size_t count = 0;
    for (uint64_t left = points->on_floor; left; left &= ~masks[count++]) {
        uint64_t mask = left & -left, last = 0;
        uint64_t alike = left & (mask & points->odd_doors ? points->odd_doors : ~points->odd_doors);
        while (mask != last) {
            last = mask;
            mask = grown(mask, east, north) & alike;
        }
        masks[count] = mask;
    }
    return count;
}

static bool make_cells(cell_finder *self) {
    floor_cells *result = self->result;
    uint32_t squares = result->grid.columns * result->grid.rows;
    uint64_t masks[POINTS];
    for (uint32_t i = 0; i < squares; i++) {
        result->count += (uint32_t)split_square(&self->points[self->slots[i]], masks);
        result->first_cells[i + 1] = result->count;
    }
    if (!(result->cells = calloc(result->count + 1, sizeof *result->cells)))
        return false;
    double point_area = result->grid.side * result->grid.side / POINTS;
    for (uint32_t i = 0; i < squares; i++) {
        size_t count = split_square(&self->points[self->slots[i]], masks);
        cell *own = result->cells + result->first_cells[i];
        for (size_t at = 0; at < count; at++)
            own[at] =
                (cell){0, i, THRONG_NONE, (float)(__builtin_popcountll(masks[at]) * point_area)};
        share_out_points(masks, count);
        for (size_t at = 0; at < count; at++)
            own[at].mask = masks[at];
    }
    return true;
}

/* Null if the square has no floor. */
static cell *cell_along(const floor_cells *self, int axis, uint32_t line, uint32_t point) {
    uint32_t found =
        axis == ROWS ? cell_of_point(self, point, line) : cell_of_point(self, line, point);
    return found == THRONG_NONE ? NULL : &self->cells[found];
}

/* A point at the end of a span stands for the floor up to that end, be it more or less than half a
 * pitch. That makes the area of a narrow passage right wherever its walls lie. */
static void finish_span(floor_cells *self, int axis, const span *each) {
    uint32_t first = first_point(each), end = end_point(each);
    if (first == end)
        return;
    double point_area = self->grid.side * self->grid.side / POINTS;
    const double beyond[] = {first - each->from, each->to - (end - 1)};
    cell *ends[] = {cell_along(self, axis, each->line, first),
                    cell_along(self, axis, each->line, end - 1)};
    for (size_t i = 0; i < COUNT_OF(ends); i++)
        if (ends[i])
            ends[i]->square_metres += (float)((beyond[i] - 0.5) * point_area);
    for (uint32_t at = first; axis == ROWS && each->door != THRONG_NONE && at < end; at++)
        cell_along(self, axis, each->line, at)->door = each->door;
}

bool make_room_for(index_list *list, size_t more) {
    if (list->items && list->count + more <= list->room)
        return true;
    size_t room = 2 * list->room + more + 1;
    uint32_t *items = realloc(list->items, room * sizeof *items);
    if (items)
        *list = (index_list){items, list->count, room};
    return items;
}

/* Adds the cells of a square that have any of these points, but for those listed since `start`. */
static void list_cells(const cell_finder *self, uint32_t square, uint64_t points, index_list *list,
                       size_t start) {
    const floor_cells *all = self->result;
    points &= self->points[self->slots[square]].on_floor;
    for (uint32_t i = all->first_cells[square]; i < all->first_cells[square + 1]; i++) {
        size_t at = start;
        while (at < list->count && list->items[at] != i)
            at++;
        if (at == list->count && all->cells[i].mask & points)
            list->items[list->count++] = i;
    }
}

static void list_adjacent(const cell_finder *self, const cell *own, index_list *list) {
    const square_grid *grid = &self->result->grid;
    size_t start = list->count;
    uint32_t square = own->square, row = square / grid->columns, column = square % grid->columns;
    const square_points *here = &self->points[self->slots[square]];
    uint64_t mask = own->mask & here->on_floor;
    uint64_t east = here->joined[ROWS], north = here->joined[COLUMNS];
    list_cells(self, square, grown(mask, east, north) & ~mask, list, start);
    if (column + 1 < grid->columns)
        list_cells(self, square + 1, (mask & east & east_points) >> 7, list, start);
    if (row + 1 < grid->rows)
        list_cells(self, square + grid->columns, (mask & north & north_points) >> 56, list, start);
    if (column > 0)
        list_cells(self, square - 1,
                   (mask & west_points) << 7 & self->points[self->slots[square - 1]].joined[ROWS],
                   list, start);
    if (row > 0)
        list_cells(self, square - grid->columns,
                   mask << 56 & self->points[self->slots[square - grid->columns]].joined[COLUMNS],
                   list, start);
}

static bool link_cells(const cell_finder *self) {
    floor_cells *all = self->result;
    index_list list = {0};
    bool has_room = (all->adjacent.starts = calloc(all->count + 1, sizeof(uint32_t)));
    for (uint32_t i = 0; has_room && i < all->count; i++)
        if ((has_room = make_room_for(&list, POINTS + 4 * POINTS_A_SIDE))) {
            list_adjacent(self, &all->cells[i], &list);
            all->adjacent.starts[i + 1] = (uint32_t)list.count;
        }
    all->adjacent.items = list.items;
    return has_room;
}

static void finish_cells(const cell_finder *self) {
    floor_cells *all = self->result;
    for (int axis = ROWS; axis <= COLUMNS; axis++)
        for (size_t i = 0; i < self->spans[axis].count; i++)
            finish_span(all, axis, &self->spans[axis].items[i]);
    /* A point in a sharp corner may have been left with no area. */
    float least = (float)(all->grid.side * all->grid.side / POINTS / 4);
    for (cell *each = all->cells; each < all->cells + all->count; each++)
        each->square_metres = fmaxf(each->square_metres, least);
}

bool find_cells(floor_cells *self, const scene *viewed) {
    self->grid = choose_grid(viewed);
    size_t squares = (size_t)self->grid.columns * self->grid.rows;
    lattice points = {self->grid.origin, self->grid.side / POINTS_A_SIDE};
    cell_finder finder = {self,
                          {find_spans(viewed, points, false), find_spans(viewed, points, true)},
                          .slots = calloc(squares, sizeof *finder.slots)};
    self->first_cells = calloc(squares + 1, sizeof *self->first_cells);
    bool is_found = self->first_cells && finder.slots && finder.spans[ROWS].items &&
                    finder.spans[COLUMNS].items && mark_points(&finder) && make_cells(&finder) &&
                    link_cells(&finder);
    if (is_found)
        finish_cells(&finder);
    free(finder.spans[ROWS].items);
    free(finder.spans[COLUMNS].items);
    free(finder.slots);
    free(finder.points);
    return is_found;
}

void free_cells(floor_cells *self) {
    free(self->first_cells);
    free(self->cells);
    free(self->adjacent.starts);
    free(self->adjacent.items);
}
