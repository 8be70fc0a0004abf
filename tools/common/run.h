/* A run of a scenario, from what the command line asks to what it came to. */
#ifndef COMMON_RUN_H
#define COMMON_RUN_H

#include "endings.h"
#include "json.h"
#include "queries.h"
#include "scenario_file.h"
#include "serial_share.h"
#include "tick_times.h"

#define TICKS_NOT_GIVEN UINT64_MAX

typedef struct run_settings {
    throng_world_def world;
    char **parameters; /* Each is NAME=VALUE. Null, or ends with a null. */
    uint64_t ticks;
    double seconds; /* NaN if not given. With no ticks either, the run goes on to its end. */
    double budget_hz;
    double pace; /* Seconds of the scenario to one on the wall clock, or 0 for no pacing. */
    bool watch;
    const char *save_path, *resume_path;
    const char *trace_path;
    const char *series_path, *per_agent_path;
    double series_seconds;
    const char *trajectories_path;
    double frame_seconds;
    const char *report_path, *profile_path;
    search_options search;
    /* Which of the options that a snapshot settles were given, even with their default values. */
    struct {
        bool seed, agents, planner, warmup_seconds, work_limit, work_budget, moves_per_tick;
    } named;
    bool lists_unreached_goals; /* The summary's goals include those that are only under way. */
    bool json;
} run_settings;

typedef struct run {
    const char *path;
    const run_settings *settings;
    throng_world *world;
    throng_scenario *scenario; /* The one in force. The world owns it. */
    uint64_t ticks;            /* On the world's clock. */
    uint64_t end_tick;         /* UINT64_MAX if the run has no set length. */
    tick_times times;
    serial_share serial; /* Measured only under --profile. */
    run_ending ending;
    source_files sources;
    json_t *edits; /* A record of each edit made under --watch. */
    uint64_t refused_edits;
    struct observing *observing; /* The observers that take part. */
} run;

static inline double seconds_at(const run *current, uint64_t ticks) {
    return (double)ticks * throng_tick_seconds(current->scenario);
}

static inline scenario_file file_of(run *current) {
    return (scenario_file){.path = current->path,
                           .parameters = current->settings->parameters,
                           .sources = &current->sources,
                           .search = current->settings->search};
}

/* The ticks that cover this many seconds. */
uint64_t ticks_in(const run *current, double seconds);

/* The ticks from one sample of an output to the next, which is at least 1. */
static inline uint64_t ticks_between(const run *current, double seconds) {
    uint64_t ticks = ticks_in(current, seconds);
    return ticks > 0 ? ticks : 1;
}

bool has_set_length(const run_settings *settings);

/* Sets `ending` for a run with no set length. Call it after each tick. */
throng_status find_own_ending(run *self, throng_error *error);
/* A venue's journeys are always timed. */
bool is_venue(const throng_scenario *scenario);

exit_status check_warmup(const run *self);
bool is_warming_up(const run *current);

/* The steps of a run with no observers. They set `ending`, and print nothing, so any thread may
 * take them. The caller destroys the world, on failure too. */
throng_status start_world(run *self, throng_scenario *scenario, throng_error *error);
/* For a world that has been restored; start_world does this itself. */
throng_status begin_run(run *self, throng_error *error);
throng_status tick_timed(run *self, throng_events *events, throng_error *error);
/* Goes straight to the next tick in which anything happens, but not past tick `most`. */
throng_status skip_empty_ticks(run *self, uint64_t most, throng_error *error);

#endif
