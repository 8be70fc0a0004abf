#include "timeline.h"

#include "maps.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_DOTS = 2000, MOST_SAMPLED = 50000, MOST_CELLS_A_SIDE = 256 };

/* Any smaller, and a cell shows where one agent stood, not how crowded it was. */
static const double smallest_cell_metres = 1;

bool open_timeline(timeline *self, const scene *viewed) {
    self->queue_slots = json_object();
    box bounds = viewed->layout.bounds;
    if (!self->queue_slots || is_empty(bounds))
        return self->queue_slots;
    double width = bounds.east - bounds.west, height = bounds.north - bounds.south;
    double cell = fmax(smallest_cell_metres, fmax(width, height) / MOST_CELLS_A_SIDE);
    return open_density(&self->presence, bounds, (uint32_t)ceil(width / cell),
                        (uint32_t)ceil(height / cell));
}

void close_timeline(timeline *self) {
    for (size_t i = 0; i < self->count; i++)
        json_decref(self->moments[i].picture);
    json_decref(self->queue_slots);
    free_event_marks(&self->marks);
    clear_measure_series(&self->measures);
    free(self->presence.cells);
}

static void add_tick_cost(tick_cost *sum, tick_cost more) {
    sum->ticks += more.ticks;
    sum->nanoseconds += more.nanoseconds;
    sum->slowest = more.slowest > sum->slowest ? more.slowest : sum->slowest;
}

/* The first moment and the last both stay. */
static void thin_out(timeline *self) {
    for (size_t i = 2; i < self->count; i += 2) {
        add_tick_cost(&self->moments[i].spent, self->moments[i - 1].spent);
        join_readings(&self->measures, &self->moments[i].measured, &self->moments[i - 1].measured);
        json_decref(self->moments[i - 1].picture);
        self->moments[i / 2] = self->moments[i];
    }
    self->count = self->count / 2 + 1;
    self->thinnings++;
}

static bool measure_queues(timeline *self, const scene *viewed, moment *now) {
    area_list areas = areas_of(viewed->world);
    for (size_t i = 0; i < areas.count; i++) {
        throng_area_stats stats = area_stats_of(viewed->world, areas.ids[i]);
        if (stats.queue == 0)
            continue;
        const area_label label = label_of_area(viewed->world, areas.ids[i]);
        const char *name = label.text;
        size_t taken = json_object_size(self->queue_slots);
        if (!json_object_get(self->queue_slots, name) && taken < MOST_QUEUES)
            self->queue_slots = with_count(self->queue_slots, name, taken);
        const json_t *slot = json_object_get(self->queue_slots, name);
        if (slot)
            now->queues[json_integer_value(slot)] = stats.queue;
    }
    bool is_listed = areas.ids;
    free(areas.ids);
    return is_listed && self->queue_slots;
}

static json_t *closed_areas_json(const scene *viewed) {
    area_list areas = areas_of(viewed->world);
    if (!areas.ids)
        return NULL;
    json_t *closed = json_array();
    for (size_t i = 0; i < areas.count && i < MOST_PLACES; i++)
        if (!area_stats_of(viewed->world, areas.ids[i]).open)
            closed = with_item(closed, json_integer(areas.ids[i]));
    free(areas.ids);
    return closed;
}

/* The density draws a fresh sample each time, and the replay follows the same one. */
static bool picture_crowd(timeline *self, const scene *viewed, moment *now) {
    uint64_t population = population_of(now->heads);
    uint32_t salt = (uint32_t)(now->ticks * UINT32_C(0x9E3779B9));
    if (!can_be_mapped(viewed))
        add_to_density(&self->presence, viewed, sample_of(population, MOST_SAMPLED, salt),
                       (double)now->spent.ticks);
    json_t *dots = dots_json(viewed, sample_of(population, MOST_DOTS, 0), self->presence.window,
                             MOST_DOTS + MOST_DOTS / 8);
    now->picture = json_pack("{s:o, s:o, s:o}", "dots", dots, "closed", closed_areas_json(viewed),
                             "floor", floor_state_json(viewed, MOST_PLACES));
    return now->picture;
}

static bool add_moment(timeline *self, const scene *viewed, uint64_t ticks) {
    moment *now = &self->moments[self->count++];
    *now = (moment){.ticks = ticks, .spent = self->spent};
    self->spent = (tick_cost){0};
    take_readings(&self->measures, viewed->world, &now->measured);
    return count_families(&viewed->families, viewed->world, now->heads, NULL) == THRONG_OK &&
           measure_queues(self, viewed, now) &&
           (!self->presence.cells || picture_crowd(self, viewed, now));
}

