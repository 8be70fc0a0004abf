/* What a scenario leaves to a host, for those who open it without one. */
#ifndef COMMON_HOST_NEEDS_H
#define COMMON_HOST_NEEDS_H

#include "json.h"
#include "throng/scenario.h"

/* A warning for each sort of work that only a host can do. */
typedef struct host_tasks {
    throng_error warnings[4];
    size_t count;
} host_tasks;

host_tasks host_tasks_of(const throng_scenario *scenario);

/* True if the scenario names a host, or has work for one. */
bool needs_host(const throng_scenario *scenario);

/* All of that for a page, or JSON's null if the scenario has agents and needs no host. `has_agents`
 * is for a world that is given some besides the scenario's. */
json_t *host_needs_json(const throng_scenario *scenario, bool has_agents);

#endif
