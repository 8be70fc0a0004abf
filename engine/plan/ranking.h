/* The order in which one agent tries the methods of a task that does not go by file order. */
#ifndef PLAN_RANKING_H
#define PLAN_RANKING_H

#include "domain/domain.h"

/* The method to try after `previous`, or first if that is THRONG_NONE. `luck` is the agent's draw
 * for this decision. The first method that leads to a plan is then picked with odds in proportion
 * to its weight among those that do. */
uint32_t method_after(const domain *domain, uint32_t task, uint32_t previous, uint64_t luck);

#endif
