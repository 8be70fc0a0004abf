/* The numbers that a sweep keeps of each run. They are members of the run's JSON summary, and are
 * named by their paths in it, such as "areas.Desk.mean_wait". */
#ifndef SWEEP_MEASURES_H
#define SWEEP_MEASURES_H

#include "common/endings.h"
#include "common/json.h"
#include "throng/scenario.h"

/* `measures` is an object from each name to its path, in the order of the columns. This adds
 * those of the scenario that it lacks. */
json_t *with_measures_of(json_t *measures, const throng_scenario *scenario);

/* Fills in a value for each measure, or NaN where the summary has none. */
void take_measures(json_t *measures, const json_t *summary, double *values);

/* Whether a run stopped with agents whom the measure leaves out. `value` is in the run's row. */
bool is_cut_off(const json_t *path, const double *value, run_ending ending);

#endif
