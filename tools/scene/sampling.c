#include "sampling.h"

#include "throng/venue.h"
#include "walkers.h"

#include <math.h>
#include <stdlib.h>

enum { BATCH_AGENTS = 256, DOT_BYTES = 9 };

agent_sample sample_of(uint64_t population, uint64_t most, uint32_t salt) {
    return (agent_sample){population > most ? (double)most / (double)population : 1, salt};
}

static uint32_t scramble(uint32_t number) {
    return (uint32_t)(hash_number(number, 0) >> 32);
}

/* Takes rows from `*row` on until the batch is full, and returns how many agents it has. */
static size_t pick_batch(const scene *viewed, const throng_views *views, agent_sample picked,
                         size_t *row, throng_agent agents[BATCH_AGENTS]) {
    uint64_t threshold = (uint64_t)(picked.share * 0x1p32);
    size_t rows[BATCH_AGENTS], row_count = 0, count = 0, at = *row;
    for (; at < views->rows && row_count < BATCH_AGENTS; at++) {
        const uint32_t *number = item_of(views->numbers, at);
        rows[row_count] = at;
        row_count += scramble(*number ^ picked.salt) < threshold;
    }
    *row = at;
    for (size_t i = 0; i < row_count; i++) {
        agents[count] = throng_agent_at(viewed->world, rows[i]);
        count += agents[count] != 0;
    }
    return count;
}

/* A spot of the agent's own, in a triangle between the centre and one side. Someone on the way
 * there takes it up gradually. */
static void scatter(throng_agent_info *agent, throng_shape area) {
    throng_point centre = {0, 0};
    for (size_t i = 0; i < area.corner_count; i++)
        centre = (throng_point){centre.x + area.xy[2 * i] / (double)area.corner_count,
                                centre.y + area.xy[2 * i + 1] / (double)area.corner_count};
    uint32_t random_bits = scramble(~agent->number);
    double around = (random_bits >> 16) * 0x1p-16 * (double)area.corner_count,
           along = around - floor(around);
    size_t side = (size_t)around, next = side + 1 < area.corner_count ? side + 1 : 0;
    const double *from = area.xy + 2 * side, *to = area.xy + 2 * next;
    throng_point reach = {from[0] + (to[0] - from[0]) * along - centre.x,
                          from[1] + (to[1] - from[1]) * along - centre.y};
    throng_point away = {agent->x - centre.x, agent->y - centre.y};
    double near = reach.x * reach.x + reach.y * reach.y + 1;
    double share =
        sqrt((random_bits & 0xFFFF) * 0x1p-16 * near / (near + away.x * away.x + away.y * away.y));
    agent->x += reach.x * share;
    agent->y += reach.y * share;
}

static bool polygons_hold(const throng_polygons *shape, throng_point at) {
    int cover = 0;
    const throng_point *a = shape->points;
    for (size_t i = 0; i < shape->ring_count; i++, a++) {
        bool is_inside = false;
        for (const throng_point *last = a + shape->rings[i].point_count - 1; a < last; a++)
            is_inside ^= (a[0].y > at.y) != (a[1].y > at.y) &&
                         at.x < a[0].x + (at.y - a[0].y) * (a[1].x - a[0].x) / (a[1].y - a[0].y);
        cover += shape->rings[i].is_hole ? -is_inside : is_inside;
    }
    return cover > 0;
}

/* The same for a shape with holes or several polygons, whose centre may be outside it. Each agent
 * tests only so many corners, and failing that has one of them for its spot. */
static void scatter_among_rings(throng_agent_info *agent, throng_shape area) {
    enum { MOST_TESTED_CORNERS = 4096 };
    throng_polygons shape = polygons_of(area);
    box bounds = box_with(EMPTY_BOX, shape.points, shape.point_count);
    uint32_t random_bits = scramble(~agent->number);
    throng_point spot = shape.points[random_bits % shape.point_count];
    for (size_t tested = 0; tested < MOST_TESTED_CORNERS; tested += shape.point_count) {
        random_bits = scramble(random_bits + 1);
        throng_point at = {
            bounds.west + (bounds.east - bounds.west) * (random_bits >> 16) * 0x1p-16,
            bounds.south + (bounds.north - bounds.south) * (random_bits & 0xFFFF) * 0x1p-16};
        if (polygons_hold(&shape, at)) {
            spot = at;
            break;
        }
    }
    free((void *)shape.rings);
    agent->x = spot.x;
    agent->y = spot.y;
}

