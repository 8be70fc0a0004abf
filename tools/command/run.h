/* A run of a scenario, from what the command line asks to what it came to. */
#ifndef COMMAND_RUN_H
#define COMMAND_RUN_H

#include "failure.h"
#include "throng/world.h"
#include "tick_times.h"

#define TICKS_NOT_GIVEN UINT64_MAX

typedef struct run_settings {
    throng_world_def world;
    uint64_t ticks;
    double seconds; /* Applies if the ticks are not given. */
    double budget_hz;
    const char *trace_path;
    bool json;
} run_settings;

typedef enum run_ending { RUN_GOING, RUN_TIME_UP, RUN_EMPTIED, RUN_INTERRUPTED } run_ending;

typedef struct run {
    const char *path;
    const run_settings *settings;
    throng_world *world;
    throng_scenario *scenario; /* The one in force. The world owns it. */
    uint64_t ticks;            /* On the world's clock. */
    tick_times times;
    run_ending ending;
    void **observer_states;
} run;

/* Refuses the run if one of its files would overwrite another. */
exit_status check_outputs(const run *going);

/* Runs the scenario at `path`, and prints the summary. */
exit_status run_scenario(const char *path, const run_settings *settings);

#endif
