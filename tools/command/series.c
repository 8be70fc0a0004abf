/* --series: the crowd and each area through time, as CSV. An area is named in its rows, and not in
 * the header, so that an edit may add one. */
#include "common/areas.h"
#include "common/csv.h"
#include "common/observer.h"

#include <stdlib.h>

static const char header[] = "seconds,area,spawned,finished,active,stuck,"
                             "open,travelling,queue,in_use,served,abandoned,turned_away,mean_delay";
enum { CROWD_CELLS = 4, AREA_CELLS = 8 };

typedef struct series {
    output_file file;
    uint64_t ticks_apart;
    uint64_t ticks_shown; /* The world's clock at the latest moment that needs no more rows. */
} series;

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

static exit_status put_moment(output_file *file, const run *current) {
    area_list areas = areas_of(current->world);
    if (!areas.ids)
        return fail_for_memory();
    for (size_t row = 0; row <= areas.count; row++) {
        put_seconds(file, seconds_at(current, current->ticks - 1));
        if (row == 0)
            put_crowd(file, current);
        else
            put_area(file, current, areas.ids[row - 1]);
        put_text(file, "\n");
    }
    free(areas.ids);
    return EXIT_DONE;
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
    return put_moment(&self->file, current);
}

static exit_status sample_last_tick(void *state, run *current) {
    series *self = state;
    return self->ticks_shown < current->ticks ? put_moment(&self->file, current) : EXIT_DONE;
}

static exit_status begin_series(void *state, run *current, const char *path) {
    series *self = state;
    self->ticks_apart = ticks_between(current, current->settings->series_seconds);
    self->ticks_shown = current->ticks;
    return open_csv(&self->file, path, header);
}

const observer series_observer = {.state_bytes = sizeof(series),
                                  .begin = begin_series,
                                  .next_needed_tick = next_sampled_tick,
                                  .after_tick = sample_tick,
                                  .end = sample_last_tick};
