/* The order in which one agent tries the methods of a task that does not go by file order. */
#ifndef PLAN_RANKING_H
#define PLAN_RANKING_H

#include "domain/domain.h"

/* Says how far or how crowded a method is for an agent; the lowest goes first. */
typedef struct method_scorer {
    double (*score)(const void *context, uint32_t agent, throng_method_rule rule, uint32_t method);
    const void *context;
} method_scorer;

/* All that one agent's order of methods depends on, in one decision. */
typedef struct method_order {
    uint64_t random_bits;
    const method_scorer *method_scorer; /* With no `score`, all methods tie. */
    uint32_t agent;
} method_order;

/* The method to try after `previous`, or first if that is THRONG_NONE. By weight, the first that
 * leads to a plan is picked with odds in proportion to its weight among those that do. Ties in
 * distance or crowding are broken at random. */
uint32_t method_after(const domain *domain, uint32_t task_number, uint32_t previous,
                      const method_order *method_order);

#endif
