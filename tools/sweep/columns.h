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

#endif
