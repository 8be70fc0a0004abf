/* What a world may ask of its walk, beyond throng/walk.h. Calls that return a bool give false if
 * memory ran out. */
#ifndef WALK_INSIDE_H
#define WALK_INSIDE_H

#include "base/arena.h"
#include "base/error.h"
#include "base/parallel.h"
#include "throng/inspect.h"
#include "throng/walk.h"

/* Refuses a shape whose counts or numbers make no sense. */
throng_status shape_check(const throng_polygons *shape, const char *name, throng_error *error);

void walk_join_team(throng_walk *walk, team *team);
throng_walker_view walk_view(const throng_walk *walk);

/* Makes room for rows below `rows`, and for so many more walkers. */
bool walk_reserve(throng_walk *walk, size_t rows, size_t more);
/* No walker has this row or a higher one. */
uint32_t walk_row_limit(const throng_walk *walk);
bool walk_has(const throng_walk *walk, uint32_t row);
throng_point walk_facing(const throng_walk *walk, uint32_t row);
/* Whether it has lately lost most of its speed. */
bool walk_is_held_up(const throng_walk *walk, uint32_t row);
/* Whether its last look found no way on, or it has yet to look. */
bool walk_is_lost(const throng_walk *walk, uint32_t row);
/* Has one who should be in a site, and has been pushed out or has stopped, go in again. It may run
 * on many threads, for different rows. */
void walk_keep_entering(throng_walk *walk, uint32_t row, uint32_t site);
/* Writes two floats, measured from `origin`, every `stride` bytes of `xy`, for each of these rows
 * that has a walker. One who is outside counts, here and below, as being where it will come in. */
void walk_copy_positions(const throng_walk *walk, uint32_t first, uint32_t end, throng_point origin,
                         void *xy, size_t stride);

/* How many bodies of this radius a site has room for, counting no further than `enough`. */
size_t walk_room(const throng_walk *walk, uint32_t site, float radius, size_t enough);
/* The longer side of its box. */
float walk_frontage(const throng_walk *walk, uint32_t site);
throng_ground_state walk_ground_state(const throng_walk *walk, uint32_t ground);
/* The length may be more than were given places. */
uint32_t *walk_line_length(const throng_walk *walk, uint32_t site);

void walk_want_route(throng_walk *walk, uint32_t site);
bool walk_update_routes(throng_walk *walk);
/* Rises whenever the routes change. */
uint64_t walk_routings(const throng_walk *walk);
/* Whether from anywhere either all of the first so many sites are in reach, or none is. */
bool walk_routes_agree(const throng_walk *walk, uint32_t site_count);
/* These two may run on many threads, once the routes are up to date. The second needs what the
 * first gave. */
uint32_t walk_locate(const throng_walk *walk, uint32_t row);
float walk_distance_from(const throng_walk *walk, uint32_t row, uint32_t located, uint32_t site);

/* progress.c. These, too, may run on many threads. */

/* Whether the walker is in the site, or within `metres` of it with nothing between. */
bool walk_has_reached(const throng_walk *walk, uint32_t row, uint32_t site, float metres);
/* False while the routes are out of date, and for one who is on no level. */
bool walk_has_no_way(const throng_walk *walk, uint32_t row, uint32_t site);
/* Whether the test passes for anyone within `metres` of the walker, with nothing between. */
bool walk_is_next_to(const throng_walk *walk, uint32_t row, float metres,
                     bool (*passes)(const void *context, uint32_t other), const void *context);

/* Whether it is on no level, or waits for a link or for a way to open. */
bool walk_is_waiting(const throng_walk *walk, uint32_t row);
/* Roughly the cost of the rest of its route, for one who is on a level. */
float walk_remaining(const throng_walk *walk, uint32_t row);
/* The share of its speed that it is losing, from 0 to 1. */
float walk_lost_share(const throng_walk *walk, uint32_t row);
/* The share above is a moving average, so these seconds have been lost and have yet to show in it.
 */
float walk_unshown_loss(const throng_walk *walk, uint32_t row);

/* A place to stand, in the walk's own plane, and the nearest waypoint or THRONG_NONE. */
typedef struct foothold {
    float x, y;
    uint32_t waypoint;
} foothold;

typedef VECTOR(foothold) foothold_list;

/* These need the routes up to date. The list starts with the site's middle. */
bool walk_list_footholds(const throng_walk *walk, uint32_t site, float radius, memory *memory,
                         foothold_list *list);
/* The first is quick, but may miss a way that the second finds. */
bool walk_is_on_route(const throng_walk *walk, foothold from, uint32_t site);
bool walk_can_join_route(const throng_walk *walk, foothold from, uint32_t site);
throng_position walk_foothold_position(const throng_walk *walk, foothold foothold);

#endif
