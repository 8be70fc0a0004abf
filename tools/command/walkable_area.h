/* Where people can walk, as valid polygons for other tools. */
#ifndef COMMAND_WALKABLE_AREA_H
#define COMMAND_WALKABLE_AREA_H

#include "common/failure.h"
#include "throng/floor.h"

typedef struct floor_state {
    const throng_scenario *scenario;
    const bool *closed; /* For each piece of ground. */
    const throng_walker *walkers;
    size_t walker_count;
} floor_state;

/* Gives a GEOMETRYCOLLECTION of the polygons of each level, which the caller frees. Closed ground
 * is left out, and so is whatever it cuts off from all walkers, entries and stairs. */
exit_status walkable_area_wkt(const floor_state *floor, char **wkt);

#endif
