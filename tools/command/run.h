/* A run of a scenario, from what the command line asks to what it came to. */
#ifndef COMMAND_RUN_H
#define COMMAND_RUN_H

#include "failure.h"
#include "throng/world.h"

#define TICKS_NOT_GIVEN UINT64_MAX

typedef struct run_settings {
    throng_world_def world;
    uint64_t ticks;
    double seconds; /* Applies if the ticks are not given. */
    double budget_hz;
    const char *trace_path;
    bool json;
} run_settings;

/* Runs the scenario at `path`, and prints the summary. */
exit_status run_scenario(const char *path, const run_settings *settings);

#endif
