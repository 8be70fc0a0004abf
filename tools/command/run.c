/* throng run: ticks a world until it is time to stop. */
#include "run.h"

#include "interrupt.h"
#include "progress.h"
#include "scenario_file.h"
#include "summary.h"
#include "trace.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <sys/stat.h>
#include <time.h>

typedef struct run {
    throng_scenario *scenario;
    throng_world *world;
    trace *trace; /* Null without --trace. */
    tick_times times;
    run_ending ending;
} run;

static uint64_t nanoseconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

static uint64_t ticks_to_run(const run_settings *settings, const throng_scenario *scenario) {
    if (settings->ticks != TICKS_NOT_GIVEN)
        return settings->ticks;
    /* 2.1 / 0.3 comes out a hair above 7, which must not cost an eighth tick. */
    double ticks = settings->seconds / throng_tick_seconds(scenario) * (1 - 4 * DBL_EPSILON);
    return (uint64_t)fmin(ceil(ticks), (double)INT64_MAX);
}

static bool is_same_file(const char *path, const char *other_path) {
    struct stat file, other;
    return stat(path, &file) == 0 && stat(other_path, &other) == 0 && file.st_dev == other.st_dev &&
           file.st_ino == other.st_ino;
}

static void warn_of_missing_host(const char *path, const throng_scenario *scenario) {
    for (uint32_t action = 0; action < throng_count(scenario, THRONG_ACTION); action++) {
        if (!throng_takes_host(scenario, action))
            continue;
        throng_error warning = {0};
        snprintf(warning.message, sizeof warning.message,
                 "a run has no host to end actions with `takes: host`, such as '%s'",
                 throng_name(scenario, THRONG_ACTION, action));
        warn_in_file(path, &warning);
        return;
    }
}

/* The trace opens last, so that a refused run leaves an earlier trace alone. */
static exit_status start_run(run *self, const char *path, const run_settings *settings) {
    throng_error error;
    if (load_scenario(path, &self->scenario, &error) != THRONG_OK)
        return fail_in_file(path, &error);
    warn_of_missing_host(path, self->scenario);
    if (throng_world_create(self->scenario, &settings->world, &self->world, &error) != THRONG_OK)
        return fail_with(&error);
    if (!settings->trace_path)
        return EXIT_DONE;
    if (is_same_file(path, settings->trace_path))
        return fail(EXIT_BAD_INPUT, "--trace would overwrite the scenario, %s", path);
    return open_trace(settings->trace_path, self->scenario, &self->trace);
}

static throng_status tick_once(run *self, throng_error *error) {
    throng_events events;
    uint64_t started = nanoseconds_now();
    throng_status status = throng_tick(self->world, &events, error);
    if (status != THRONG_OK)
        return status;
    record_tick(&self->times, nanoseconds_now() - started);
    return self->trace ? trace_tick(self->trace, self->world, &events, error) : THRONG_OK;
}

static run_ending ending_now(const run *self, uint64_t tick_limit) {
    if (self->times.count > 0 && throng_is_over(self->world))
        return RUN_EMPTIED;
    if (self->times.count >= tick_limit)
        return RUN_TIME_UP;
    return was_interrupted() ? RUN_INTERRUPTED : RUN_GOING;
}

static exit_status tick_to_the_end(run *self, uint64_t tick_limit) {
    throng_error error;
    throng_status status = THRONG_OK;
    progress bar = start_progress(tick_limit, nanoseconds_now());
    while (status == THRONG_OK && (self->ending = ending_now(self, tick_limit)) == RUN_GOING) {
        status = tick_once(self, &error);
        if (self->trace && trace_has_failed(self->trace))
            break;
        if (bar.enabled)
            show_progress(&bar, self->times.count, nanoseconds_now());
    }
    clear_progress(&bar);
    return status == THRONG_OK ? EXIT_DONE : fail_with(&error);
}

static exit_status print_summary(const run *self, const char *path, const run_settings *settings) {
    summary result = {.path = path,
                      .scenario = self->scenario,
                      .world = self->world,
                      .times = &self->times,
                      .ending = self->ending};
    throng_get_stats(self->world, &result.stats);
    throng_error error;
    if (throng_why_stuck(self->world, &result.stuck, &result.stuck_count, &error) != THRONG_OK)
        return fail_with(&error);
    return settings->json ? print_summary_json(&result) : print_summary_text(&result);
}

exit_status run_scenario(const char *path, const run_settings *settings) {
    run self = {.times = {.budget_hz = settings->budget_hz}};
    exit_status status = start_run(&self, path, settings);
    if (status == EXIT_DONE) {
        defer_interrupt();
        status = tick_to_the_end(&self, ticks_to_run(settings, self.scenario));
    }
    exit_status trace_status = self.trace ? close_trace(self.trace) : EXIT_DONE;
    if (status == EXIT_DONE)
        status = trace_status;
    if (status == EXIT_DONE)
        status = print_summary(&self, path, settings);
    throng_world_destroy(self.world);
    throng_scenario_release(self.scenario);
    return status;
}
