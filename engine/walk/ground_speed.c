/* Ground that changes how fast people walk. It changes the speed that they want, so none of that
 * counts as delay. */
#include "walk/look.h"

#define BORDER_SIGHT 3.0F
/* One who walks along a border may be pushed this far over it before its speed changes. */
#define BESIDE_BORDER 0.3F

/* How far the walker can go before it may be on other ground. */
static float distance_to_border(const view *v, vec way, float limit) {
    const edge_grid *grid = &v->terrain->index.borders;
    box near = box_around(v->at, limit);
    cell_range columns = {edge_grid_column(grid, near.low.x), edge_grid_column(grid, near.high.x)};
    uint32_t last = edge_grid_row(grid, near.high.y);
    for (uint32_t row = edge_grid_row(grid, near.low.y); row <= last; row++) {
        edge_run borders = edge_grid_run(grid, row, columns);
        FOR_EDGES(border, borders) {
            vec to = vec_from(v->at, nearest_between(border->a, border->b, v->at));
            float distance = sqrtf(vec_dot(to, to));
            bool is_closing = vec_dot(way, to) * BESIDE_BORDER >= distance * distance;
            limit = MIN(limit, is_closing ? distance : MAX(distance, BESIDE_BORDER));
        }
    }
    return limit;
}

course suit_ground(const view *v, course wanted) {
    const ground *ground = terrain_ground_at(v->terrain, v->at);
    float *speed = &v->walk->walkers.gait.speed[v->slot];
    if (ground)
        *speed = MIN(*speed * ground->speed_factor, THRONG_MAX_WALKING_SPEED);
    wanted.leeway =
        distance_to_border(v, vec_towards(v->at, wanted.aim), MIN(wanted.leeway, BORDER_SIGHT));
    return wanted;
}
