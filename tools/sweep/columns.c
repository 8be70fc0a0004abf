#include "columns.h"

#include "common/results.h"
#include "throng/floor.h"
#include "throng/measures.h"
#include "throng/stations.h"

#include <fnmatch.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

static const char *const totals[] = {"seconds", "spawned", "finished",           "active",
                                     "stuck",   "steps",   "evacuation_seconds", NULL};
/* For goals and areas, the last of the list counts those whom its means leave out. */
static const char *const of_goals[] = {"journeys", "mean",       "p50",        "p90", "p99",
                                       "longest",  "mean_delay", "unfinished", NULL};
static const char *const of_gate_lines[] = {
    "served", "mean_wait", "longest_wait", "mean_delay", "mean_queue", "use", NULL};
static const char *const of_vehicles[] = {"boarded", "alighted", "left_behind", "mean_dwell", NULL};
static const char *const of_stairs[] = {"riders",    "most_aboard", "mean_wait", "longest_wait",
                                        "mean_ride", "use",         NULL};
static const char *const of_areas[] = {"served",       "abandoned",  "turned_away", "mean_wait",
                                       "longest_wait", "mean_delay", "mean_queue",  "longest_queue",
                                       "use",          "unserved",   NULL};
static const char *const of_lines[] = {"crossings", "forward", "backward", "mean_flow",
                                       "peak_flow", "last",    NULL};
static const char *const of_shapes[] = {"mean_density", "peak_density", "mean_speed",
                                        "seconds_above", NULL};
static const char *const of_levels[] = {"clearance_seconds", NULL};
static const char *const of_kinds[] = {"journeys", "mean", "mean_delay", NULL};

static const char *const cut_off_by_others[] = {"mean",    "p50",       "p90",        "p99",
                                                "longest", "mean_wait", "mean_delay", NULL};

/* Takes over the path. */
static json_t *with_path(json_t *paths, json_t *path) {
    json_t *name = json_incref(json_array_get(path, 0));
    for (size_t i = 1; name && i < json_array_size(path); i++) {
        json_t *longer = json_sprintf("%s.%s", json_string_value(name),
                                      json_string_value(json_array_get(path, i)));
        json_decref(name);
        name = longer;
    }
    paths = with_member(paths, json_string_value(name), path);
    json_decref(name);
    return paths;
}

json_t *with_columns(json_t *paths, const char *section, const char *name, const char *inner_name,
                     const char *const *members) {
    for (size_t i = 0; members[i]; i++)
        paths =
            with_path(paths, json_pack("[s*, s*, s*, s]", section, name, inner_name, members[i]));
    return paths;
}

static json_t *with_area_columns(json_t *paths, const throng_scenario *scenario, uint32_t area) {
    const char *name = throng_name(scenario, THRONG_AREA, area);
    paths = with_columns(paths, "areas", name, NULL, of_areas);
    for (uint32_t i = 0; i < throng_count(scenario, THRONG_GOOD); i++)
        paths = with_path(paths, json_pack("[s, s, s, s]", "areas", name, "stock",
                                           throng_name(scenario, THRONG_GOOD, i)));
    return paths;
}

static json_t *with_floor_columns(json_t *paths, const throng_scenario *scenario) {
    const throng_measure_def *def;
    for (uint32_t i = 0; (def = throng_measure_of(scenario, i)); i++)
        paths = with_columns(paths, "measures", def->name, NULL,
                             def->line_count > 0 ? of_lines : of_shapes);
    for (uint32_t level = 0; throng_level_of(scenario, level); level++) {
        char number[16];
        snprintf(number, sizeof number, "%" PRIu32, level);
        paths = with_columns(paths, "levels", number, NULL, of_levels);
    }
    return paths;
}

