/* What the places keep for each agent. */
#ifndef PLACES_VISITOR_H
#define PLACES_VISITOR_H

#include "base/geometry.h"

typedef enum stage { NO_VISIT, TRAVELLING, IN_QUEUE, IN_SERVICE } stage;

/* An agent, as this layer sees it. While it travels by the clock, `at` is where it set out. */
typedef struct visitor {
    vec at;
    float speed;
    uint32_t area;  /* With no visit, the last that it went to; or THRONG_NONE. */
    uint32_t since; /* The tick in which this stage began. */
    /* Within a tick, one that `is_assigned` has no visit, and is about to depart for `area`. */
    uint32_t action : 23, is_assigned : 1, stage : 2, priority : 5, takes_place : 1;
} visitor;

/* The time that an agent has lost on its journey. */
typedef struct delay {
    float seconds;
    uint32_t stuck_since_plus_one; /* A tick, while a closure or a line leaves it stuck. */
} delay;

typedef struct queue_node {
    uint32_t ahead, behind;
} queue_node;

/* A place that is kept between actions. All zeros is none. */
typedef struct claim {
    uint32_t area_plus_one : 31, takes_place : 1;
} claim;

#endif
