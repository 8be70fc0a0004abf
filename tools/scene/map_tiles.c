#include "map_tiles.h"

#include "packer.h"

enum { POINTS = POINTS_A_SIDE * POINTS_A_SIDE, MOST_TILES = 28000 };

typedef struct tiler {
    floor_tiles *result;
    const floor_cells *floor;
    uint32_t squares_a_side; /* Of a block. */
    uint32_t *stack;
} tiler;

static uint32_t block_of(const tiler *self, uint32_t index) {
    uint32_t square = self->floor->cells[index].square, columns = self->floor->grid.columns;
    return square / columns / self->squares_a_side * self->result->blocks.columns +
           square % columns / self->squares_a_side;
}

/* Gives the tile to the cell, and to all that can be reached from it within the block. */
static void spread_tile(const tiler *self, uint32_t from, uint32_t block, uint32_t number) {
    const index_lists *adjacent = &self->floor->adjacent;
    uint32_t *of_cell = self->result->of_cell;
    of_cell[from] = number;
    self->stack[0] = from;
    for (uint32_t count = 1; count > 0;) {
        uint32_t index = self->stack[--count];
        for (uint32_t at = adjacent->starts[index]; at < adjacent->starts[index + 1]; at++) {
            uint32_t other = adjacent->items[at];
            if (of_cell[other] == THRONG_NONE && block_of(self, other) == block) {
                of_cell[other] = number;
                self->stack[count++] = other;
            }
        }
    }
}

/* The cell at one of a block's points. Where the point stands for several squares, any will do. */
static uint32_t cell_at_point(const tiler *self, uint32_t block, uint32_t point) {
    const square_grid *grid = &self->floor->grid;
    uint32_t size = self->squares_a_side, columns = self->result->blocks.columns;
    uint32_t west = (block % columns * POINTS_A_SIDE + point % POINTS_A_SIDE) * size;
    uint32_t south = (block / columns * POINTS_A_SIDE + point / POINTS_A_SIDE) * size;
    uint32_t first = (size < POINTS_A_SIDE ? size : POINTS_A_SIDE) / 2, found = THRONG_NONE;
    for (uint32_t y = south + first; y < south + size; y += POINTS_A_SIDE)
        for (uint32_t x = west + first; x < west + size; x += POINTS_A_SIDE)
            if (found == THRONG_NONE && x < grid->columns * POINTS_A_SIDE &&
                y < grid->rows * POINTS_A_SIDE)
                found = cell_of_point(self->floor, x, y);
    return found;
}

/* There must be room for as many more tiles as a block has points. */
static void split_block(const tiler *self, uint32_t block) {
    floor_tiles *result = self->result;
    uint64_t masks[POINTS];
    uint32_t first = result->count, count = 0;
    for (uint32_t point = 0; point < POINTS; point++) {
        uint32_t found = cell_at_point(self, block, point);
        if (found == THRONG_NONE)
            continue;
        if (result->of_cell[found] == THRONG_NONE) {
            spread_tile(self, found, block, first + count);
            masks[count++] = 0;
        }
        masks[result->of_cell[found] - first] |= UINT64_C(1) << point;
    }
    share_out_points(masks, count);
    for (uint32_t i = 0; i < count; i++)
        result->tiles[result->count++] = (tile){masks[i], block, 0};
}

/* A part of a block that is too small to have a point joins the tile that is drawn over it. */
static uint32_t tile_over(const tiler *self, uint32_t index, uint32_t first_tile) {
    uint32_t square = self->floor->cells[index].square, columns = self->floor->grid.columns;
    uint32_t size = self->squares_a_side;
    uint32_t point = square / columns % size * POINTS_A_SIDE / size * POINTS_A_SIDE +
                     square % columns % size * POINTS_A_SIDE / size;
    while (!(self->result->tiles[first_tile].mask >> point & 1))
        first_tile++;
    return first_tile;
}

/* Returns false if there would be too many tiles. `first_tiles` is by block, and starts as 0. */
static bool try_blocks(const tiler *self, uint32_t *first_tiles) {
    floor_tiles *result = self->result;
    const floor_cells *floor = self->floor;
    result->count = 0;
    for (uint32_t i = 0; i < floor->count; i++) {
        result->of_cell[i] = THRONG_NONE;
        first_tiles[block_of(self, i)] = THRONG_NONE;
    }
    uint32_t blocks = result->blocks.columns * result->blocks.rows, with_floor = 0;
    for (uint32_t block = 0; block < blocks; block++)
        with_floor += first_tiles[block] == THRONG_NONE;
    for (uint32_t block = 0; block < blocks; block++) {
        if (first_tiles[block] != THRONG_NONE)
            continue;
        if (result->count + with_floor-- > MOST_TILES)
            return false;
        first_tiles[block] = result->count;
        split_block(self, block);
    }
    for (uint32_t i = 0; i < floor->count; i++) {
        if (result->of_cell[i] == THRONG_NONE)
            result->of_cell[i] = tile_over(self, i, first_tiles[block_of(self, i)]);
        result->tiles[result->of_cell[i]].square_metres += floor->cells[i].square_metres;
    }
    return true;
}

bool find_tiles(floor_tiles *self, const floor_cells *floor) {
    const square_grid *grid = &floor->grid;
    tiler state = {self, floor, 1, calloc(floor->count + 1, sizeof *state.stack)};
    self->tiles = calloc(MOST_TILES + POINTS, sizeof *self->tiles);
    self->of_cell = calloc(floor->count + 1, sizeof *self->of_cell);
    bool has_room = state.stack && self->tiles && self->of_cell, is_found = false;
    for (; has_room && !is_found; state.squares_a_side *= 2) {
        uint32_t size = state.squares_a_side;
        self->blocks =
            (square_grid){grid->origin, grid->side * size, (grid->columns + size - 1) / size,
                          (grid->rows + size - 1) / size};
        uint32_t *first_tiles =
            calloc((size_t)self->blocks.columns * self->blocks.rows, sizeof *first_tiles);
        has_room = first_tiles;
        is_found = has_room && try_blocks(&state, first_tiles);
        free(first_tiles);
    }
    free(state.stack);
    return is_found;
}

void free_tiles(floor_tiles *self) {
    free(self->tiles);
    free(self->of_cell);
}

json_t *tiles_json(const floor_tiles *self) {
    packer bytes = {0};
    uint32_t last = 0;
    for (const tile *each = self->tiles; each < self->tiles + self->count; each++) {
        bool is_whole = each->mask == UINT64_MAX;
        pack(&bytes, (uint64_t)(each->block - last) * 2 + is_whole);
        pack(&bytes, (uint64_t)llround(each->square_metres * 4096.0));
        for (int half = 0; !is_whole && half < 2; half++)
            pack(&bytes, (uint32_t)(each->mask >> 32 * half));
        last = each->block;
    }
    const square_grid *blocks = &self->blocks;
    json_t *result =
        json_pack("{s:f, s:f, s:f, s:i, s:i, s:i, s:o}", "west", blocks->origin.x, "south",
                  blocks->origin.y, "side", blocks->side, "columns", (int)blocks->columns, "rows",
                  (int)blocks->rows, "count", (int)self->count, "packed", packed_json(&bytes));
    free(bytes.bytes);
    return result;
}
