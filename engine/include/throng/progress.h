/* How far agents have got with actions that have `keeps_progress`. */
#ifndef THRONG_PROGRESS_H
#define THRONG_PROGRESS_H

#include "throng/world.h"

/* An agent keeps the progress of this many actions: those that it was served in last. */
enum { THRONG_MAX_KEPT_PROGRESS = 4 };

/* The share of the action's time that each agent has behind it, from 0 to 1, whether the action is
 * under way or was interrupted. It is 0 once the action has completed, and for a stale id. */
THRONG_API throng_status throng_get_progress(const throng_world *world, const throng_agent *agents,
                                             size_t count, uint32_t action, double *shares,
                                             throng_error *error);

/* Each agent will next start the action from its beginning. One that is under way ends when it was
 * to, but keeps nothing if it is interrupted. This works like the batches of agents.h. */
THRONG_API throng_status throng_forget_progress(throng_world *world, const throng_agent *agents,
                                                size_t count, uint32_t action, uint8_t *statuses,
                                                throng_error *error);

#endif
