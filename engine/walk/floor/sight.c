/* The cost of a straight walk. It is halved until each part is either in cells with nothing in
 * them or short, so a long line over open ground costs little more to test than a short one. */
#include "walk/floor/terrain.h"

#define TOUCHING 0.01F

typedef struct sight {
    const terrain *terrain;
    vec from, to, way;
    float length;
    unsigned passable; /* The kinds of wall that do not stop it. */
    unsigned met;      /* Those of them that it has met. */
    bool minds_ground;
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
    const ground *ground = terrain_ground_or_door_at(s->terrain, vec_along(s->from, s->way, share));
    if (!ground)
        return 1;
    bool is_against = ground->state.way.x * s->way.x + ground->state.way.y * s->way.y < 0;
    return is_against && !ground->state.closed ? INFINITY : ground_rate(ground);
}

static bool meets_line(const sight *s, const edge *border) {
    float a = vec_cross(s->way, vec_from(s->from, border->a));
    float b = vec_cross(s->way, vec_from(s->from, border->b));
    return MIN(a, b) <= TOUCHING * s->length && MAX(a, b) >= -TOUCHING * s->length;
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
            end = share > begin && share < end && meets_line(s, border) ? share : end;
        }
    }
    return end;
}

static float cost_of_short_part(sight *s, cell_range rows, cell_range columns, float begin,
                                float end) {
    for (uint32_t row = rows.first; row <= rows.last; row++) {
        edge_run walls = edge_grid_run(&s->terrain->index.walls, row, columns);
        FOR_EDGES(wall, walls) {
            if (!is_near_line(s, wall) || !is_in_the_way(s, wall))
                continue;
            if (!(wall->tag & s->passable))
                return INFINITY;
            s->met |= wall->tag;
        }
    }
    if (!s->minds_ground)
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
static float cost_of_part(sight *s, float begin, float end) {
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

static sight sight_between(const terrain *terrain, vec from, vec to, unsigned passable) {
    return (sight){.terrain = terrain,
                   .from = from,
                   .to = to,
                   .way = vec_from(from, to),
                   .length = vec_distance(from, to),
                   .passable = passable,
                   .minds_ground = terrain->index.has_ground};
}

static float cost_of_whole(sight *s) {
    return s->length > 0 ? s->length * cost_of_part(s, 0, 1) : 0;
}

float terrain_cost(const terrain *terrain, vec from, vec to) {
    sight s = sight_between(terrain, from, to, 0);
    return cost_of_whole(&s);
}

route_cost terrain_route_cost(const terrain *terrain, vec from, vec to) {
    sight s = sight_between(terrain, from, to, DOOR_WALL | WAITING_DOOR_WALL);
    float metres = cost_of_whole(&s);
    return metres == INFINITY ? NO_ROUTE : cost_of_metres(metres) + (s.met & DOOR_WALL ? SHUT : 0);
}

bool terrain_sees(const terrain *terrain, vec from, vec to) {
    sight s = sight_between(terrain, from, to, MOVABLE_WALLS);
    s.minds_ground = false;
    return cost_of_whole(&s) < INFINITY;
}

bool terrain_is_open(const terrain *terrain, vec from, vec to) {
    return terrain_route_cost(terrain, from, to) < SHUT;
}

float terrain_next_border(const terrain *terrain, const edge *line, float begin) {
    const edge_grid *grid = &terrain->index.borders;
    sight s = sight_between(terrain, line->a, line->b, 0);
    cell_range columns = {edge_grid_column(grid, MIN(line->a.x, line->b.x)),
                          edge_grid_column(grid, MAX(line->a.x, line->b.x))};
    return next_border(&s, edge_grid_rows_near(grid, line, 0), columns, begin, 1);
}
