/* What takes part in a run beside the world: each output file, the pacing and the reloading. Each
 * lives in its own file, and has a row in the table in observers.c. */
#ifndef COMMON_OBSERVER_H
#define COMMON_OBSERVER_H

#include "output_file.h"
#include "run.h"

/* Any hook but `begin` may be null. A hook that fails has said why, and stops the run after
 * that tick. An observer opens at most one file, and does so in `begin`. */
typedef struct observer {
    /* Leaves `state` null if the settings do not ask for this observer. */
    exit_status (*begin)(run *going, void **state);
    exit_status (*before_tick)(void *state, run *going);
    /* The world still knows the agents that left in this tick. */
    exit_status (*after_tick)(void *state, run *going, const throng_events *events);
    /* `going->scenario` is new, and all but its facts may have other numbers. */
    exit_status (*after_edit)(void *state, run *going);
    /* Called once the run has stopped, unless the world or this observer failed. */
    exit_status (*end)(void *state, run *going);
    /* Called whenever there is a state, even if `begin` failed. Closing a file may fail too. */
    exit_status (*close)(void *state);
} observer;

extern const observer pacing_observer;
extern const observer watch_observer;
extern const observer save_observer;
extern const observer trace_observer;
extern const observer series_observer;
extern const observer per_agent_observer;
extern const observer trajectories_observer;
extern const observer report_observer;
extern const observer profile_observer;

/* A `close` for a state that is one block of memory. */
exit_status free_observer(void *state);

/* How an `after_tick` that writes a file ends. A paced run's files are kept up to date, so that
 * they can be followed. */
exit_status after_writing(output_file *file, const run *going);

#endif
