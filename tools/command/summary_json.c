#include "json.h"
#include "summary.h"

#include <inttypes.h>

static const char *const endings[] = {
    [RUN_TIME_UP] = "time", [RUN_EMPTIED] = "empty", [RUN_INTERRUPTED] = "interrupt"};

static double milliseconds(uint64_t nanoseconds) {
    return (double)nanoseconds / 1e6;
}

static json_t *actions_json(const summary *run) {
    json_t *actions = json_object();
    for (uint32_t action = 0; action < throng_count(run->scenario, THRONG_ACTION); action++)
        actions = with_count(actions, throng_name(run->scenario, THRONG_ACTION, action),
                             throng_times_begun(run->world, action));
    return actions;
}

static json_t *stuck_json(const summary *run) {
    json_t *reasons = json_array();
    for (size_t i = 0; i < run->stuck_count; i++) {
        const throng_stuck *stuck = &run->stuck[i];
        reasons = with_item(
            reasons, json_pack("{s:I, s:b, s:s}", "agents", (json_int_t)stuck->agents, "limit",
                               stuck->status == THRONG_LIMIT, "reason", stuck->reason));
    }
    return reasons;
}

static json_t *profiles_json(const throng_stats *stats) {
    json_t *profiles = json_pack("{s:f}", "hit_rate", profile_hit_rate(stats));
    profiles = with_count(profiles, "hits", stats->profile_hits);
    profiles = with_count(profiles, "misses", stats->profile_misses);
    profiles = with_count(profiles, "evictions", stats->profile_evictions);
    return with_count(profiles, "bytes", stats->cache_bytes);
}

static json_t *tick_times_json(const tick_times *times) {
    json_t *result = json_object();
    result = with_member(result, "first", json_real(milliseconds(times->first)));
    result = with_member(result, "p50", json_real(milliseconds(tick_percentile(times, 50))));
    result = with_member(result, "p99", json_real(milliseconds(tick_percentile(times, 99))));
    result = with_member(result, "max", json_real(milliseconds(times->slowest)));
    return with_member(result, "total", json_real(milliseconds(times->total)));
}

static json_t *budget_json(const tick_times *times) {
    return json_pack("{s:f, s:I}", "hz", times->budget_hz, "ticks_over",
                     (json_int_t)times->over_budget);
}

exit_status print_summary_json(const summary *run) {
    const throng_stats *stats = &run->stats;
    json_t *result = with_count(json_object(), "ticks", stats->ticks);
    result = with_member(result, "seconds", json_real(seconds_run(run)));
    result = with_member(result, "stopped", json_string(endings[run->ending]));
    result = with_count(result, "spawned", stats->spawned);
    result = with_count(result, "finished", stats->finished);
    result = with_count(result, "active", stats->active);
    result = with_count(result, "stuck", stats->stuck);
    result = with_count(result, "thinking", stats->thinking);
    result = with_count(result, "idle", stats->idle);
    result = with_member(result, "stuck_reasons", stuck_json(run));
    result = with_count(result, "steps", stats->steps);
    result = with_member(result, "actions", actions_json(run));
    result = with_member(result, "digest", json_sprintf("%016" PRIx64, stats->digest));
    result = with_member(result, "profiles", profiles_json(stats));
    result = with_count(result, "threads", stats->threads);
    result = with_member(result, "simd", json_string(stats->simd));
    result = with_count(result, "memory_bytes", stats->memory_bytes);
    result = with_member(result, "tick_ms", tick_times_json(run->times));
    result = with_member(result, "budget", budget_json(run->times));
    return print_json(result, EXIT_DONE);
}
