#include "meanings.h"

#include "columns.h"

#include <math.h>

/* The times of which less is better. */
static const char *const times[] = {
    "evacuation_seconds", "clearance_seconds", "mean",         "p50", "p90", "p99", "longest",
    "mean_delay",         "mean_wait",         "longest_wait", NULL};

static bool is_among(const char *const *words, const char *word) {
    return words[index_of_word(words, word)] != NULL;
}

static int better_direction(const json_t *path) {
    static const char *const failures[] = {"stuck",    "unfinished",  "abandoned", "turned_away",
                                           "unserved", "left_behind", NULL};
    /* A mean density or queue is over the run, so a design that ends sooner may raise it. */
    static const char *const crowding[] = {"longest_queue", "peak_density", "seconds_above", NULL};
    const char *member = member_of(path);
    if (is_part(path, 0, "events") || is_among(times, member) || is_among(failures, member) ||
        is_among(crowding, member))
        return -1;
    return strcmp(member, "mean_speed") == 0;
}

static const char *unit_of(const json_t *path) {
    static const char *const other_times[] = {"seconds",    "seconds_above", "last",
                                              "mean_dwell", "mean_ride",     NULL};
    const char *member = member_of(path);
    if (is_among(times, member) || is_among(other_times, member))
        return "seconds";
    if (strstr(member, "_density"))
        return "people a square metre";
    if (strstr(member, "_flow"))
        return "people a second";
    return strcmp(member, "mean_speed") == 0 ? "metres a second" : "";
}

static bool is_headline(const json_t *path) {
    static const char *const totals[] = {"finished", "active", "stuck", "evacuation_seconds", NULL};
    static const char *const of_measures[] = {"crossings",    "peak_flow",     "mean_density",
                                              "peak_density", "seconds_above", NULL};
    if (is_part(path, 0, "goals"))
        return is_part(path, 2, "mean");
    return is_among(is_part(path, 0, "measures") ? of_measures : totals, member_of(path));
}

static cut_off_rule cut_off_rule_of(const json_t *path) {
    if (is_part(path, 0, "evacuation_seconds") || is_part(path, 0, "events"))
        return CUT_OFF_IF_MISSING;
    if (is_part(path, 0, "levels"))
        return CUT_OFF_IF_STOPPED;
    if (is_part(path, 0, "kinds") || is_part(path, 0, "trips"))
        return strcmp(member_of(path), "journeys") == 0 ? NEVER_CUT_OFF : CUT_OFF_BY_ANY_JOURNEY;
    return columns_to_left_out(path) > 0 ? CUT_OFF_BY_OWN_COUNT : NEVER_CUT_OFF;
}

meaning meaning_of(const json_t *path) {
    return (meaning){.better = better_direction(path),
                     .unit = unit_of(path),
                     .is_headline = is_headline(path),
                     .is_of_trip = is_part(path, 0, "trips"),
                     .counts_journeys = strcmp(member_of(path), "journeys") == 0,
                     .counts_unfinished = strcmp(member_of(path), "unfinished") == 0,
                     .cut_off = cut_off_rule_of(path),
                     .distance = columns_to_left_out(path)};
}

bool is_cut_off(const meaning *result, const double *value, run_ending ending,
                bool has_unfinished) {
    switch (result->cut_off) {
    case CUT_OFF_IF_MISSING:
        return isnan(*value) && ending != RUN_EMPTIED;
    case CUT_OFF_IF_STOPPED:
        return ending != RUN_EMPTIED && ending != RUN_AT_REST;
    case CUT_OFF_BY_OWN_COUNT:
        return value[result->distance] > 0;
    case CUT_OFF_BY_ANY_JOURNEY:
        return has_unfinished;
    default:
        return false;
    }
}
