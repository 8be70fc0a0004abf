/* Joins the agents' minds to the crowd. Each phase of the tick here does nothing unless the
 * scenario has a mind and a cycle is due. */
#ifndef WORLD_MINDS_H
#define WORLD_MINDS_H

#include "world/world.h"

/* minds.c. Those that return a bool give false if memory ran out, and may be called again. */
bool init_minds(throng_world *world);
bool reserve_minds(throng_world *world);
bool run_minds(throng_world *world);
bool obey_minds(throng_world *world);
crowd_view view_of(const crowd *crowd);
/* What the attributes and choices add to the digest. */
uint64_t minds_digest(const throng_world *world);

/* intentions.c: finds those of a block who are not doing as they have chosen, and then gives them
 * their goals. The second returns false if memory ran out, and may be called again to go on. */
void find_reordered(const mind_block *block, const crowd *crowd);
bool give_goals(throng_world *world);

#endif
