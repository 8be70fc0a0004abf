/* Working out the rest of any of an agent's plans. */
#ifndef WORLD_PLAN_PREVIEW_H
#define WORLD_PLAN_PREVIEW_H

#include "systems/world.h"

/* Where an agent is in one of its plans. */
typedef struct plan_point {
    const frames *frames;
    position at;
    bool is_acting;     /* The step `at` is under way. */
    uint32_t completed; /* An action whose effects the facts have yet to take, or THRONG_NONE. */
} plan_point;

/* The point in the plan that the agent follows. Returns false if it is idle. */
bool find_plan_point(const throng_world *world, uint32_t row, plan_point *point);

/* `plan` points into `preview`. Returns false if memory ran out. */
bool preview_plan(throng_world *world, uint32_t row, plan_point point, plan_preview *preview,
                  throng_agent_plan *plan);

#endif
