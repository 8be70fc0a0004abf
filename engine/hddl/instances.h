/* The ground methods that a problem's network can come to, for a crowd to choose among. */
#ifndef HIERARCHY_INSTANCES_H
#define HIERARCHY_INSTANCES_H

#include "hddl/grammar.h"
#include "pddl/grounding.h"

typedef struct instances {
    tuples methods;      /* A rule and its objects. */
    tuples tasks;        /* A compound task's symbol and its objects. */
    id_list *methods_of; /* For each task, those of its methods that might be finished, in order. */
} instances;

/* `known` has the reachable atoms and actions, and takes any error. */
instances find_instances(const grammar *g, grounding *known);

/* Binds the method's parameters in `known`, and returns its rule. */
const rule *bind_method(const grammar *g, const instances *all, uint32_t method, grounding *known);

#endif
