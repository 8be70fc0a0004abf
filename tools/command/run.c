/* throng run: ticks a world until it is time to stop. */
#include "run.h"

#include "interrupt.h"
#include "observer.h"
#include "progress.h"
#include "scenario_file.h"
#include "summary.h"

#include <float.h>
#include <math.h>
#include <stdio.h>

static uint64_t ticks_to_run(const run_settings *settings, const throng_scenario *scenario) {
    if (settings->ticks != TICKS_NOT_GIVEN)
        return settings->ticks;
    /* 2.1 / 0.3 comes out a hair above 7, which must not cost an eighth tick. */
    double ticks = settings->seconds / throng_tick_seconds(scenario) * (1 - 4 * DBL_EPSILON);
    return (uint64_t)fmin(ceil(ticks), (double)INT64_MAX);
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

static exit_status create_world(run *self) {
    throng_error error;
    throng_scenario *scenario;
    if (load_scenario(self->path, &scenario, &error) != THRONG_OK)
        return fail_in_file(self->path, &error);
    throng_status status =
        throng_world_create(scenario, &self->settings->world, &self->world, &error);
    self->scenario = scenario;
    throng_scenario_release(scenario);
    return status == THRONG_OK ? EXIT_DONE : fail_with(&error);
}

/* The observers begin last, so that a refused run leaves earlier output files alone. */
static exit_status start_run(run *self) {
    exit_status status = create_world(self);
    if (status != EXIT_DONE)
        return status;
    warn_of_missing_host(self->path, self->scenario);
    status = check_outputs(self);
    return status == EXIT_DONE ? begin_observers(self) : status;
}

static exit_status tick_once(run *self) {
    exit_status status = observe_before_tick(self);
    if (status != EXIT_DONE)
        return status;
    throng_events events;
    throng_error error;
    uint64_t started = nanoseconds_now();
    if (throng_tick(self->world, &events, &error) != THRONG_OK)
        return fail_with(&error);
    record_tick(&self->times, nanoseconds_now() - started);
    self->ticks = events.tick + 1;
    return observe_tick(self, &events);
}

static run_ending ending_now(const run *self, uint64_t tick_limit) {
    if (self->ticks > 0 && throng_is_over(self->world))
        return RUN_EMPTIED;
    if (self->ticks >= tick_limit)
        return RUN_TIME_UP;
    return was_interrupted() ? RUN_INTERRUPTED : RUN_GOING;
}

static exit_status tick_to_the_end(run *self) {
    uint64_t tick_limit = ticks_to_run(self->settings, self->scenario);
    exit_status status = EXIT_DONE;
    defer_interrupt();
    start_progress(tick_limit);
    while (status == EXIT_DONE && (self->ending = ending_now(self, tick_limit)) == RUN_GOING) {
        status = tick_once(self);
        show_progress(self->ticks);
    }
    clear_progress();
    return status == EXIT_DONE ? end_observers(self) : status;
}

static exit_status print_summary(const run *self) {
    summary result = {.path = self->path,
                      .scenario = self->scenario,
                      .world = self->world,
                      .times = &self->times,
                      .ending = self->ending};
    throng_get_stats(self->world, &result.stats);
    throng_error error;
    if (throng_why_stuck(self->world, &result.stuck, &result.stuck_count, &error) != THRONG_OK)
        return fail_with(&error);
    return self->settings->json ? print_summary_json(&result) : print_summary_text(&result);
}

exit_status run_scenario(const char *path, const run_settings *settings) {
    run self = {.path = path, .settings = settings, .times = {.budget_hz = settings->budget_hz}};
    exit_status status = start_run(&self);
    if (status == EXIT_DONE)
        status = tick_to_the_end(&self);
    status = first_failure(status, close_observers(&self));
    if (status == EXIT_DONE)
        status = print_summary(&self);
    throng_world_destroy(self.world);
    return status;
}
