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

/* One thread's memory of the goals that it has given in a cycle. */
typedef struct order {
    redirection redirection;
    const mind *mind;
    bool resumes;
} order;

/* intentions.c: gives their goals to those who are not doing as they have chosen. Blocks may go at
 * once, and give_goals then sees to any whom they leave. Likewise false if memory ran out. */
bool prepare_orders(throng_world *world);
void open_orders(order *orders, const mind *mind);
void give_goals_in_block(throng_world *world, order *order, const mind_block *block);
bool give_goals(throng_world *world);

#endif
