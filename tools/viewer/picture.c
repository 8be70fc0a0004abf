/* What the page draws: the scene, which changes only with an edit, and each frame. */
#include "common/host_needs.h"
#include "scene/sampling.h"
#include "state.h"
#include "throng/numbers.h"

#include <stdlib.h>

enum {
    MOST_POINTS = 400000,
    MOST_DOTS = 20000,
    MOST_CELLS_A_SIDE = 512,
    MOST_SAMPLED = 250000 /* For a density map, so that its cost stops growing with the crowd. */
};

typedef struct viewport {
    box window;
    int columns, rows, most_dots;
} viewport;

static json_t *names_json(const throng_viewer *self, throng_kind kind) {
    json_t *names = json_array();
    for (uint32_t i = 0; i < listed(self, kind); i++)
        names = with_item(names, json_string(throng_name(self->scene.scenario, kind, i)));
    return names;
}

static json_t *door_names_json(const throng_viewer *self) {
    json_t *names = json_object();
    const throng_ground_def *each;
    for (uint32_t i = 0; json_object_size(names) < MOST_LISTED &&
                         (each = throng_ground_of(self->scene.scenario, i));
         i++)
        if (each->name && *each->name)
            names = with_count(names, each->name, i);
    return names;
}

static json_t *missing_host_json(const throng_viewer *self) {
    uint64_t agents = self->world_def.agents;
    return self->def.lacks_host
               ? host_needs_json(self->scene.scenario, agents > 0 && agents != THRONG_AS_WRITTEN)
               : json_null();
}

json_t *answer_scene(throng_viewer *self, json_t *question) {
    (void)question;
    json_t *result = scene_json(&self->scene, MOST_LISTED, MOST_POINTS);
    result = with_member(result, "edition", json_integer(self->edition));
    result =
        with_member(result, "file", file_name_json(self->source.path ? self->source.path : ""));
    result = with_member(result, "hasMaps", json_boolean(can_be_mapped(&self->scene)));
    result = with_member(result, "doors", door_names_json(self));
    result = with_member(result, "markKinds", json_incref(self->mark_kinds));
    result = with_member(result, "missingHost", missing_host_json(self));
    return with_member(result, "globals", names_json(self, THRONG_GLOBAL));
}

static bool read_viewport(json_t *written, viewport *result) {
    box *window = &result->window;
    return json_unpack(written, "{s:{s:F, s:F, s:F, s:F}, s:i, s:i, s:i}", "window", "west",
                       &window->west, "south", &window->south, "east", &window->east, "north",
                       &window->north, "columns", &result->columns, "rows", &result->rows,
                       "mostDots", &result->most_dots) == 0 &&
           !is_empty(*window) && result->columns > 0 && result->columns <= MOST_CELLS_A_SIDE &&
           result->rows > 0 && result->rows <= MOST_CELLS_A_SIDE;
}

/* Dots if few enough agents are in the window, and otherwise their density. */
static json_t *with_crowd(json_t *frame, const throng_viewer *self, const viewport *seen,
                          uint64_t population) {
    density map;
    if (!open_density(&map, seen->window, (uint32_t)seen->columns, (uint32_t)seen->rows))
        return with_member(frame, "density", NULL);
    agent_sample picked = sample_of(population, MOST_SAMPLED, 0);
    double in_window = add_to_density(&map, &self->scene, picked, 1);
    if (in_window < seen->most_dots && in_window < MOST_DOTS)
        frame = with_member(frame, "dots",
                            dots_json(&self->scene, EVERYONE, seen->window, 2 * (size_t)MOST_DOTS));
    else
        frame = with_member(frame, "density", density_json(&map));
    free(map.cells);
    return frame;
}

/* Most areas of a city are open and have no queue, and are left out. */
static json_t *with_areas(json_t *frame, const throng_viewer *self) {
    area_list areas = listed_areas(self);
    json_t *states = areas.ids ? json_array() : NULL;
    for (size_t i = 0; areas.ids && i < areas.count; i++) {
        throng_area_stats each = area_stats_of(self->scene.world, areas.ids[i]);
        if (!each.open || each.queue > 0)
            states = with_item(states, json_pack("[I, {s:b, s:i}]", (json_int_t)areas.ids[i],
                                                 "open", each.open, "queue", (int)each.queue));
    }
    frame = with_member(frame, "areasHash", areas_hash_json(self, areas));
    free(areas.ids);
    return with_member(frame, "areas", states);
}

static json_t *globals_json(const throng_viewer *self) {
    json_t *values = json_array();
    for (uint32_t i = 0; i < listed(self, THRONG_GLOBAL); i++)
        values = with_item(values, throng_is_number(self->scene.scenario, i)
                                       ? json_real(throng_get_number(self->scene.world, i))
                                       : json_boolean(throng_get_global(self->scene.world, i)));
    return values;
}

static json_t *clock_json(const throng_viewer *self) {
    return json_pack("{s:I, s:f, s:f, s:f, s:b, s:b}", "edition", self->edition, "seconds",
                     seconds_run(self), "tickSeconds", self->tick_seconds, "speed", self->speed,
                     "paused", self->paused, "over", self->is_over);
}

/* What the page may do to the world. */
static json_t *abilities_json(const throng_viewer *self) {
    bool writes = !self->def.is_read_only;
    return json_pack("{s:b, s:b, s:b, s:b}", "pause", self->pacing != HOST_KEEPS_TIME, "pace",
                     self->pacing == VIEWER_DRIVES, "restart", writes && self->owns_world, "edit",
                     writes && self->has_text);
}

json_t *answer_frame(throng_viewer *self, json_t *question) {
    viewport seen;
    json_t *written_viewport = json_object_get(question, "viewport");
    if (written_viewport && !read_viewport(written_viewport, &seen))
        return refusal("a viewport is a `window`, its `columns` and `rows`, and `mostDots`");
    uint32_t heads[MOST_FAMILIES];
    throng_error error;
    if (count_families(&self->scene.families, self->scene.world, heads, &error) != THRONG_OK)
        return refusal_for(&error);
    uint64_t agents = population_of(heads);

    json_t *frame = with_count(clock_json(self), "agents", agents);
    frame = with_count(frame, "finished", counters_of(self->scene.world).finished);
    frame = with_member(frame, "past", past_json(self));
    frame = with_member(frame, "can", abilities_json(self));
    frame = with_member(frame, "heads", family_counts_json(&self->scene.families, heads));
    frame = with_member(frame, "flows", flows_json(&self->flows));
    frame = with_areas(frame, self);
    frame = with_member(frame, "globals", globals_json(self));
    frame = with_member(frame, "floor", floor_state_json(&self->scene, MOST_LISTED));
    if (!written_viewport || is_seeking(self))
        return frame;
    frame = with_marks(frame, self, seen.window);
    return with_crowd(frame, self, &seen, agents);
}
