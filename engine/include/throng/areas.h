/* Areas as objects, which a host creates, moves and destroys between ticks.
 *
 * An area is known by its id, which serves wherever a call or an event has an area. A scenario's
 * area has its number as its id. A created area's id has its top bit set, lasts through edits and
 * snapshots, and is never given to another area. A call with an id that names no area fails. */
#ifndef THRONG_AREAS_H
#define THRONG_AREAS_H

#include "throng/venue.h"

enum { THRONG_MAX_CREATED_AREAS = (1 << 21) - 1 };

/* The definition needs no name, but a name must not be that of another area. From then on, its
 * actions can be done only at areas. */
THRONG_API throng_status throng_create_area(throng_world *world, const throng_area_def *def,
                                            uint32_t *id, throng_error *error);
/* Gives an area a new shape, of `count` corners. Those who are in it move with it. Those on their
 * way go to its new place, and the next tick has a THRONG_DIVERTED visit for each. */
THRONG_API throng_status throng_move_area(throng_world *world, uint32_t area, const double *xy,
                                          size_t count, throng_error *error);
/* In the next tick, everyone in the area or on the way to it is displaced. At once, agents give up
 * the places that they keep there, and let go of it as a target. Its stock goes with it. */
THRONG_API throng_status throng_destroy_area(throng_world *world, uint32_t area,
                                             throng_error *error);
/* Makes room for this many created areas, so that no later call pauses to make it. */
THRONG_API throng_status throng_reserve_areas(throng_world *world, size_t areas,
                                              throng_error *error);

/* Writes up to `room` ids, with the scenario's areas first, and returns how many areas there are.
 */
THRONG_API size_t throng_list_areas(const throng_world *world, uint32_t *ids, size_t room);
THRONG_API bool throng_has_area(const throng_world *world, uint32_t area);
THRONG_API throng_status throng_find_area(const throng_world *world, const char *name, uint32_t *id,
                                          throng_error *error);
/* The name is empty if the area has none, and null if there is no such area. It lasts until the
 * next call that changes an area, or an edit. */
THRONG_API const char *throng_area_name(const throng_world *world, uint32_t area);
/* The corners last as long as a name does. There are none if there is no such area. */
THRONG_API throng_shape throng_area_shape(const throng_world *world, uint32_t area);
/* The level of the floor that it is on; 0 if there is no such area. */
THRONG_API uint32_t throng_area_level(const throng_world *world, uint32_t area);

#endif
