/* How many agents have lately gone from each family of actions to each other. */
#ifndef VIEWER_FLOWS_H
#define VIEWER_FLOWS_H

#include "scene/scene.h"

/* Every agent with no action counts as idle here. web/flow.js has the same numbers. */
enum { FLOW_ARRIVAL = MOST_FAMILIES, FLOW_FINISH, FLOW_NODES };

/* Starts as zeros. Old moves fade, and the seconds over which they were counted fade with them. */
typedef struct flows {
    double moves[FLOW_NODES][FLOW_NODES];
    double seconds;
} flows;

void note_flows(flows *self, const scene *viewed, const throng_events *events);

/* Each flow is [from, to, agents a second]. */
json_t *flows_json(const flows *self);

/* For a checkpoint. Flows for which there was no memory come back as none. */
json_t *save_flows(const flows *self);
void restore_flows(flows *self, json_t *saved);

#endif
