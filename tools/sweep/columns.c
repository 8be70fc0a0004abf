#include "columns.h"

#include "common/results.h"
#include "throng/floor.h"
#include "throng/stations.h"

#include <fnmatch.h>
#include <math.h>
#include <string.h>

static const char *const totals[] = {"seconds", "spawned", "finished",          "active",
                                     "stuck",   "steps",   "evacuation_seconds"};
/* The last of each list counts those whom its means leave out. */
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

static const char *const cut_off_by_others[] = {"mean",    "p50",       "p90",        "p99",
                                                "longest", "mean_wait", "mean_delay", NULL};

/* `name` and then `member` may be null. */
static json_t *with_column(json_t *columns, const char *key, const char *name, const char *member) {
    json_t *title = json_sprintf("%s%s%s%s%s", key, name ? "." : "", name ? name : "",
                                 member ? "." : "", member ? member : "");
    columns =
        with_member(columns, json_string_value(title), json_pack("[s, s*, s*]", key, name, member));
    json_decref(title);
    return columns;
}

static json_t *with_area_columns(json_t *columns, const throng_scenario *scenario, uint32_t area) {
    const char *name = throng_name(scenario, THRONG_AREA, area);
    for (size_t i = 0; of_areas[i]; i++)
        columns = with_column(columns, "areas", name, of_areas[i]);
    for (uint32_t i = 0; i < throng_count(scenario, THRONG_GOOD); i++) {
        const char *good = throng_name(scenario, THRONG_GOOD, i);
        json_t *title = json_sprintf("areas.%s.stock.%s", name, good);
        columns = with_member(columns, json_string_value(title),
                              json_pack("[s, s, s, s]", "areas", name, "stock", good));
        json_decref(title);
    }
    return columns;
}

json_t *with_columns_of(json_t *columns, const throng_scenario *scenario) {
    for (size_t i = 0; i < COUNT_OF(totals); i++)
        columns = with_column(columns, totals[i], NULL, NULL);
    for (uint32_t goal = 0; goal < throng_count(scenario, THRONG_GOAL); goal++)
        for (size_t i = 0; throng_gives_goal(scenario, goal) && of_goals[i]; i++)
            columns = with_column(columns, "goals", throng_name(scenario, THRONG_GOAL, goal),
                                  of_goals[i]);
    for (uint32_t area = 0; area < throng_count(scenario, THRONG_AREA); area++)
        columns = with_area_columns(columns, scenario, area);
    const char *name;
    for (uint32_t line = 0; (name = throng_gate_line_name(scenario, line)); line++)
        for (size_t i = 0; of_gate_lines[i]; i++)
            columns = with_column(columns, "gate_lines", name, of_gate_lines[i]);
    for (uint32_t vehicle = 0; (name = throng_vehicle_name(scenario, vehicle)); vehicle++)
        for (size_t i = 0; of_vehicles[i]; i++)
            columns = with_column(columns, "vehicles", name, of_vehicles[i]);
    const throng_stairs_def *stairs;
    for (uint32_t index = 0; (stairs = throng_stairs_of(scenario, index)); index++)
        for (size_t i = 0; stairs->name && of_stairs[i]; i++)
            columns = with_column(columns, "stairs", stairs->name, of_stairs[i]);
    json_t *events = timed_events(scenario), *number;
    json_object_foreach(events, name, number) {
        columns = with_column(columns, "events", name, "seconds");
    }
    json_decref(events);
    for (uint32_t action = 0; action < throng_count(scenario, THRONG_ACTION); action++)
        columns =
            with_column(columns, "actions", throng_name(scenario, THRONG_ACTION, action), NULL);
    return columns;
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
    const char *key = NULL;
    for (size_t i = 0; i < json_array_size(path); i++) {
        key = json_string_value(json_array_get(path, i));
        if (i == 2 && is_mean_over_nobody(summary, key))
            return NAN;
        summary = json_object_get(summary, key);
    }
    if (json_is_number(summary))
        return json_number_value(summary);
    /* A summary leaves out a goal that nobody had, and that 0 belongs in the mean. */
    return key && json_array_size(path) == 3 &&
                   (strcmp(key, "journeys") == 0 || strcmp(key, "unfinished") == 0)
               ? 0
               : NAN;
}

void take_columns(json_t *columns, const json_t *summary, double *values) {
    const char *name;
    json_t *path;
    json_object_foreach(columns, name, path) {
        *values++ = value_at_path(summary, path);
    }
}

/* How many columns further on those whom a column leaves out are counted; or 0. */
static size_t columns_to_left_out(const json_t *path) {
    const char *member = json_string_value(json_array_get(path, 2));
    if (!cut_off_by_others[index_of_word(cut_off_by_others, member)])
        return 0;
    const char *section = json_string_value(json_array_get(path, 0));
    bool is_goal = strcmp(section, "goals") == 0;
    if (!is_goal && strcmp(section, "areas") != 0)
        return 0;
    const char *const *members = is_goal ? of_goals : of_areas;
    return index_of_word(members, NULL) - 1 - index_of_word(members, member);
}

bool is_cut_off(const json_t *path, const double *value, run_ending ending) {
    const char *key = json_string_value(json_array_get(path, 0));
    if (strcmp(key, "evacuation_seconds") == 0 || strcmp(key, "events") == 0)
        return isnan(*value) && ending != RUN_EMPTIED;
    size_t distance = columns_to_left_out(path);
    return distance > 0 && value[distance] > 0;
}

int better_direction(const json_t *path) {
    static const char *const better_lower[] = {"stuck",         "evacuation_seconds",
                                               "mean",          "p50",
                                               "p90",           "p99",
                                               "longest",       "mean_delay",
                                               "unfinished",    "abandoned",
                                               "turned_away",   "mean_wait",
                                               "longest_wait",  "mean_queue",
                                               "longest_queue", "unserved",
                                               "left_behind",   NULL};
    /* The last part of any other path is a user's name. */
    size_t length = json_array_size(path);
    const char *last = length % 2 ? json_string_value(json_array_get(path, length - 1)) : NULL;
    bool is_event = strcmp(json_string_value(json_array_get(path, 0)), "events") == 0;
    return is_event || better_lower[index_of_word(better_lower, last)] ? -1 : 0;
}

bool is_headline(const char *name) {
    static const char *const headlines[] = {"finished", "active", "stuck", "evacuation_seconds",
                                            "goals.*.mean"};
    for (size_t i = 0; i < COUNT_OF(headlines); i++)
        if (matches_pattern(headlines[i], name))
            return true;
    return false;
}

bool matches_pattern(const char *pattern, const char *name) {
    return strcmp(pattern, name) == 0 || fnmatch(pattern, name, FNM_CASEFOLD) == 0;
}

exit_status check_pattern(json_t *columns, const char *option, const char *pattern) {
    const char *name;
    json_t *path;
    json_object_foreach(columns, name, path) {
        if (matches_pattern(pattern, name))
            return EXIT_DONE;
    }
    return fail(EXIT_BAD_INPUT,
                "--%s \"%s\" matches no result; they are named like finished, goals.NAME.p90, "
                "areas.NAME.mean_wait and actions.NAME",
                option, pattern);
}
