/* A run's events as JSON Lines, in order of occurrence. */
#ifndef COMMAND_TRACE_H
#define COMMAND_TRACE_H

#include "failure.h"
#include "throng/world.h"

typedef struct trace trace;

exit_status open_trace(const char *path, const throng_scenario *scenario, trace **opened);

/* Call it straight after the tick, while the world still knows the agents that left. */
throng_status trace_tick(trace *self, const throng_world *world, const throng_events *events,
                         throng_error *error);

/* True once a write has failed. Closing the trace says why. */
bool trace_has_failed(const trace *self);
exit_status close_trace(trace *self);

#endif
