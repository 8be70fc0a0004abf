/* The columns for journeys by origin and destination. A file's columns are settled before any run
 * shows which trips are made, so there are some for every origin with every destination. */
#ifndef SWEEP_TRIP_COLUMNS_H
#define SWEEP_TRIP_COLUMNS_H

#include "common/json.h"
#include "throng/scenario.h"

enum { MOST_TRIPS_UNASKED = 200, MOST_TRIPS = 10000 };

/* Adds the trips that --trips chooses to `paths`. Without `choices`, it adds all the scenario's
 * unless they are too many. Each choice is FROM,TO, and they end with a null. */
exit_status add_trip_columns(json_t **paths, const throng_scenario *scenario, char *const *choices);

/* Refuses a choice that no scenario of the sweep had a trip for. */
exit_status check_trip_choices(json_t *paths, char *const *choices);

#endif
