#include "measures.h"

#include <stdio.h>
#include <stdlib.h>

static json_t *line_json(const throng_measure_def *def, const throng_line_stats *stats) {
    json_t *result = with_count(json_object(), "crossings", stats->forward + stats->backward);
    result = with_count(result, "forward", stats->forward);
    result = with_count(result, "backward", stats->backward);
    return with_members(result,
                        json_pack("{s:o, s:f, s:f, s:o, s:o}", "mean_flow",
                                  known_json(stats->last > stats->first ? stats->mean_flow : -1),
                                  "peak_flow", stats->peak_flow, "window", def->window, "first",
                                  known_json(stats->first), "last", known_json(stats->last)));
}

static json_t *shape_json(const throng_measure_def *def, const throng_shape_stats *stats) {
    return json_pack("{s:f, s:f, s:o, s:o, s:f, s:f, s:f, s:I}", "mean_density",
                     stats->mean_density, "peak_density", stats->peak_density, "peak_at",
                     known_json(stats->peak_at), "mean_speed", known_json(stats->mean_speed),
                     "seconds_above", stats->seconds_above, "above", def->above, "square_metres",
                     stats->square_metres, "people", (json_int_t)stats->people);
}

json_t *measures_json(const throng_world *world) {
    json_t *results = json_object();
    const throng_measure_def *def;
    for (uint32_t i = 0; (def = throng_measure_of(throng_world_scenario(world), i)); i++) {
        throng_line_stats line;
        throng_shape_stats shape;
        if (read_line_stats(world, i, &line))
            results = with_member(results, def->name, line_json(def, &line));
        else if (read_shape_stats(world, i, &shape))
            results = with_member(results, def->name, shape_json(def, &shape));
    }
    return results;
}

/* A level that is empty when a run is stopped may yet be walked through. */
json_t *levels_json(const run *current) {
    size_t count = throng_list_levels(current->world, NULL, 0);
    throng_level_stats *levels = calloc(count + 1, sizeof *levels);
    if (!levels)
        return NULL;
    throng_list_levels(current->world, levels, count);
    bool is_over = current->ending == RUN_EMPTIED || current->ending == RUN_AT_REST;
    json_t *results = json_object();
    for (size_t i = 0; i < count; i++) {
        char number[24];
        snprintf(number, sizeof number, "%zu", i);
        results = with_member(results, number,
                              json_pack("{s:o, s:I, s:I, s:b}", "clearance_seconds",
                                        known_json(levels[i].clearance_seconds), "most_people",
                                        (json_int_t)levels[i].most_people, "people",
                                        (json_int_t)levels[i].people, "cut_off", !is_over));
    }
    free(levels);
    return results;
}
