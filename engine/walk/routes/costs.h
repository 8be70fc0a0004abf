/* What routes cost. Costs are whole numbers, so that a table which is repaired holds exactly what
 * one made afresh would. */
#ifndef WALK_ROUTES_COSTS_H
#define WALK_ROUTES_COSTS_H

#include "base/geometry.h"

/* Centimetres of bare floor. A closed door adds SHUT, which outweighs any distance. So a route goes
 * round if it can, and otherwise leads up to the door. */
typedef uint64_t route_cost;

#define SHUT (UINT64_C(1) << 32)
#define NO_ROUTE ((UINT64_C(1) << 40) - 1)
/* What a second of riding or waiting costs, beside a metre of floor. */
#define METRES_A_SECOND 1.2F

static inline route_cost cost_sum(route_cost a, route_cost b) {
    return MIN(a + b, NO_ROUTE);
}

static inline route_cost cost_of_metres(float metres) {
    return (route_cost)(MIN(metres, 4e7F) * 100 + 0.5F);
}

static inline route_cost cost_of_seconds(float seconds) {
    return cost_of_metres(seconds * METRES_A_SECOND);
}

/* This leaves closed doors out of account. */
static inline float metres_in(route_cost cost) {
    return (float)(uint32_t)cost / 100;
}

static inline float seconds_in(route_cost cost) {
    return metres_in(cost) / METRES_A_SECOND;
}

/* A cost above an index of 24 bits, so that legs compare as their costs do. */
typedef uint64_t leg;

enum { LEG_INDEX_BITS = 24, LEG_INDEXES = 1 << LEG_INDEX_BITS };

static inline leg leg_to(uint32_t index, route_cost cost) {
    return cost << LEG_INDEX_BITS | index;
}

static inline route_cost leg_cost(leg leg) {
    return leg >> LEG_INDEX_BITS;
}

static inline uint32_t leg_index(leg leg) {
    return (uint32_t)(leg & (LEG_INDEXES - 1));
}

#endif