static bool is_nowhere(const scene *viewed, throng_agent agent) {
    double xy[2];
    return throng_get_positions(viewed->world, &agent, 1, xy, NULL) != THRONG_OK || isnan(xy[0]);
}

/* Agents who travel by the clock would all be drawn on one point, so they are spread over their
 * area. */
static void place_by_clock(const scene *viewed, throng_agent id, throng_agent_info *agent) {
    uint32_t area = agent->area != THRONG_NONE ? agent->area : agent->held_area;
    throng_shape shape = throng_area_shape(viewed->world, area);
    if (shape.corner_count > 0) {
        if (throng_rings_of(shape, NULL, 0) == 1)
            scatter(agent, shape);
        else if (agent->area == THRONG_NONE || agent->stage != THRONG_TRAVELLING)
            scatter_among_rings(agent, shape);
        agent->level = throng_area_level(viewed->world, area);
    } else if (agent->x == 0 && agent->y == 0 && is_nowhere(viewed, id))
        agent->level = THRONG_NONE;
}

static void put_on_map(const scene *viewed, const throng_agent *ids, throng_agent_info *infos,
                       size_t count) {
    bool by_clock = !has_positions(viewed);
    for (throng_agent_info *agent = infos; agent < infos + count; agent++) {
        if (by_clock)
            place_by_clock(viewed, ids[agent - infos], agent);
        throng_point at = on_map(&viewed->layout, agent->level, agent->x, agent->y);
        agent->x = agent->level == THRONG_NONE ? NAN : at.x;
        agent->y = at.y;
    }
}

static bool handle_batch(const scene *viewed, const throng_agent *agents, size_t count,
                         batch_handler *handle, void *context) {
    throng_agent_info infos[BATCH_AGENTS];
    expect_ok(throng_get_agents(viewed->world, agents, count, infos, NULL));
    if (viewed->locate)
        viewed->locate(viewed->context, agents, count, infos);
    else
        put_on_map(viewed, agents, infos, count);
    return handle(context, infos, count);
}

void visit_agents(const scene *viewed, agent_sample picked, batch_handler *handle, void *context) {
    throng_views views = views_of(viewed->world);
    throng_agent agents[BATCH_AGENTS];
    for (size_t row = 0; row < views.rows;) {
        size_t count = pick_batch(viewed, &views, picked, &row, agents);
        if (!handle_batch(viewed, agents, count, handle, context))
            return;
    }
}

static throng_point rider_on_map(const scene *viewed, const throng_walker *rider) {
    return on_map(&viewed->layout, rider->at.level, rider->at.x, rider->at.y);
}

static bool is_in_window(throng_point at, box window) {
    return at.y >= window.south && at.y < window.north && at.x >= window.west && at.x < window.east;
}

static void visit_riders(const scene *viewed, box window, batch_handler *handle, void *context) {
    throng_walker *riders;
    size_t count = riders_of(viewed, &riders);
    for (size_t i = 0; i < count; i++)
        if (is_in_window(rider_on_map(viewed, &riders[i]), window) &&
            !handle_batch(viewed, &riders[i].agent, 1, handle, context))
            break;
    free(riders);
}

static void visit_walkers(const scene *viewed, box window, batch_handler *handle, void *context) {
    throng_walker_view view = walkers_of(viewed);
    throng_agent agents[BATCH_AGENTS];
    for (size_t i = 0; i < view.rows.count;) {
        size_t count = 0;
        for (; i < view.rows.count && count < BATCH_AGENTS; i++) {
            if (is_in_window(walker_on_map(viewed, &view, i), window))
                agents[count++] =
                    throng_agent_at(viewed->world, *(const uint32_t *)item_of(view.rows, i));
        }
        if (!handle_batch(viewed, agents, count, handle, context))
            return;
    }
    visit_riders(viewed, window, handle, context);
}

/* A window divided into cells. */
typedef struct cell_grid {
    double west, south, columns_a_metre, rows_a_metre, columns, rows;
} cell_grid;

static cell_grid cell_grid_of(box window, uint32_t columns, uint32_t rows) {
    return (cell_grid){window.west,
                       window.south,
                       columns / (window.east - window.west),
                       rows / (window.north - window.south),
                       columns,
                       rows};
}

