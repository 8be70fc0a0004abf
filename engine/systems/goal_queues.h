/* Queueing goals, for the host and for events. */
#ifndef SYSTEMS_GOAL_QUEUES_H
#define SYSTEMS_GOAL_QUEUES_H

#include "systems/world.h"

/* Each of the two that prepare makes room for a batch of the call after it. False if memory ran
 * out. */
bool prepare_to_queue(throng_world *world, uint32_t goal, size_t count);
/* `order` has the goal and its `then`, and serves for the agents that can start at once. */
void queue_goal(throng_world *world, uint32_t row, redirection *order);

bool prepare_to_clear(throng_world *world);
void clear_queued_goals(throng_world *world, uint32_t row);

#endif
