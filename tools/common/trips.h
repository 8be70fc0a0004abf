/* Journeys by kind, and by origin and destination. */
#ifndef COMMON_TRIPS_H
#define COMMON_TRIPS_H

#include "json.h"
#include "throng/trips.h"

/* `is_cut_off` says that some journeys are unfinished. The first is an object by kind, and leaves
 * out agents of no kind. The second is one by origin, of objects by destination. */
json_t *kinds_json(throng_world *world, bool is_cut_off);
json_t *trips_json(throng_world *world, bool is_cut_off);

/* Arrays of the names that the trips of this scenario may have. */
json_t *origin_labels(const throng_scenario *scenario);
json_t *destination_labels(const throng_scenario *scenario);

#endif
