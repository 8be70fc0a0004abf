/* --series: the crowd and each area through time, as CSV. An area is named in its rows, and not in
 * the header, so that an edit may add one. */
#include "common/areas.h"
#include "common/csv.h"
#include "common/observer.h"
#include "common/stairs.h"
#include "series_measures.h"
#include "throng/goods.h"
#include "throng/measures.h"

#include <stdlib.h>
#include <string.h>

static const char header[] = "seconds,area,spawned,finished,active,stuck,"
                             "open,travelling,queue,in_use,served,abandoned,turned_away,mean_delay";
enum { CROWD_CELLS = 4, AREA_CELLS = 8 };

typedef struct series {
    output_file file;
    uint64_t ticks_apart;
    uint64_t ticks_shown; /* The world's clock at the latest moment that needs no more rows. */
    json_t *goods;        /* The titles of the columns of stock, which no edit changes. */
    bool has_measures;
} series;

#define STOCK_PREFIX "stock."

/* A cell is empty for THRONG_NONE, and for a good that an edit has dropped. */
static void put_stock(series *self, const run *current, uint32_t area, const uint32_t *goods) {
    for (size_t i = 0; i < json_array_size(self->goods); i++)
        if (area == THRONG_NONE || goods[i] == THRONG_NONE)
            put_empty_cells(&self->file, 1);
        else
            put_count_cell(&self->file, stock_of(current->world, area, goods[i]));
}

static void find_goods(const series *self, const run *current, uint32_t *goods) {
    for (size_t i = 0; i < json_array_size(self->goods); i++) {
        const char *name = json_string_value(json_array_get(self->goods, i)) + strlen(STOCK_PREFIX);
        if (throng_find(current->scenario, THRONG_GOOD, name, &goods[i], NULL) != THRONG_OK)
            goods[i] = THRONG_NONE;
    }
}

static void end_row(series *self) {
    put_empty_cells(&self->file, self->has_measures ? MEASURE_CELLS : 0);
    put_text(&self->file, "\n");
}

static void put_crowd(output_file *file, const run *current) {
    throng_stats stats;
    throng_get_stats(current->world, &stats);
    put_text_cell(file, NULL);
    put_count_cell(file, stats.spawned);
    put_count_cell(file, stats.finished);
    put_count_cell(file, stats.active);
    put_count_cell(file, stats.stuck);
    put_empty_cells(file, AREA_CELLS);
}

static void put_area(output_file *file, const run *current, uint32_t area) {
    throng_area_stats stats = area_stats_of(current->world, area);
    put_text_cell(file, label_of_area(current->world, area).text);
    put_empty_cells(file, CROWD_CELLS);
    put_count_cell(file, stats.open);
    put_count_cell(file, stats.travelling);
    put_count_cell(file, stats.queue);
    put_count_cell(file, stats.in_use);
    put_count_cell(file, stats.served);
    put_count_cell(file, stats.abandoned);
    put_count_cell(file, stats.turned_away);
    put_seconds_cell(file, stats.mean_delay);
}

/* Stairs and the like that have a name get rows as areas do, less what they cannot have. */
static exit_status put_stairs(series *self, const run *current) {
    output_file *file = &self->file;
    stairs_list all = stairs_in(current->world);
    if (!all.stats)
        return fail_for_memory();
    for (uint32_t i = 0; i < all.count; i++) {
        const char *name = throng_stairs_of(current->scenario, i)->name;
        if (!name)
            continue;
        put_seconds(file, seconds_at(current, current->ticks - 1));
        put_text_cell(file, name);
        put_empty_cells(file, CROWD_CELLS);
        put_count_cell(file, all.stats[i].open);
        put_empty_cells(file, 1);
        put_count_cell(file, all.stats[i].waiting);
        put_count_cell(file, all.stats[i].aboard);
        put_count_cell(file, all.stats[i].riders);
        put_empty_cells(file, 2);
        put_seconds_cell(file, all.stats[i].mean_wait);
        put_stock(self, current, THRONG_NONE, NULL);
        end_row(self);
    }
    free(all.stats);
    return EXIT_DONE;
}

static exit_status put_moment(series *self, const run *current) {
    output_file *file = &self->file;
    uint32_t goods[THRONG_MAX_GOODS] = {0};
    find_goods(self, current, goods);
    area_list areas = areas_of(current->world);
    if (!areas.ids)
        return fail_for_memory();
    for (size_t row = 0; row <= areas.count; row++) {
        put_seconds(file, seconds_at(current, current->ticks - 1));
        if (row == 0)
            put_crowd(file, current);
        else
            put_area(file, current, areas.ids[row - 1]);
        put_stock(self, current, row == 0 ? THRONG_NONE : areas.ids[row - 1], goods);
        end_row(self);
    }
    free(areas.ids);
    exit_status status = put_stairs(self, current);
    const measure_rows rows = {file, seconds_at(current, current->ticks - 1),
                               CROWD_CELLS + AREA_CELLS, (int)json_array_size(self->goods)};
    return status != EXIT_DONE || !self->has_measures || put_measure_rows(&rows, current)
               ? status
               : fail_for_memory();
}

static uint64_t next_sampled_tick(const void *state, const run *current) {
    uint64_t apart = ((const series *)state)->ticks_apart;
    return (current->ticks + apart - 1) / apart * apart;
}

static exit_status sample_tick(void *state, run *current, const throng_events *events) {
    series *self = state;
    if (events->tick % self->ticks_apart != 0)
        return EXIT_DONE;
    self->ticks_shown = current->ticks;
    return put_moment(self, current);
}

static exit_status sample_last_tick(void *state, run *current) {
    series *self = state;
    return self->ticks_shown < current->ticks ? put_moment(self, current) : EXIT_DONE;
}

static exit_status begin_series(void *state, run *current, const char *path) {
    series *self = state;
    self->ticks_apart = ticks_between(current, current->settings->series_seconds);
    self->ticks_shown = current->ticks;
    exit_status status = start_csv(&self->file, path, header);
    self->goods = json_array();
    for (uint32_t good = 0; good < throng_count(current->scenario, THRONG_GOOD); good++) {
        json_t *title =
            json_sprintf(STOCK_PREFIX "%s", throng_name(current->scenario, THRONG_GOOD, good));
        if (json_array_append_new(self->goods, title) != 0)
            return fail_for_memory();
        put_text_cell(&self->file, json_string_value(title));
    }
    self->has_measures = throng_measure_of(current->scenario, 0);
    put_text(&self->file, self->has_measures ? MEASURE_TITLES "\n" : "\n");
    return status;
}

static exit_status close_series(void *state) {
    json_decref(((series *)state)->goods);
    return EXIT_DONE;
}

const observer series_observer = {.state_bytes = sizeof(series),
                                  .begin = begin_series,
                                  .next_needed_tick = next_sampled_tick,
                                  .after_tick = sample_tick,
                                  .end = sample_last_tick,
                                  .close = close_series};
