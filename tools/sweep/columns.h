/* The results that a sweep keeps of each run, one to a column. They are members of the run's JSON
 * summary, and are named by their paths in it, such as "areas.Desk.mean_wait". */
#ifndef SWEEP_COLUMNS_H
#define SWEEP_COLUMNS_H

#include "common/json.h"
#include "throng/scenario.h"

/* `paths` is an object from each name to its path, in the order of the file. This adds those of
 * the scenario that it lacks, but for the trips'. */
json_t *with_columns_of(json_t *paths, const throng_scenario *scenario);

/* Adds a column for each of `members`, which ends with a null. `inner_name` may be null. */
json_t *with_columns(json_t *paths, const char *section, const char *name, const char *inner_name,
                     const char *const *members);

/* Fills in a value for each column, or NaN where the summary has none. */
void take_columns(json_t *paths, const json_t *summary, double *values);

static inline bool is_part(const json_t *path, size_t index, const char *word) {
    const char *part = json_string_value(json_array_get(path, index));
    return part && strcmp(part, word) == 0;
}

/* The last part of a path, unless that is a user's name; then it is empty. */
const char *member_of(const json_t *path);

/* How many columns after this one the agents whom it leaves out are counted; or 0. */
size_t columns_to_left_out(const json_t *path);

bool matches_pattern(const char *pattern, const char *name);

/* Refuses an option's pattern that matches no result. */
exit_status check_pattern(json_t *paths, const char *option, const char *pattern);

#endif
