/* Whether everyone can get where they may need to go. */
#ifndef SCENARIO_FLOOR_REACH_H
#define SCENARIO_FLOOR_REACH_H

#include "scenario/floor_plan.h"

/* An area must be in reach of some entry, and an entry of some area. No part of an entry, or of an
 * end of stairs, may be cut off from an action that the rest can walk to. */
throng_status check_reach(const throng_scenario *scenario, throng_walk *walk,
                          const source_location *site_locations, throng_error *error);

#endif
