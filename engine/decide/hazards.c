#include "decide/hazards.h"

#include <string.h>

/* Squares and sums of values this large stay finite in a float. */
static const double largest_value = 1e15;

enum { HAZARDS_A_BUCKET = 4 };

static bool is_usable(double value) {
    return value >= -largest_value && value <= largest_value;
}

static size_t item_count(const throng_field_def *def) {
    return def->grid.cells ? (size_t)def->grid.columns * def->grid.rows : def->hazard_count;
}

static throng_hazard item_at(const throng_field_def *def, size_t index) {
    const throng_grid *grid = &def->grid;
    if (!grid->cells)
        return def->hazards[index];
    size_t row = index / grid->columns, column = index % grid->columns;
    return (throng_hazard){cell_middle((float)grid->x, (float)column, (float)grid->cell_size),
                           cell_middle((float)grid->y, (float)row, (float)grid->cell_size),
                           grid->cells[index], 0};
}

throng_status check_field(const throng_field_def *def, source_location where, throng_error *error) {
    const throng_grid *grid = &def->grid;
    REQUIRE(error, def->hazards || def->hazard_count == 0);
    if (grid->cells && def->hazard_count > 0)
        return REFUSE_AT(error, where, "a field holds hazards or a grid, not both");
    if (grid->cells && !(grid->cell_size >= 1e-6 && is_usable(grid->cell_size) &&
                         is_usable(grid->x) && is_usable(grid->y)))
        return REFUSE_AT(error, where, "a grid needs a corner, and cells of a positive size");
    if (item_count(def) > THRONG_MAX_HAZARDS)
        return REFUSE_AT(error, where, "a field may have at most %d hazards or cells",
                         THRONG_MAX_HAZARDS);
    for (size_t i = 0; i < item_count(def); i++) {
        throng_hazard each = item_at(def, i);
        if (!is_usable(each.x) || !is_usable(each.y) || !is_usable(each.strength) ||
            !is_usable(each.reach) || each.reach < 0)
            return REFUSE_AT(error, where,
                             "%s %zu has a negative reach, or a value that is not from -%g to %g",
                             grid->cells ? "cell" : "hazard", i + 1, largest_value, largest_value);
    }
    return THRONG_OK;
}

/* Buckets hold a few hazards each, and are no smaller than the reach that every look must cover. */
static hazard_map lay_out(const throng_field_def *def) {
    hazard_map map = {.west = FLT_MAX, .south = FLT_MAX};
    float east = -FLT_MAX, north = -FLT_MAX;
    for (size_t i = 0; i < item_count(def); i++) {
        throng_hazard each = item_at(def, i);
        if (each.strength == 0)
            continue;
        map.count++;
        map.west = MIN(map.west, each.x);
        map.south = MIN(map.south, each.y);
        map.longest_reach = MAX(map.longest_reach, each.reach);
        east = MAX(east, each.x);
        north = MAX(north, each.y);
    }
    if (map.count == 0)
        return (hazard_map){0};
    double width = (double)east - map.west, height = (double)north - map.south;
    double size = MAX(map.longest_reach, 1e-6), most = 1 + (double)map.count / HAZARDS_A_BUCKET;
    while ((width / size + 1) * (height / size + 1) > most)
        size *= 1.25;
    map.buckets_per_metre = (float)(1 / size);
    map.columns = (uint32_t)(width / size) + 1;
    map.rows = (uint32_t)(height / size) + 1;
    if (def->grid.cells) {
        map.grid_x = (float)def->grid.x;
        map.grid_y = (float)def->grid.y;
        map.cell_size = (float)def->grid.cell_size;
    }
    return map;
}

static size_t bucket_of(const hazard_map *map, throng_hazard hazard) {
    return (size_t)bucket_at(map, hazard.y, map->south, map->rows) * map->columns +
           bucket_at(map, hazard.x, map->west, map->columns);
}

static void sort_into_buckets(const hazard_map *map, const throng_field_def *def) {
    size_t buckets = (size_t)map->columns * map->rows;
    memset(map->starts, 0, (buckets + 1) * sizeof *map->starts);
    for (size_t i = 0; i < item_count(def); i++) {
        throng_hazard each = item_at(def, i);
        if (each.strength != 0)
            map->starts[bucket_of(map, each)]++;
    }
    for (size_t bucket = 0; bucket < buckets; bucket++)
        map->starts[bucket + 1] += map->starts[bucket];
    for (size_t i = item_count(def); i-- > 0;) {
        throng_hazard each = item_at(def, i);
        if (each.strength == 0)
            continue;
        uint32_t at = --map->starts[bucket_of(map, each)];
        map->x[at] = each.x;
        map->y[at] = each.y;
        map->strength[at] = each.strength;
        map->reach[at] = each.reach;
    }
}

bool field_fill(hazard_field *field, memory *memory, const throng_field_def *def) {
    hazard_map map = lay_out(def);
    size_t value_count = (size_t)4 * map.count + WIDEST_LANES;
    size_t start_count = (size_t)map.columns * map.rows + 1;
    if (!VECTOR_RESERVE(memory, &field->starts, start_count))
        return false;
    field->map.starts = field->starts.items; /* The old map stays if the next line fails. */
    if (!VECTOR_RESERVE(memory, &field->values, value_count))
        return false;
    map.starts = field->starts.items;
    map.x = field->values.items;
    map.y = map.x + map.count;
    map.strength = map.y + map.count;
    map.reach = map.strength + map.count;
    memset(map.reach + map.count, 0, WIDEST_LANES * sizeof(float));
    sort_into_buckets(&map, def);
    field->map = map;
    field->values.count = value_count;
    field->starts.count = start_count;
    return true;
}

bool keep_field_content(throng_field_def *content, arena *arena) {
    throng_grid *grid = &content->grid;
    content->name = NULL;
    if (grid->cells)
        return (grid->cells = arena_copy(arena, grid->cells, (size_t)grid->columns * grid->rows,
                                         sizeof *grid->cells));
    return (content->hazards = arena_copy(arena, content->hazards, content->hazard_count,
                                          sizeof *content->hazards));
}

void field_release(hazard_field *field, memory *memory) {
    RELEASE_ALL(memory, field->values.items, field->starts.items);
}
