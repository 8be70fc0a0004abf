#include "results.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

throng_journey_stats journeys_to(const run *going, uint32_t goal) {
    throng_journey_stats stats = {0};
    if (def_of(going->world).times_journeys)
        expect_ok(throng_get_journey_stats(going->world, goal, &stats, NULL));
    return stats;
}

uint64_t *unfinished_journeys(const run *going) {
    size_t goals = throng_count(going->scenario, THRONG_GOAL);
    uint64_t *counts = calloc(goals + 1, sizeof *counts);
    if (counts && def_of(going->world).times_journeys)
        throng_count_unfinished(going->world, counts, goals);
    return counts;
}

json_t *timed_events(const throng_scenario *scenario) {
    json_t *numbers = json_object();
    for (uint32_t event = 0; event < throng_count(scenario, THRONG_EVENT); event++) {
        const char *name = throng_name(scenario, THRONG_EVENT, event);
        char numbered[32];
        snprintf(numbered, sizeof numbered, "event %" PRIu32, event + 1);
        if (throng_event_gives_goal(scenario, event))
            numbers = with_count(
                numbers, name[0] && !json_object_get(numbers, name) ? name : numbered, event);
    }
    return numbers;
}

throng_event_time event_time_of(const run *going, uint32_t event) {
    throng_event_time time = {0};
    expect_ok(throng_get_event_time(going->world, event, &time, NULL));
    if (time.fires_again && going->ending != RUN_EMPTIED && going->ending != RUN_AT_REST)
        time.seconds = -1;
    return time;
}

json_t *event_times_json(const run *going) {
    json_t *numbers = timed_events(going->scenario), *number;
    json_t *results = numbers ? json_object() : NULL;
    const char *name;
    json_object_foreach(numbers, name, number) {
        throng_event_time time = event_time_of(going, (uint32_t)json_integer_value(number));
        results =
            with_member(results, name,
                        json_pack("{s:o, s:o, s:I, s:I}", "start", time_json(time.start), "seconds",
                                  time_json(time.seconds), "agents", (json_int_t)time.agents,
                                  "unfinished", (json_int_t)time.unfinished));
    }
    json_decref(numbers);
    return results;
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

typedef struct measured {
    const run *going;
    const uint64_t *unfinished; /* Journeys, by goal. */
} measured;

static json_t *action_json(const measured *all, uint32_t action) {
    return json_integer((json_int_t)throng_times_begun(all->going->world, action));
}

static json_t *area_json(const measured *all, uint32_t area) {
    throng_area_stats stats = area_stats_of(all->going->world, area);
    json_t *result = with_count(json_object(), "served", stats.served);
    result = with_count(result, "abandoned", stats.abandoned);
    result = with_count(result, "turned_away", stats.turned_away);
    result = with_real(result, "mean_wait", stats.mean_wait);
    result = with_real(result, "longest_wait", stats.longest_wait);
    result = with_real(result, "mean_delay", stats.mean_delay);
    result = with_member(result, "cut_off", json_boolean(stats.unserved > 0));
    result = with_count(result, "unserved", stats.unserved);
    result = with_real(result, "mean_queue", stats.mean_queue);
    result = with_count(result, "longest_queue", stats.longest_queue);
    result = with_real(result, "mean_in_use", stats.mean_in_use);
    result = with_count(result, "most_in_use", stats.most_in_use);
    result = with_member(result, "use", stats.capacity > 0 ? json_real(stats.use) : json_null());
    result = with_member(result, "capacity", capacity_json(stats.capacity));
    result = with_member(result, "open", json_boolean(stats.open));
    result = with_count(result, "travelling", stats.travelling);
    result = with_count(result, "queue", stats.queue);
    return with_count(result, "in_use", stats.in_use);
}

static json_t *goal_json(const measured *all, uint32_t goal) {
    throng_journey_stats stats = journeys_to(all->going, goal);
    uint64_t unfinished = all->unfinished[goal];
    if (stats.count == 0 && (unfinished == 0 || !all->going->settings->lists_unreached_goals))
        return json_null();
    json_t *result = with_count(json_object(), "journeys", stats.count);
    if (stats.count > 0)
        result = with_members(
            result, json_pack("{s:f, s:f, s:f, s:f, s:f, s:f, s:f}", "mean", stats.mean, "shortest",
                              stats.shortest, "p50", stats.p50, "p90", stats.p90, "p99", stats.p99,
                              "longest", stats.longest, "mean_delay", stats.mean_delay));
    result = with_count(result, "unfinished", unfinished);
    return with_member(result, "cut_off", json_boolean(unfinished > 0));
}

typedef struct section {
    const char *key;
    throng_kind kind;
    json_t *(*result_of)(const measured *all, uint32_t index); /* JSON's null leaves it out. */
} section;

static const section sections[] = {{"actions", THRONG_ACTION, action_json},
                                   {"areas", THRONG_AREA, area_json},
                                   {"goals", THRONG_GOAL, goal_json}};

static json_t *section_json(const measured *all, const section *which) {
    const run *going = all->going;
    json_t *results = json_object();
    for (uint32_t i = 0; i < throng_count(going->scenario, which->kind); i++) {
        json_t *result = which->result_of(all, i);
        if (!json_is_null(result))
            results = with_member(results, throng_name(going->scenario, which->kind, i), result);
    }
    return results;
}

json_t *named_results_json(const run *going) {
    uint64_t *unfinished = unfinished_journeys(going);
    if (!unfinished)
        return NULL;
    json_t *results = json_object();
    for (size_t i = 0; i < COUNT_OF(sections); i++)
        results = with_member(results, sections[i].key,
                              section_json(&(measured){going, unfinished}, &sections[i]));
    free(unfinished);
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
