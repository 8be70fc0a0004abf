/* Goals that wait their turn, as with shift-click in a strategy game. These calls on batches work
 * like those of agents.h. */
#ifndef THRONG_ORDERS_H
#define THRONG_ORDERS_H

#include "throng/world.h"

typedef struct throng_order {
    uint32_t goal;
    throng_then then;
    uint64_t reserved[2];
} throng_order;

/* Gives each agent the goal once it has reached its present one, and those queued before. It starts
 * in the tick after that THRONG_FINISHED event; an agent with no goal starts in the next tick.
 * `then` is THRONG_LEAVE or THRONG_STAY, and no agent leaves on reaching a goal that has another
 * behind it. throng_set_goal, or an event's goal, empties the queue unless it is a detour. */
THRONG_API throng_status throng_queue_goal(throng_world *world, const throng_agent *agents,
                                           size_t count, uint32_t goal, throng_then then,
                                           uint8_t *statuses, throng_error *error);

/* Each agent goes on with its present goal, and then does as the `then` of that goal said. */
THRONG_API throng_status throng_clear_orders(throng_world *world, const throng_agent *agents,
                                             size_t count, uint8_t *statuses, throng_error *error);

/* How many goals wait behind each agent's present one. A stale id reads as 0. */
THRONG_API throng_status throng_count_orders(const throng_world *world, const throng_agent *agents,
                                             size_t count, uint32_t *lengths, throng_error *error);

/* Writes up to `room` of the agent's queued goals, the next one first, and returns how many it has.
 */
THRONG_API size_t throng_get_orders(const throng_world *world, throng_agent agent,
                                    throng_order *orders, size_t room);

#endif
