/* The sites of the areas that a host creates or moves on a floor. */
#ifndef SYSTEMS_FLOOR_SITES_H
#define SYSTEMS_FLOOR_SITES_H

#include "systems/world.h"
#include "walk/sites.h"

typedef struct new_site {
    site site; /* Absent if the area has no shape. */
    bool has_written_line;
} new_site;

/* These do nothing in a world with no walk. What either of the first two has prepared must be put.
 * `def` gives the name, the level and the line. */
throng_status prepare_site(throng_world *world, uint32_t area, const throng_area_def *def,
                           throng_shape shape, new_site *site, throng_error *error);
throng_status prepare_moved_site(throng_world *world, uint32_t area, throng_shape shape,
                                 new_site *site, throng_error *error);
void put_site(throng_world *world, uint32_t area, const new_site *site);
/* Refuses what prepare_site would, and prepares nothing. */
throng_status check_site(throng_world *world, const throng_area_def *def, throng_shape shape,
                         throng_error *error);

/* Gives a site to each created or moved area that a migration has brought. One that is off the
 * floor keeps the scenario's site, or has none. False if memory ran out. */
bool restore_sites(throng_world *world);

#endif