/* False if the point is outside the window, or nowhere. */
static bool find_cell(const cell_grid *cells, throng_point at, uint32_t cell[2]) {
    double column = (at.x - cells->west) * cells->columns_a_metre;
    double row = (at.y - cells->south) * cells->rows_a_metre;
    if (!(column >= 0 && column < cells->columns && row >= 0 && row < cells->rows))
        return false;
    cell[0] = (uint32_t)column;
    cell[1] = (uint32_t)row;
    return true;
}

bool open_density(density *map, box window, uint32_t columns, uint32_t rows) {
    *map = (density){window, columns, rows, calloc((size_t)columns * rows, sizeof(float))};
    return map->cells;
}

typedef struct density_counter {
    float *counts;
    cell_grid cells;
    float weight;
    size_t seen;
} density_counter;

static inline void count_point(density_counter *self, throng_point at) {
    uint32_t cell[2];
    if (find_cell(&self->cells, at, cell)) {
        self->counts[(size_t)cell[1] * (size_t)self->cells.columns + cell[0]] += self->weight;
        self->seen++;
    }
}

static bool count_batch(void *context, const throng_agent_info *infos, size_t count) {
    for (size_t i = 0; i < count; i++)
        count_point(context, (throng_point){infos[i].x, infos[i].y});
    return true;
}

static size_t count_walkers(density_counter self, const scene *viewed) {
    throng_walker_view view = walkers_of(viewed);
    for (size_t i = 0; i < view.rows.count; i++)
        count_point(&self, walker_on_map(viewed, &view, i));
    throng_walker *riders;
    for (size_t i = riders_of(viewed, &riders); i-- > 0;)
        count_point(&self, rider_on_map(viewed, &riders[i]));
    free(riders);
    return self.seen;
}

double add_to_density(density *map, const scene *viewed, agent_sample picked, double weight) {
    density_counter self = {map->cells, cell_grid_of(map->window, map->columns, map->rows),
                            (float)weight, 0};
    if (throng_is_walking(viewed->world))
        return (double)count_walkers(self, viewed);
    self.weight = (float)(weight / picked.share);
    visit_agents(viewed, picked, count_batch, &self);
    return (double)self.seen / picked.share;
}

json_t *density_json(const density *map) {
    return json_pack("{s:o, s:i, s:i, s:o}", "window", box_json(map->window), "columns",
                     (int)map->columns, "rows", (int)map->rows, "cells",
                     base64_json(map->cells, (size_t)map->columns * map->rows * sizeof(float)));
}

typedef struct plotter {
    const families *families;
    cell_grid cells;
    uint8_t *at, *end;
} plotter;

static void put_little_endian(plotter *self, uint32_t value, int bytes) {
    for (int i = 0; i < bytes; i++)
        *self->at++ = (uint8_t)(value >> 8 * i);
}

static bool plot_batch(void *context, const throng_agent_info *infos, size_t count) {
    plotter *self = context;
    for (const throng_agent_info *agent = infos; agent < infos + count; agent++) {
        uint32_t cell[2];
        if (self->at == self->end ||
            !find_cell(&self->cells, (throng_point){agent->x, agent->y}, cell))
            continue;
        put_little_endian(self, agent->number, 4);
        put_little_endian(self, cell[0], 2);
        put_little_endian(self, cell[1], 2);
        *self->at++ = family_of(self->families, agent->activity, agent->step.action);
    }
    return self->at < self->end;
}

json_t *dots_json(const scene *viewed, agent_sample picked, box window, size_t most) {
    uint8_t *bytes = malloc(most * DOT_BYTES + 1);
    if (!bytes)
        return NULL;
    plotter self = {&viewed->families, cell_grid_of(window, 1 << 16, 1 << 16), bytes,
                    bytes + most * DOT_BYTES};
    if (picked.share == 1 && throng_is_walking(viewed->world))
        visit_walkers(viewed, window, plot_batch, &self);
    else
        visit_agents(viewed, picked, plot_batch, &self);
    json_t *packed = base64_json(bytes, (size_t)(self.at - bytes));
    free(bytes);
    return json_pack("{s:o, s:o}", "window", box_json(window), "packed", packed);
}
