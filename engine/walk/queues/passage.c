#include "walk/queues/passage.h"

#define PROBE 0.02F /* The step with which the floor is felt. */
#define NARROWEST_PASSAGE 0.4F
#define LEAST_DEPTH 0.9F /* A gate has room for one who is served. */
#define OPENING 0.3F     /* A passage has ended where it is this much wider. */
#define RUN_OUT 0.8F     /* The floor that it needs beyond each end. */
#define SIDE_GAP 0.5F    /* A gate's shape may miss or overlap a wall by this much. */

vec away_from_wall(const terrain *terrain, vec point, float reach) {
    const edge_grid *grid = &terrain->index.walls;
    cell_range columns = {edge_grid_column(grid, point.x - reach),
                          edge_grid_column(grid, point.x + reach)};
    vec away = {0, 0};
    uint32_t last_row = edge_grid_row(grid, point.y + reach);
    for (uint32_t row = edge_grid_row(grid, point.y - reach); row <= last_row; row++) {
        edge_run walls = edge_grid_run(grid, row, columns);
        FOR_EDGES(wall, walls) {
            vec nearest = nearest_between(wall->a, wall->b, point);
            if (vec_distance(nearest, point) < reach &&
                terrain_has_room(terrain,
                                 vec_along(nearest, vec_towards(nearest, point), 2 * PROBE), 0) &&
                !terrain_has_room(terrain, vec_along(nearest, vec_towards(point, nearest), 0.005F),
                                  0)) {
                reach = vec_distance(nearest, point);
                away = vec_towards(nearest, point);
            }
        }
    }
    return away;
}

/* The distance to the first wall in a direction, or about `most`. */
static float free_run(const terrain *terrain, vec from, vec way, float most) {
    float run = 0;
    while (run < most && terrain_has_room(terrain, vec_along(from, way, run), 0))
        run += PROBE;
    return run - PROBE / 2;
}

static bool has_opened_out(const terrain *terrain, const passage *found, vec point) {
    vec left = vec_left(found->axis);
    float width = 2 * found->half_width + OPENING;
    return free_run(terrain, point, left, width) +
               free_run(terrain, point, vec_scale(left, -1), width) >
           width;
}

/* Returns false if this side is a dead end, or a long corridor with no ground to give it a way. */
static bool find_mouth(const terrain *terrain, passage *found, int side) {
    vec outward = outward_of(found, side);
    float *mouth = &found->mouths[side];
    *mouth = found->half_depth;
    while (*mouth < FURTHEST_MOUTH &&
           !has_opened_out(terrain, found, vec_along(found->centre, outward, *mouth + PROBE)))
        *mouth += 4 * PROBE;
    return (*mouth < FURTHEST_MOUTH || terrain_ground_at(terrain, found->centre)) &&
           free_run(terrain, found->centre, outward, *mouth + RUN_OUT) > *mouth + RUN_OUT - PROBE;
}

/* The box of a region, with x as `out` and y as `right` on side 1. */
static box extent_in(const passage *passage, const region *region) {
    box extent = EMPTY_BOX;
    FOR_EACH(line, region->outline) {
        offset corner = offset_in(passage, 1, line->a);
        extent = box_with(extent, (vec){corner.out, corner.right});
    }
    return extent;
}

passage find_passage(const terrain *terrain, const region *region, vec middle) {
    vec across = away_from_wall(terrain, middle, WIDEST_PASSAGE / 2 + PROBE);
    if (across.x == 0 && across.y == 0)
        return (passage){0};
    float far = free_run(terrain, middle, across, WIDEST_PASSAGE);
    float near = free_run(terrain, middle, vec_scale(across, -1), WIDEST_PASSAGE);
    passage found = {.centre = vec_along(middle, across, (far - near) / 2),
                     .axis = vec_left(across),
                     .half_width = (far + near) / 2};
    box extent = extent_in(&found, region);
    found.centre = vec_along(found.centre, found.axis, (extent.low.x + extent.high.x) / 2);
    found.half_depth = MAX(box_size(extent).x, LEAST_DEPTH) / 2;
    bool is_spanned = fabsf(extent.high.y - found.half_width) < SIDE_GAP &&
                      fabsf(extent.low.y + found.half_width) < SIDE_GAP;
    return is_spanned && far + near > NARROWEST_PASSAGE && far + near < WIDEST_PASSAGE + PROBE &&
                   found.half_depth < FURTHEST_MOUTH && find_mouth(terrain, &found, 0) &&
                   find_mouth(terrain, &found, 1)
               ? found
               : (passage){0};
}
