#include "survey.h"

#include "base64.h"
#include "throng/inspect.h"

#include <stdlib.h>

enum { BATCH_AGENTS = 256, DOT_BYTES = 9 };

sample sample_of(uint64_t population, uint64_t most, uint32_t salt) {
    return (sample){population > most ? (double)most / (double)population : 1, salt};
}

static uint32_t scramble(uint32_t number) {
    uint64_t mixed = (number + UINT64_C(1)) * UINT64_C(0x9E3779B97F4A7C15);
    return (uint32_t)((mixed ^ mixed >> 32) * UINT64_C(0xD6E8FEB86659FD93) >> 32);
}

/* Takes rows from `*row` on until the batch is full, and returns how many agents it has. */
static size_t pick_batch(const scene *viewed, const throng_views *views, sample picked, size_t *row,
                         throng_agent agents[BATCH_AGENTS]) {
    uint64_t threshold = (uint64_t)(picked.share * 0x1p32);
    size_t rows[BATCH_AGENTS], row_count = 0, count = 0, at = *row;
    for (; at < views->rows && row_count < BATCH_AGENTS; at++) {
        const void *number = (const char *)views->numbers.data + at * views->numbers.stride;
        rows[row_count] = at;
        row_count += scramble(*(const uint32_t *)number ^ picked.salt) < threshold;
    }
    *row = at;
    for (size_t i = 0; i < row_count; i++) {
        agents[count] = throng_agent_at(viewed->world, rows[i]);
        count += agents[count] != 0;
    }
    return count;
}

void survey(const scene *viewed, sample picked, batch_handler *handle, void *context) {
    throng_views views = {0};
    (void)throng_get_views(viewed->world, &views, NULL);
    throng_agent agents[BATCH_AGENTS];
    throng_agent_info infos[BATCH_AGENTS];
    for (size_t row = 0; row < views.rows;) {
        size_t count = pick_batch(viewed, &views, picked, &row, agents);
        (void)throng_get_agents(viewed->world, agents, count, infos, NULL);
        if (viewed->locate)
            viewed->locate(viewed->context, agents, count, infos);
        if (!handle(context, infos, count))
            return;
    }
}

/* A window divided into cells. */
typedef struct lattice {
    double west, south, columns_a_metre, rows_a_metre, columns, rows;
} lattice;

static lattice lattice_of(box window, uint32_t columns, uint32_t rows) {
    return (lattice){window.west,
                     window.south,
                     columns / (window.east - window.west),
                     rows / (window.north - window.south),
                     columns,
                     rows};
}

/* False if the agent is outside the window, or nowhere. */
static bool find_cell(const lattice *cells, const throng_agent_info *agent, uint32_t cell[2]) {
    double column = (agent->x - cells->west) * cells->columns_a_metre;
    double row = (agent->y - cells->south) * cells->rows_a_metre;
    if (!(column >= 0 && column < cells->columns && row >= 0 && row < cells->rows) ||
        (agent->x == 0 && agent->y == 0))
        return false;
    cell[0] = (uint32_t)column;
    cell[1] = (uint32_t)row;
    return true;
}

bool open_density(density *map, box window, uint32_t columns, uint32_t rows) {
    *map = (density){window, columns, rows, calloc((size_t)columns * rows, sizeof(float))};
    return map->cells;
}

typedef struct tally {
    density *map;
    float weight;
    size_t seen;
} tally;

static bool tally_batch(void *context, const throng_agent_info *infos, size_t count) {
    tally *self = context;
    const density *map = self->map;
    lattice cells = lattice_of(map->window, map->columns, map->rows);
    for (size_t i = 0; i < count; i++) {
        uint32_t cell[2];
        if (find_cell(&cells, &infos[i], cell)) {
            map->cells[(size_t)cell[1] * map->columns + cell[0]] += self->weight;
            self->seen++;
        }
    }
    return true;
}

double add_to_density(density *map, const scene *viewed, sample picked, double weight) {
    tally self = {map, (float)(weight / picked.share), 0};
    survey(viewed, picked, tally_batch, &self);
    return (double)self.seen / picked.share;
}

json_t *density_json(const density *map) {
    return json_pack("{s:o, s:i, s:i, s:o}", "window", box_json(map->window), "columns",
                     (int)map->columns, "rows", (int)map->rows, "cells",
                     base64_json(map->cells, (size_t)map->columns * map->rows * sizeof(float)));
}

typedef struct plotter {
    const families *families;
    lattice cells;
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
        if (self->at == self->end || !find_cell(&self->cells, agent, cell))
            continue;
        put_little_endian(self, agent->number, 4);
        put_little_endian(self, cell[0], 2);
        put_little_endian(self, cell[1], 2);
        *self->at++ = family_of(self->families, agent->activity, agent->step.action);
    }
    return self->at < self->end;
}

json_t *dots_json(const scene *viewed, sample picked, box window, size_t most) {
    uint8_t *bytes = malloc(most * DOT_BYTES + 1);
    if (!bytes)
        return NULL;
    plotter self = {&viewed->families, lattice_of(window, 1 << 16, 1 << 16), bytes,
                    bytes + most * DOT_BYTES};
    survey(viewed, picked, plot_batch, &self);
    json_t *packed = base64_json(bytes, (size_t)(self.at - bytes));
    free(bytes);
    return json_pack("{s:o, s:o}", "window", box_json(window), "packed", packed);
}
