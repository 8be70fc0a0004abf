#include "stairs.h"

#include <stdio.h>
#include <stdlib.h>

static const char *const kind_words[] = {[THRONG_STAIRS] = "stairs",
                                         [THRONG_RAMP] = "ramp",
                                         [THRONG_ESCALATOR] = "escalator",
                                         [THRONG_LIFT] = "lift"};

stairs_list stairs_in(const throng_world *world) {
    stairs_list all = {.count = throng_list_stairs(world, NULL, 0)};
    all.stats = calloc(all.count + 1, sizeof *all.stats);
    throng_list_stairs(world, all.stats, all.count);
    return all;
}

stairs_label label_of_stairs(const throng_world *world, stairs_list all, size_t index) {
    const char *name = throng_stairs_of(throng_world_scenario(world), (uint32_t)index)->name;
    stairs_label label;
    size_t number = 1;
    for (size_t i = 0; !name && i < index; i++)
        number += all.stats[i].kind == all.stats[index].kind;
    if (name)
        snprintf(label.text, sizeof label.text, "%s", name);
    else
        snprintf(label.text, sizeof label.text, "%s %zu", kind_words[all.stats[index].kind],
                 number);
    return label;
}

static json_t *one_json(const throng_link_stats *stats) {
    json_t *result = json_pack("{s:s, s:b, s:b, s:f, s:f, s:f}", "kind", kind_words[stats->kind],
                               "open", stats->open, "reversed", stats->reversed, "width",
                               stats->width, "length", stats->length, "flow", stats->flow);
    result = with_count(result, "room", stats->room);
    result = with_count(result, "riders", stats->riders);
    result = with_count(result, "aboard", stats->aboard);
    result = with_count(result, "most_aboard", stats->most_aboard);
    result = with_count(result, "waiting", stats->waiting);
    return with_members(result, json_pack("{s:f, s:f, s:f, s:f}", "use", stats->use, "mean_wait",
                                          stats->mean_wait, "longest_wait", stats->longest_wait,
                                          "mean_ride", stats->mean_ride));
}

json_t *stairs_json(const throng_world *world) {
    stairs_list all = stairs_in(world);
    json_t *results = all.stats ? json_object() : NULL;
    for (size_t i = 0; results && i < all.count; i++) {
        const char *name = throng_stairs_of(throng_world_scenario(world), (uint32_t)i)->name;
        results = with_member(results, name ? name : label_of_stairs(world, all, i).text,
                              one_json(&all.stats[i]));
    }
    free(all.stats);
    return results;
}
