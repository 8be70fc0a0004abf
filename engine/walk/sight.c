/* The cost of a straight walk. It is halved until each part is either in cells with nothing in
 * them or short, so a long line over open ground costs little more to test than a short one. */
#include "walk/terrain.h"

typedef struct sight {
    const terrain *terrain;
    vec from, to, way;
    float length;
} sight;

/* Most walls fail one test or another at random, so all are made with no branch between. */
static bool is_near_line(const sight *s, const edge *wall) {
    vec a = vec_from(s->from, wall->a), b = vec_from(s->from, wall->b);
    float left_a = vec_cross(s->way, a), left_b = vec_cross(s->way, b);
    float ahead_a = vec_dot(s->way, a), ahead_b = vec_dot(s->way, b);
    float outside = MAX(MAX(MIN(left_a, left_b), -MAX(left_a, left_b)),
                        MAX(MIN(ahead_a, ahead_b) - s->length * s->length, -MAX(ahead_a, ahead_b)));
    return outside <= CLEARANCE * s->length;
}

/* Someone already closer to a wall than routes go may still walk along it or away. */
static bool is_in_the_way(const sight *s, const edge *wall) {
    float a = vec_cross(s->way, vec_from(s->from, wall->a));
    float b = vec_cross(s->way, vec_from(s->from, wall->b));
    if (side_of(wall, s->from.x, s->from.y) < 0)
        return false;
    if (a * b <= 0 && side_of(wall, s->to.x, s->to.y) < 0)
        return true;
    float allowed =
        MIN(CLEARANCE * CLEARANCE, 0.999F * squared_distance_between(wall->a, wall->b, s->from));
    return squared_distance_between(s->from, s->to, wall->a) < allowed ||
           squared_distance_between(s->from, s->to, wall->b) < allowed ||
           squared_distance_between(wall->a, wall->b, s->to) < allowed;
}

static float rate_at(const sight *s, float share) {
    const ground *ground = terrain_ground_at(s->terrain, vec_along(s->from, s->way, share));
    if (!ground)
        return 1;
    bool is_against = ground->state.way.x * s->way.x + ground->state.way.y * s->way.y < 0;
    return is_against ? INFINITY : ground_rate(ground);
}

/* The first share of the way, after `begin` and up to `end`, at which the ground may change. */
static float next_border(const sight *s, cell_range rows, cell_range columns, float begin,
                         float end) {
    for (uint32_t row = rows.first; row <= rows.last; row++) {
        edge_run borders = edge_grid_run(&s->terrain->index.borders, row, columns);
        FOR_EDGES(border, borders) {
            vec along = vec_from(border->a, border->b);
            float slant = vec_cross(s->way, along);
            float share = slant != 0 ? vec_cross(vec_from(s->from, border->a), along) / slant : end;
            end = share > begin ? MIN(end, share) : end;
        }
    }
    return end;
}

static float cost_of_short_part(const sight *s, cell_range rows, cell_range columns, float begin,
                                float end) {
    for (uint32_t row = rows.first; row <= rows.last; row++) {
        edge_run walls = edge_grid_run(&s->terrain->index.walls, row, columns);
        FOR_EDGES(wall, walls)
            if (is_near_line(s, wall) && is_in_the_way(s, wall))
                return INFINITY;
    }
    if (s->terrain->grounds.count == 0)
        return end - begin;
    float cost = 0;
    while (begin < end) {
        float border = next_border(s, rows, columns, begin, end);
        cost += (border - begin) * rate_at(s, (begin + border) / 2);
        begin = border;
    }
    return cost;
}

static bool is_bare(const terrain *terrain, cell_range rows, cell_range columns) {
    size_t pitch = terrain->index.walls.columns + 1;
    const uint32_t *south = terrain->index.busy + rows.first * pitch;
    const uint32_t *north = terrain->index.busy + (rows.last + 1) * pitch;
    return north[columns.last + 1] - north[columns.first] ==
           south[columns.last + 1] - south[columns.first];
}

/* Returns the cost as a multiple of the whole length. */
static float cost_of_part(const sight *s, float begin, float end) {
    const edge_grid *grid = &s->terrain->index.walls;
    vec a = vec_along(s->from, s->way, begin), b = vec_along(s->from, s->way, end);
    cell_range rows = {edge_grid_row(grid, MIN(a.y, b.y)), edge_grid_row(grid, MAX(a.y, b.y))};
    cell_range columns = {edge_grid_column(grid, MIN(a.x, b.x)),
                          edge_grid_column(grid, MAX(a.x, b.x))};
    if (is_bare(s->terrain, rows, columns))
        return end - begin;
    if (rows.last - rows.first + columns.last - columns.first <= 3)
        return cost_of_short_part(s, rows, columns, begin, end);
    float middle = (begin + end) / 2, cost = cost_of_part(s, begin, middle);
    return cost < INFINITY ? cost + cost_of_part(s, middle, end) : cost;
}

float terrain_cost(const terrain *terrain, vec from, vec to) {
    sight s = {terrain, from, to, .way = vec_from(from, to), .length = vec_distance(from, to)};
    return s.length > 0 ? s.length * cost_of_part(&s, 0, 1) : 0;
}
