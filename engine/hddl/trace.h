/* How a search got to each point, as lists that run backwards and share their beginnings. */
#ifndef HIERARCHY_TRACE_H
#define HIERARCHY_TRACE_H

#include "hddl/grammar.h"

enum { TRACE_ACTION = -1, TRACE_CALL = -2 };

/* A method follows its subtasks, except one that it leaves to a tail call. */
typedef struct trace_event {
    uint32_t earlier; /* Lists end at event 0. */
    int32_t what;     /* A rule, or one of the two above. */
    uint32_t value;   /* The ground task; for a call, the last event inside it. */
} trace_event;

typedef struct traces {
    VECTOR(trace_event) events;
    tuples tasks; /* A symbol and its arguments, which a call may leave UNBOUND. */
} traces;

typedef struct plan_node {
    uint32_t task; /* Its number in the traces' `tasks`. */
    uint32_t rule; /* THRONG_NONE for an action. */
} plan_node;

/* Each node comes after its subtasks. The root and the test of the goal are left out. */
typedef VECTOR(plan_node) plan_tree;

plan_tree trace_to_tree(const grammar *g, const traces *all, uint32_t last_event);

#endif
