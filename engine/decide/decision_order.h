/* The order in which a diagram's open decisions are taken. */
#ifndef DECIDE_DECISION_ORDER_H
#define DECIDE_DECISION_ORDER_H

#include "decide/diagram.h"

typedef struct decision_order {
    uint32_t *nodes, count;
} decision_order;

/* Inference lets each decision know all that earlier ones knew. Where no path joins two decisions,
 * this finds an order in which that gains nobody anything, or else refuses the diagram. */
throng_status order_decisions(const throng_diagram *diagram, const uint32_t *evidence, arena *arena,
                              decision_order *order, throng_error *error);

#endif
