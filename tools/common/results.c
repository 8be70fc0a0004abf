#include "results.h"

#include "areas.h"
#include "measures.h"
#include "stations.h"
#include "trips.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

throng_journey_stats journeys_to(const run *current, uint32_t goal) {
    throng_journey_stats stats = {0};
    if (def_of(current->world).times_journeys)
        expect_ok(throng_get_journey_stats(current->world, goal, &stats, NULL));
    return stats;
}

uint64_t *unfinished_journeys(const run *current) {
    size_t goals = throng_count(current->scenario, THRONG_GOAL);
    uint64_t *counts = calloc(goals + 1, sizeof *counts);
    if (counts && def_of(current->world).times_journeys)
        throng_count_unfinished(current->world, counts, goals);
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

throng_event_time event_time_of(const run *current, uint32_t event) {
    throng_event_time time = {0};
    expect_ok(throng_get_event_time(current->world, event, &time, NULL));
    if (time.fires_again && current->ending != RUN_EMPTIED && current->ending != RUN_AT_REST)
        time.seconds = -1;
    return time;
}

json_t *event_times_json(const run *current) {
    json_t *numbers = timed_events(current->scenario), *number;
    json_t *results = numbers ? json_object() : NULL;
    const char *name;
    json_object_foreach(numbers, name, number) {
        throng_event_time time = event_time_of(current, (uint32_t)json_integer_value(number));
        results = with_member(results, name,
                              json_pack("{s:o, s:o, s:I, s:I}", "start", known_json(time.start),
                                        "seconds", known_json(time.seconds), "agents",
                                        (json_int_t)time.agents, "unfinished",
                                        (json_int_t)time.unfinished));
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
    const run *current;
    const uint64_t *unfinished; /* Journeys, by goal. */
} measured;

static json_t *action_json(const measured *all, uint32_t action) {
    return json_integer((json_int_t)throng_times_begun(all->current->world, action));
}

static json_t *area_json(const measured *all, uint32_t area) {
    return area_results_json(all->current->world, area);
}

static json_t *goal_json(const measured *all, uint32_t goal) {
    throng_journey_stats stats = journeys_to(all->current, goal);
    uint64_t unfinished = all->unfinished[goal];
    if (stats.count == 0 && (unfinished == 0 || !all->current->settings->lists_unreached_goals))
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

static json_t *areas_section_json(const measured *all) {
    area_list areas = areas_of(all->current->world);
    if (!areas.ids)
        return NULL;
    json_t *results = json_object();
    for (size_t i = 0; i < areas.count; i++)
        results = with_member(results, label_of_area(all->current->world, areas.ids[i]).text,
                              area_json(all, areas.ids[i]));
    free(areas.ids);
    return results;
}

static json_t *section_json(const measured *all, const section *which) {
    const run *current = all->current;
    if (which->kind == THRONG_AREA)
        return areas_section_json(all);
    json_t *results = json_object();
    for (uint32_t i = 0; i < throng_count(current->scenario, which->kind); i++) {
        json_t *result = which->result_of(all, i);
        if (!json_is_null(result))
            results = with_member(results, throng_name(current->scenario, which->kind, i), result);
    }
    return results;
}

static json_t *with_unless_empty(json_t *results, const char *key, json_t *section) {
    if (!section || json_object_size(section) > 0)
        return with_member(results, key, section);
    json_decref(section);
    return results;
}

json_t *study_results_json(const run *current, const uint64_t *unfinished) {
    bool is_cut_off = false;
    for (uint32_t goal = 0; goal < throng_count(current->scenario, THRONG_GOAL); goal++)
        is_cut_off |= unfinished[goal] > 0;
    json_t *results = with_unless_empty(json_object(), "measures", measures_json(current->world));
    results = with_unless_empty(results, "levels", levels_json(current));
    results = with_unless_empty(results, "kinds", kinds_json(current->world, is_cut_off));
    return with_unless_empty(results, "trips", trips_json(current->world, is_cut_off));
}

json_t *named_results_json(const run *current) {
    uint64_t *unfinished = unfinished_journeys(current);
    if (!unfinished)
        return NULL;
    json_t *results = json_object();
    for (size_t i = 0; i < COUNT_OF(sections); i++)
        results = with_member(results, sections[i].key,
                              section_json(&(measured){current, unfinished}, &sections[i]));
    results = with_members(results, study_results_json(current, unfinished));
    free(unfinished);
    return with_station_results(results, current->world);
}

static void keep_only_dropped(json_t *results, const run *current, throng_kind kind) {
    const char *name;
    json_t *result;
    void *next;
    json_object_foreach_safe(results, next, name, result) {
        uint32_t index;
        if (kind == THRONG_AREA
                ? find_labelled_area(current->world, name, &index)
                : throng_find(current->scenario, kind, name, &index, NULL) == THRONG_OK)
            json_object_del(results, name);
    }
}

/* A measure whose definition has changed starts again, so its old results are kept too. */
static void forget_unchanged_measures(json_t *old, const throng_world *world) {
    const char *name;
    json_t *result, *now = measures_json(world);
    json_object_foreach(now, name, result) {
        if (json_equal(result, json_object_get(old, name)))
            json_object_del(old, name);
    }
    json_decref(now);
}

json_t *edit_json(const run *current, json_t *before) {
    for (size_t i = 0; i < COUNT_OF(sections); i++)
        keep_only_dropped(json_object_get(before, sections[i].key), current, sections[i].kind);
    forget_present_stations(before, current->scenario);
    forget_unchanged_measures(json_object_get(before, "measures"), current->world);
    json_object_del(before, "levels");
    json_object_del(before, "kinds");
    json_object_del(before, "trips");
    json_t *edit = json_pack("{s:f}", "seconds", seconds_at(current, current->ticks));
    return with_member(edit, "dropped", before);
}