bool note_tick(timeline *self, const scene *viewed, uint64_t ticks, uint64_t nanoseconds) {
    add_tick_cost(&self->spent, (tick_cost){1, nanoseconds, nanoseconds});
    if (!note_event_marks(&self->marks, viewed->world) ||
        !note_measures(&self->measures, viewed->world))
        return false;
    if (self->ticks++ % (UINT64_C(1) << self->thinnings) != 0)
        return true;
    if (!add_moment(self, viewed, ticks))
        return false;
    if (self->count > MOST_MOMENTS)
        thin_out(self);
    return true;
}

bool cut_timeline(timeline *self, uint64_t ticks, double seconds) {
    while (self->count > 0 && self->moments[self->count - 1].ticks > ticks)
        self->count--;
    cut_event_marks(&self->marks, ticks, seconds);
    self->measures.latest = (measure_readings){0};
    self->ticks = ticks < self->ticks ? ticks : self->ticks;
    self->spent = (tick_cost){0};
    /* What follows a short start gets as fine a spacing as it would have had. */
    while (self->thinnings > 0 && self->ticks >> self->thinnings < MOST_MOMENTS / 4)
        self->thinnings--;
    if (ticks == 0) {
        clear_measure_series(&self->measures);
        json_decref(self->queue_slots);
        self->queue_slots = json_object();
    }
    return self->queue_slots;
}

bool end_timeline(timeline *self, const scene *viewed, uint64_t ticks) {
    bool is_done = self->spent.ticks == 0 || add_moment(self, viewed, ticks);
    density *map = &self->presence;
    for (size_t i = 0; self->ticks > 0 && i < (size_t)map->columns * map->rows; i++)
        map->cells[i] /= (float)self->ticks;
    return is_done;
}

static json_t *moment_json(const moment *then, const scene *viewed) {
    double seconds = (double)then->ticks * throng_tick_seconds(viewed->scenario);
    return json_pack("{s:f, s:f, s:f, s:o}", "seconds", seconds, "meanTick",
                     round((double)then->spent.nanoseconds / (double)then->spent.ticks) / 1e9,
                     "slowestTick", (double)then->spent.slowest / 1e9, "heads",
                     family_counts_json(&viewed->families, then->heads));
}

static json_t *queues_json(const timeline *self) {
    json_t *queues = json_object();
    const char *name;
    json_t *slot;
    json_object_foreach(self->queue_slots, name, slot) {
        json_t *lengths = json_array();
        for (const moment *then = self->moments; then < self->moments + self->count; then++)
            lengths = with_item(lengths, json_integer(then->queues[json_integer_value(slot)]));
        queues = with_member(queues, name, lengths);
    }
    return queues;
}

static json_t *measured_json(const timeline *self, const scene *viewed) {
    const measure_readings *readings[COUNT_OF(self->moments)];
    for (size_t i = 0; i < self->count; i++)
        readings[i] = &self->moments[i].measured;
    return with_real(measure_series_json(&self->measures, readings, self->count), "warmup",
                     def_of(viewed->world).warmup_seconds);
}

json_t *timeline_json(const timeline *self, const scene *viewed) {
    uint64_t before = self->count > 0 ? self->moments[0].ticks - self->moments[0].spent.ticks : 0;
    double from = (double)before * throng_tick_seconds(viewed->scenario);
    json_t *moments = json_array();
    for (size_t i = 0; i < self->count; i++)
        moments = with_item(moments, moment_json(&self->moments[i], viewed));
    json_t *result =
        json_pack("{s:f, s:o, s:o, s:o, s:o}", "from", from, "moments", moments, "queues",
                  queues_json(self), "marks", event_marks_json(&self->marks), "density",
                  self->presence.cells && !can_be_mapped(viewed) ? density_json(&self->presence)
                                                                 : json_null());
    return with_members(result, measured_json(self, viewed));
}

json_t *replay_json(const timeline *self, size_t stride) {
    json_t *frames = json_array();
    for (size_t i = 0; self->presence.cells && i < self->count; i += stride)
        frames = with_item(
            frames, json_pack("{s:i, s:O}", "moment", (int)i, "picture", self->moments[i].picture));
    return frames;
}
