/* A problem's network as tasks of a scenario. */
#ifndef HIERARCHY_EXPORT_TASKS_H
#define HIERARCHY_EXPORT_TASKS_H

#include "pddl/export.h"

/* Follows export_actions. The task for the network as a whole is called `name`. */
throng_status export_tasks(exporter *x, const char *name);

#endif
