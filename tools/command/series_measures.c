#include "series_measures.h"

#include "common/csv.h"
#include "common/measures.h"
#include "common/trips.h"

#include <math.h>

/* The cells after the name, in the order of their titles. */
enum { LINE_CELLS = 4, SHAPE_CELLS = 4, JOURNEY_CELLS = 1 };

static void start_row(const measure_rows *rows, const char *name, double mean_delay, int skipped) {
    put_seconds(rows->file, rows->seconds);
    put_empty_cells(rows->file, rows->before_delay + (isnan(mean_delay) != 0));
    if (!isnan(mean_delay))
        put_seconds_cell(rows->file, mean_delay);
    put_empty_cells(rows->file, rows->after_delay);
    put_text_cell(rows->file, name);
    put_empty_cells(rows->file, skipped);
}

static void end_row(const measure_rows *rows, int skipped) {
    put_empty_cells(rows->file, skipped);
    put_text(rows->file, "\n");
}

static void put_rounded_cell(const measure_rows *rows, double value) {
    put_real_cell(rows->file, value < 0 ? NAN : round(value * 1e6) / 1e6);
}

static void put_measure(const measure_rows *rows, const throng_world *world, uint32_t measure,
                        const char *name) {
    throng_line_stats line;
    throng_shape_stats shape;
    if (read_line_stats(world, measure, &line)) {
        start_row(rows, name, NAN, 0);
        put_count_cell(rows->file, line.forward);
        put_count_cell(rows->file, line.backward);
        put_rounded_cell(rows, line.forward_flow);
        put_rounded_cell(rows, line.backward_flow);
        end_row(rows, SHAPE_CELLS + JOURNEY_CELLS);
    } else if (read_shape_stats(world, measure, &shape)) {
        start_row(rows, name, NAN, LINE_CELLS);
        put_count_cell(rows->file, shape.people);
        put_rounded_cell(rows, shape.density);
        put_rounded_cell(rows, shape.speed);
        put_seconds_cell(rows->file, shape.seconds_above);
        end_row(rows, JOURNEY_CELLS);
    }
}

static uint64_t count_in(const json_t *results, const char *key) {
    return (uint64_t)json_integer_value(json_object_get(results, key));
}

static void put_level(const measure_rows *rows, const char *label, const json_t *level) {
    start_row(rows, label, NAN, LINE_CELLS);
    put_count_cell(rows->file, count_in(level, "people"));
    end_row(rows, SHAPE_CELLS - 1 + JOURNEY_CELLS);
}

static void put_journeys(const measure_rows *rows, const char *label, const json_t *group) {
    start_row(rows, label, json_real_value(json_object_get(group, "mean_delay")),
              LINE_CELLS + SHAPE_CELLS);
    put_count_cell(rows->file, count_in(group, "journeys"));
    end_row(rows, 0);
}

static bool put_section(const measure_rows *rows, const char *before, const char *between,
                        json_t *section,
                        void (*put_row)(const measure_rows *, const char *, const json_t *)) {
    const char *name;
    json_t *results;
    json_object_foreach(section, name, results) {
        json_t *label = json_sprintf("%s%s%s", before, between, name);
        if (!label)
            return false;
        put_row(rows, json_string_value(label), results);
        json_decref(label);
    }
    return section;
}

bool put_measure_rows(const measure_rows *rows, const run *current) {
    const throng_measure_def *def;
    for (uint32_t i = 0; (def = throng_measure_of(current->scenario, i)); i++)
        put_measure(rows, current->world, i, def->name);
    json_t *levels = levels_json(current), *kinds = kinds_json(current->world, false);
    json_t *trips = trips_json(current->world, false), *from_there;
    bool has_memory = put_section(rows, "level", " ", levels, put_level) &&
                      put_section(rows, "kind", " ", kinds, put_journeys) && trips;
    const char *origin;
    json_object_foreach(trips, origin, from_there) {
        has_memory = has_memory && put_section(rows, origin, " to ", from_there, put_journeys);
    }
    json_decref(levels);
    json_decref(kinds);
    json_decref(trips);
    return has_memory;
}
