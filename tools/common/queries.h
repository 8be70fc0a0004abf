/* The library's getters, for callers that want a value and have no failure to report. */
#ifndef COMMON_QUERIES_H
#define COMMON_QUERIES_H

#include "basics.h"
#include "throng/floor.h"
#include "throng/inspect.h"
#include "throng/results.h"
#include "throng/timing.h"

#include <stdlib.h>

/* The settings in force, which in a restored world are the snapshot's. */
static inline throng_world_def def_of(const throng_world *world) {
    throng_world_def def = throng_default_world();
    expect_ok(throng_get_def(world, &def, NULL));
    return def;
}

static inline throng_counters counters_of(const throng_world *world) {
    throng_counters counters = {0};
    throng_get_counters(world, &counters);
    return counters;
}

static inline throng_views views_of(const throng_world *world) {
    throng_views views = {0};
    expect_ok(throng_get_views(world, &views, NULL));
    return views;
}

static inline throng_area_stats area_stats_of(const throng_world *world, uint32_t area) {
    throng_area_stats stats = {0};
    expect_ok(throng_get_area_stats(world, area, &stats, NULL));
    return stats;
}

/* In a world that does not walk, ground stays as the scenario has it. */
/* A shape's corners as polygons. Free their `rings`, which are null if memory ran out. */
static inline throng_polygons polygons_of(throng_shape shape) {
    size_t count = throng_rings_of(shape, NULL, 0);
    throng_ring *rings = calloc(count + 1, sizeof *rings);
    return (throng_polygons){(const throng_point *)shape.xy, shape.corner_count, rings,
                             rings ? throng_rings_of(shape, rings, count) : 0};
}

static inline throng_ground_state ground_state_of(const throng_world *world, uint32_t ground) {
    throng_ground_state state = throng_ground_of(throng_world_scenario(world), ground)->state;
    if (throng_is_walking(world))
        expect_ok(throng_get_ground(world, ground, &state, NULL));
    return state;
}

#endif
