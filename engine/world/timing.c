/* The public calls on counters and spans. */
#include "systems/world.h"

void throng_get_counters(const throng_world *world, throng_counters *counters) {
    if (!world || !counters)
        return;
    const crowd *crowd = &world->crowd;
    const stopwatch *watch = &world->stopwatch;
    uint64_t misses = planner_misses(&crowd->planner), active = crowd->columns.population;
    *counters = (throng_counters){
        .profile_hits = crowd_total(crowd).moves - misses,
        .profile_misses = misses,
        .profile_evictions = crowd->planner.evictions,
        .contended_inserts = world->contended_inserts,
        .active = active,
        .memory_bytes = world->memory.bytes,
        .bytes_per_agent = active ? (double)world->memory.bytes / (double)active : 0,
        .load_imbalance = watch->held ? 1 - (double)watch->worked / (double)watch->held : 0};
}

throng_status throng_time_phases(throng_world *world, bool on, throng_error *error) {
    REQUIRE_BETWEEN_TICKS(error, world);
    if (on)
        world->stopwatch.memory = &world->memory;
    else
        stopwatch_close(&world->stopwatch);
    return THRONG_OK;
}

throng_status throng_get_spans(const throng_world *world, const throng_span **spans, size_t *count,
                               throng_error *error) {
    REQUIRE(error, world && spans && count);
    if (!world->stopwatch.memory)
        return REFUSE(error, "phases are not being timed; call throng_time_phases first");
    *spans = world->stopwatch.spans.items;
    *count = world->stopwatch.spans.count;
    return THRONG_OK;
}
