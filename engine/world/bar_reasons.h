/* Why an agent may not do an action, for the reasons that the planner gives. */
#ifndef WORLD_BAR_REASONS_H
#define WORLD_BAR_REASONS_H

#include "systems/world.h"

bar_explainer bar_explainer_for(const throng_world *world, uint32_t row);

/* Agents with the same bars get the same reasons for them if this is the same too. */
uint64_t hash_own_bar_reasons(const throng_world *world, uint32_t row);

#endif