json_t *with_columns_of(json_t *paths, const throng_scenario *scenario) {
    paths = with_columns(paths, NULL, NULL, NULL, totals);
    for (uint32_t goal = 0; goal < throng_count(scenario, THRONG_GOAL); goal++)
        if (throng_gives_goal(scenario, goal))
            paths = with_columns(paths, "goals", throng_name(scenario, THRONG_GOAL, goal), NULL,
                                 of_goals);
    for (uint32_t area = 0; area < throng_count(scenario, THRONG_AREA); area++)
        paths = with_area_columns(paths, scenario, area);
    const char *name;
    for (uint32_t line = 0; (name = throng_gate_line_name(scenario, line)); line++)
        paths = with_columns(paths, "gate_lines", name, NULL, of_gate_lines);
    for (uint32_t vehicle = 0; (name = throng_vehicle_name(scenario, vehicle)); vehicle++)
        paths = with_columns(paths, "vehicles", name, NULL, of_vehicles);
    const throng_stairs_def *stairs;
    for (uint32_t index = 0; (stairs = throng_stairs_of(scenario, index)); index++)
        if (stairs->name)
            paths = with_columns(paths, "stairs", stairs->name, NULL, of_stairs);
    json_t *events = timed_events(scenario), *number;
    json_object_foreach(events, name, number) {
        paths = with_path(paths, json_pack("[s, s, s]", "events", name, "seconds"));
    }
    json_decref(events);
    for (uint32_t action = 0; action < throng_count(scenario, THRONG_ACTION); action++)
        paths = with_path(
            paths, json_pack("[s, s]", "actions", throng_name(scenario, THRONG_ACTION, action)));
    paths = with_floor_columns(paths, scenario);
    for (uint32_t kind = 0; kind < throng_count(scenario, THRONG_AGENT_KIND) &&
                            throng_count(scenario, THRONG_AREA) > 0;
         kind++)
        paths = with_columns(paths, "kinds", throng_name(scenario, THRONG_AGENT_KIND, kind), NULL,
                             of_kinds);
    return paths;
}

const char *member_of(const json_t *path) {
    size_t length = json_array_size(path);
    bool ends_in_name = is_part(path, 0, "actions") || (is_part(path, 0, "areas") && length == 4);
    return ends_in_name ? "" : json_string_value(json_array_get(path, length - 1));
}

/* A summary has 0 for the means of an area that served nobody, and that 0 is no wait. */
static bool is_mean_over_nobody(const json_t *results, const char *key) {
    const json_t *served = json_object_get(results, "served");
    served = served ? served : json_object_get(results, "riders");
    return served && json_integer_value(served) == 0 &&
           (strcmp(key, "mean_wait") == 0 || strcmp(key, "mean_delay") == 0 ||
            strcmp(key, "mean_ride") == 0);
}

static double value_at_path(const json_t *summary, const json_t *path) {
    for (size_t i = 0; i < json_array_size(path); i++) {
        const char *key = json_string_value(json_array_get(path, i));
        if (i == 2 && is_mean_over_nobody(summary, key))
            return NAN;
        summary = json_object_get(summary, key);
    }
    if (json_is_number(summary))
        return json_number_value(summary);
    /* A summary leaves out a goal, kind or trip that nobody had, and that 0 belongs in the mean. */
    const char *member = member_of(path);
    return strcmp(member, "journeys") == 0 || strcmp(member, "unfinished") == 0 ? 0 : NAN;
}

void take_columns(json_t *paths, const json_t *summary, double *values) {
    const char *name;
    json_t *path;
    json_object_foreach(paths, name, path) {
        *values++ = value_at_path(summary, path);
    }
}

size_t columns_to_left_out(const json_t *path) {
    const char *member = json_string_value(json_array_get(path, 2));
    if (!cut_off_by_others[index_of_word(cut_off_by_others, member)])
        return 0;
    bool is_goal = is_part(path, 0, "goals");
    if (!is_goal && !is_part(path, 0, "areas"))
        return 0;
    const char *const *members = is_goal ? of_goals : of_areas;
    return index_of_word(members, NULL) - 1 - index_of_word(members, member);
}

bool matches_pattern(const char *pattern, const char *name) {
    return strcmp(pattern, name) == 0 || fnmatch(pattern, name, FNM_CASEFOLD) == 0;
}

exit_status check_pattern(json_t *paths, const char *option, const char *pattern) {
    const char *name;
    json_t *path;
    json_object_foreach(paths, name, path) {
        if (matches_pattern(pattern, name))
            return EXIT_DONE;
    }
    if (strncmp(pattern, "trips.", strlen("trips.")) == 0)
        return fail(EXIT_BAD_INPUT,
                    "--%s \"%s\" matches no result; they are named like trips.FROM.TO.mean_delay, "
                    "and --trips FROM,TO adds those of a large scenario",
                    option, pattern);
    return fail(EXIT_BAD_INPUT,
                "--%s \"%s\" matches no result; they are named like finished, goals.NAME.p90, "
                "areas.NAME.mean_wait and measures.NAME.peak_density",
                option, pattern);
}
