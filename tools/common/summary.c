#include "summary.h"

#include "stairs.h"

throng_status take_summary(const run *done, summary *result, throng_error *error) {
    *result = (summary){.done = done};
    throng_get_stats(done->world, &result->stats);
    throng_status status =
        throng_why_stuck(done->world, &result->stuck, &result->stuck_count, error);
    return status == THRONG_OK
               ? throng_count_heads(done->world, &result->heads, &result->head_count, error)
               : status;
}

static json_t *unfinished_json(const summary *self) {
    json_t *list = json_array();
    for (size_t i = 0; i < self->head_count; i++) {
        const throng_headcount *heads = &self->heads[i];
        list = with_item(
            list, json_pack("{s:I, s:s, s:s?}", "agents", (json_int_t)heads->agents, "state",
                            state_word(heads->activity, heads->stage, heads->waits), "action",
                            throng_name(self->done->scenario, THRONG_ACTION, heads->action)));
    }
    return list;
}

static json_t *with_venue(json_t *result, const run *done) {
    result = with_members(result, named_results_json(done));
    if (throng_list_stairs(done->world, NULL, 0) > 0)
        result = with_member(result, "stairs", stairs_json(done->world));
    result = with_real(result, "warmup_seconds", def_of(done->world).warmup_seconds);
    result = with_member(result, "evacuation_seconds", known_json(evacuation_seconds(done)));
    result = with_member(result, "alarm_seconds", known_json(throng_alarm_seconds(done->world)));
    result = with_member(result, "events", event_times_json(done));
    if (!done->settings->watch)
        return result;
    result = with_member(result, "edits", json_incref(done->edits));
    return with_count(result, "refused_edits", done->refused_edits);
}

static json_t *stuck_json(const summary *self) {
    json_t *reasons = json_array();
    for (size_t i = 0; i < self->stuck_count; i++) {
        const throng_stuck *stuck = &self->stuck[i];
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
    result = with_real(result, "first", milliseconds(times->first));
    result = with_real(result, "p50", milliseconds(tick_percentile(times, 50)));
    result = with_real(result, "p99", milliseconds(tick_percentile(times, 99)));
    result = with_real(result, "max", milliseconds(times->slowest));
    return with_real(result, "total", milliseconds(times->total));
}

static json_t *budget_json(const tick_times *times) {
    return json_pack("{s:f, s:I}", "hz", times->budget_hz, "ticks_over",
                     (json_int_t)times->over_budget);
}

json_t *summary_json(const summary *self) {
    const throng_stats *stats = &self->stats;
    json_t *result = with_count(json_object(), "ticks", stats->ticks);
    result = with_real(result, "seconds", seconds_at(self->done, self->stats.ticks));
    result = with_member(result, "stopped", json_string(endings[self->done->ending].word));
    result = with_count(result, "spawned", stats->spawned);
    result = with_count(result, "finished", stats->finished);
    result = with_count(result, "left", stats->left);
    result = with_count(result, "removed", stats->removed);
    result = with_count(result, "active", stats->active);
    result = with_count(result, "stuck", stats->stuck);
    result = with_count(result, "thinking", stats->thinking);
    result = with_count(result, "idle", stats->idle);
    result = with_member(result, "unfinished", unfinished_json(self));
    result = with_member(result, "stuck_reasons", stuck_json(self));
    result = with_count(result, "steps", stats->steps);
    result = with_venue(result, self->done);
    result = with_member(result, "digest", digest_json(stats->digest));
    result = with_member(result, "profiles", profiles_json(stats));
    result = with_count(result, "threads", stats->threads);
    result = with_member(result, "simd", json_string(stats->simd));
    result = with_count(result, "memory_bytes", stats->memory_bytes);
    result = with_member(result, "tick_ms", tick_times_json(&self->done->times));
    if (self->done->settings->profile_path)
        result = with_member(result, "serial", serial_share_json(&self->done->serial));
    return with_member(result, "budget", budget_json(&self->done->times));
}
