/* The results that a sweep keeps of each run, one to a column. They are members of the run's JSON
 * summary, and are named by their paths in it, such as "areas.Desk.mean_wait". */
#ifndef SWEEP_COLUMNS_H
#define SWEEP_COLUMNS_H

#include "common/endings.h"
#include "common/json.h"
#include "throng/scenario.h"

/* `columns` is an object from each name to its path, in the order of the file. This adds
 * those of the scenario that it lacks. */
json_t *with_columns_of(json_t *columns, const throng_scenario *scenario);

/* Fills in a value for each column, or NaN where the summary has none. */
void take_columns(json_t *columns, const json_t *summary, double *values);

/* Whether a run stopped with agents whom the column leaves out. `value` is in the run's row. */
bool is_cut_off(const json_t *path, const double *value, run_ending ending);

/* -1 if less of the result is better, 1 if more is, and 0 if that depends. */
int better_direction(const json_t *path);

/* Whether a sweep shows the result unless asked for others. */
bool is_headline(const char *name);

bool matches_pattern(const char *pattern, const char *name);

/* Refuses an option's pattern that matches no result. */
exit_status check_pattern(json_t *columns, const char *option, const char *pattern);

#endif
