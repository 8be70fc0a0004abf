#include "results.h"

#include "options.h"

throng_area_stats area_stats_of(const run *going, uint32_t area) {
    throng_area_stats stats = {0};
    (void)throng_get_area_stats(going->world, area, &stats, NULL);
    return stats;
}

throng_journey_stats journeys_to(const run *going, uint32_t goal) {
    throng_journey_stats stats = {0};
    (void)throng_get_journey_stats(going->world, goal, &stats, NULL);
    return stats;
}

const char *state_word(throng_activity activity, throng_stage stage, bool waits) {
    static const char *const activities[] = {
        [THRONG_GONE] = "left",     [THRONG_IDLE] = "idle",         [THRONG_READY] = "delayed",
        [THRONG_ACTING] = "acting", [THRONG_THINKING] = "thinking", [THRONG_STUCK] = "stuck"};
    if (activity != THRONG_ACTING)
        return activities[activity];
    if (stage != THRONG_IN_SERVICE)
        return stage == THRONG_TRAVELLING ? "travelling" : "queueing";
    return waits ? "waiting" : activities[activity];
}

static json_t *action_json(const run *going, uint32_t action) {
    return json_integer((json_int_t)throng_times_begun(going->world, action));
}

static json_t *area_json(const run *going, uint32_t area) {
    throng_area_stats stats = area_stats_of(going, area);
    json_t *result = with_count(json_object(), "served", stats.served);
    result = with_count(result, "abandoned", stats.abandoned);
    result = with_member(result, "mean_wait", json_real(stats.mean_wait));
    result = with_member(result, "longest_wait", json_real(stats.longest_wait));
    result = with_member(result, "mean_queue", json_real(stats.mean_queue));
    result = with_count(result, "longest_queue", stats.longest_queue);
    result = with_member(result, "mean_in_use", json_real(stats.mean_in_use));
    result = with_count(result, "most_in_use", stats.most_in_use);
    result = with_member(result, "use", stats.capacity ? json_real(stats.use) : json_null());
    result = with_member(result, "capacity",
                         stats.capacity ? json_integer(stats.capacity) : json_null());
    result = with_member(result, "open", json_boolean(stats.open));
    result = with_count(result, "travelling", stats.travelling);
    result = with_count(result, "queue", stats.queue);
    return with_count(result, "in_use", stats.in_use);
}

static json_t *goal_json(const run *going, uint32_t goal) {
    throng_journey_stats stats = journeys_to(going, goal);
    if (stats.count == 0)
        return json_null();
    return json_pack("{s:I, s:f, s:f, s:f, s:f, s:f, s:f}", "journeys", (json_int_t)stats.count,
                     "mean", stats.mean, "shortest", stats.shortest, "p50", stats.p50, "p90",
                     stats.p90, "p99", stats.p99, "longest", stats.longest);
}

typedef struct section {
    const char *key;
    throng_kind kind;
    json_t *(*result_of)(const run *going, uint32_t index); /* JSON's null leaves it out. */
} section;

static const section sections[] = {{"actions", THRONG_ACTION, action_json},
                                   {"areas", THRONG_AREA, area_json},
                                   {"goals", THRONG_GOAL, goal_json}};

static json_t *section_json(const run *going, const section *which) {
    json_t *results = json_object();
    for (uint32_t i = 0; i < throng_count(going->scenario, which->kind); i++) {
        json_t *result = which->result_of(going, i);
        if (!json_is_null(result))
            results = with_member(results, throng_name(going->scenario, which->kind, i), result);
    }
    return results;
}

json_t *named_results_json(const run *going) {
    json_t *results = json_object();
    for (size_t i = 0; i < COUNT_OF(sections); i++)
        results = with_member(results, sections[i].key, section_json(going, &sections[i]));
    return results;
}

static void keep_only_dropped(json_t *results, const throng_scenario *scenario, throng_kind kind) {
    const char *name;
    json_t *result;
    void *next;
    json_object_foreach_safe(results, next, name, result) {
        uint32_t index;
        if (throng_find(scenario, kind, name, &index, NULL) == THRONG_OK)
            json_object_del(results, name);
    }
}

json_t *edit_json(const run *going, json_t *before) {
    for (size_t i = 0; i < COUNT_OF(sections); i++)
        keep_only_dropped(json_object_get(before, sections[i].key), going->scenario,
                          sections[i].kind);
    json_t *edit = json_pack("{s:f}", "seconds", seconds_at(going, going->ticks));
    return with_member(edit, "dropped", before);
}
