/* What takes part in a run beside the world: each output file, the pacing and the reloading. Each
 * lives in its own file, and has a row in the table in command/observers.c. */
#ifndef COMMON_OBSERVER_H
#define COMMON_OBSERVER_H

#include "output_file.h"
#include "run.h"

/* An observer's state starts as zeros. If the observer has a path, the state's first member is an
 * output_file, which `begin` opens; the run flushes it, closes it and reports its failures.
 *
 * Any hook may be null. A hook that fails has said why, and stops the run after that tick. */
typedef struct observer {
    size_t state_bytes;
    exit_status (*begin)(void *state, run *current, const char *path);
    /* The next tick that the observer must see even if it is empty. Without this hook, one that has
     * either of the next two sees every tick. */
    uint64_t (*next_needed_tick)(const void *state, const run *current);
    exit_status (*before_tick)(void *state, run *current);
    /* The world still knows the agents that left in this tick. */
    exit_status (*after_tick)(void *state, run *current, const throng_events *events);
    /* `current->scenario` is new, and all but its facts may have other numbers. */
    exit_status (*after_edit)(void *state, run *current);
    /* Called once the run has stopped, unless the world or this observer failed. */
    exit_status (*end)(void *state, run *current);
    /* Called before the file is closed and the state freed, even if `begin` failed. */
    exit_status (*close)(void *state);
} observer;

/* For an observer that has no use for an empty tick. */
uint64_t needs_no_empty_tick(const void *state, const run *current);

extern const observer pacing_observer, watch_observer, save_observer, trace_observer,
    series_observer, per_agent_observer, trajectories_observer, report_observer, profile_observer;

#endif
