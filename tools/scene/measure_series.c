#include "measure_series.h"

#include "common/measures.h"

#include <math.h>

static bool is_charted_as(const struct charted_measure *charted, const throng_measure_def *def) {
    return (charted->window > 0) == (def->line_count > 0) && strcmp(charted->name, def->name) == 0;
}

/* Gives `count` for one that is new. Only an edit moves a measure from its own number. */
static size_t place_of(const measure_series *self, const throng_measure_def *def, size_t number) {
    if (number < self->count && is_charted_as(&self->measures[number], def))
        return number;
    size_t place = 0;
    while (place < self->count && !is_charted_as(&self->measures[place], def))
        place++;
    return place;
}

static void read_measure(const throng_world *world, uint32_t number, measure_reading *sums) {
    throng_line_stats line;
    throng_shape_stats shape;
    if (read_line_stats(world, number, &line)) {
        sums->forward = line.forward;
        sums->backward = line.backward;
    } else if (read_shape_stats(world, number, &shape)) {
        sums->density += shape.density;
        sums->peak_density = fmax(sums->peak_density, shape.density);
        sums->people += (double)shape.people;
        sums->speed += (double)shape.people * fmax(shape.speed, 0);
    }
    sums->ticks++;
}

bool note_measures(measure_series *self, const throng_world *world) {
    const throng_scenario *scenario = throng_world_scenario(world);
    const throng_measure_def *def;
    for (uint32_t i = 0; i < MOST_CHARTED_MEASURES && (def = throng_measure_of(scenario, i)) &&
                         throng_is_walking(world);
         i++) {
        size_t place = place_of(self, def, i);
        if (place == MOST_CHARTED_MEASURES)
            continue;
        if (place == self->count) {
            if (!(self->measures[place].name = strdup(def->name)))
                return false;
            self->count++;
        }
        self->measures[place].window = def->line_count > 0 ? def->window : 0;
        self->measures[place].above = def->above;
        read_measure(world, i, &self->latest.of[place]);
    }
    return true;
}

void take_readings(measure_series *self, const throng_world *world, measure_readings *taken) {
    throng_level_stats levels[MOST_CHARTED_LEVELS];
    size_t count = throng_list_levels(world, levels, MOST_CHARTED_LEVELS);
    *taken = self->latest;
    self->latest = (measure_readings){0};
    for (size_t i = 0; i < count && i < MOST_CHARTED_LEVELS; i++) {
        taken->on_level[i] = levels[i].people;
        self->level_count = i < self->level_count ? self->level_count : i + 1;
    }
}

void join_readings(const measure_series *self, measure_readings *later,
                   const measure_readings *earlier) {
    for (size_t i = 0; i < self->count; i++) {
        measure_reading *sums = &later->of[i];
        const measure_reading *more = &earlier->of[i];
        if (sums->ticks == 0) {
            sums->forward = more->forward;
            sums->backward = more->backward;
        }
        sums->ticks += more->ticks;
        sums->density += more->density;
        sums->peak_density = fmax(sums->peak_density, more->peak_density);
        sums->people += more->people;
        sums->speed += more->speed;
    }
}

void clear_measure_series(measure_series *self) {
    for (size_t i = 0; i < self->count; i++)
        free(self->measures[i].name);
    *self = (measure_series){0};
}

static json_t *thousandths_json(double value) {
    return json_real(round(value * 1000) / 1000);
}

static json_t *reading_json(const measure_reading *sums, bool is_line) {
    if (sums->ticks == 0)
        return json_null();
    if (is_line)
        return json_pack("[I, I]", (json_int_t)sums->forward, (json_int_t)sums->backward);
    return json_pack("[o, o, o]", thousandths_json(sums->density / (double)sums->ticks),
                     thousandths_json(sums->peak_density),
                     sums->people > 0 ? thousandths_json(sums->speed / sums->people) : json_null());
}

json_t *measure_series_json(const measure_series *self, const measure_readings *const *moments,
                            size_t count) {
    json_t *measures = json_array(), *levels = json_array();
    for (size_t place = 0; place < self->count; place++) {
        const struct charted_measure *charted = &self->measures[place];
        json_t *readings = json_array();
        for (size_t i = 0; i < count; i++)
            readings =
                with_item(readings, reading_json(&moments[i]->of[place], charted->window > 0));
        measures = with_item(measures, json_pack("{s:s, s:f, s:f, s:o}", "name", charted->name,
                                                 "window", charted->window, "above", charted->above,
                                                 "readings", readings));
    }
    for (size_t level = 0; level < self->level_count; level++) {
        json_t *heads = json_array();
        for (size_t i = 0; i < count; i++)
            heads = with_item(heads, json_integer((json_int_t)moments[i]->on_level[level]));
        levels = with_item(levels, heads);
    }
    return json_pack("{s:o, s:o}", "measures", measures, "levelHeads", levels);
}
