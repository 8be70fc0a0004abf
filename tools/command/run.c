/* throng run: ticks a world until it is time to stop. */
#include "run.h"

#include "interrupt.h"
#include "observer.h"
#include "progress.h"
#include "scenario_file.h"
#include "snapshots.h"
#include "summary.h"

#include <float.h>
#include <math.h>
#include <stdio.h>

uint64_t ticks_in(const run *going, double seconds) {
    /* 2.1 / 0.3 comes out a hair above 7, which must not cost an eighth tick. */
    double ticks = seconds / seconds_at(going, 1) * (1 - 4 * DBL_EPSILON);
    return (uint64_t)fmin(ceil(ticks), (double)INT64_MAX);
}

static uint64_t ticks_to_run(const run *self) {
    const run_settings *settings = self->settings;
    return settings->ticks != TICKS_NOT_GIVEN ? settings->ticks : ticks_in(self, settings->seconds);
}

void warn_of_missing_host(const run *going) {
    const throng_scenario *scenario = going->scenario;
    for (uint32_t action = 0; action < throng_count(scenario, THRONG_ACTION); action++) {
        if (!throng_takes_host(scenario, action))
            continue;
        throng_error warning = {0};
        snprintf(warning.message, sizeof warning.message,
                 "a run has no host to end actions with `takes: host`, such as '%s'",
                 throng_name(scenario, THRONG_ACTION, action));
        warn_in_file(going->path, &warning);
        return;
    }
}

static bool is_venue(const throng_scenario *scenario) {
    return throng_count(scenario, THRONG_AREA) > 0 || throng_count(scenario, THRONG_EVENT) > 0;
}

throng_status start_world(run *self, throng_scenario *scenario, throng_error *error) {
    throng_world_def def = self->settings->world;
    def.times_journeys |= is_venue(scenario);
    throng_status status = throng_world_create(scenario, &def, &self->world, error);
    self->scenario = throng_world_scenario(self->world);
    return status;
}

static exit_status create_world(run *self) {
    throng_error error;
    throng_scenario *scenario;
    if (load_scenario(file_of(self), &scenario, &error) != THRONG_OK)
        return fail_in_file(self->path, &error);
    throng_status status = start_world(self, scenario, &error);
    throng_scenario_release(scenario);
    return status == THRONG_OK ? EXIT_DONE : fail_with(&error);
}

exit_status check_warmup(const run *self) {
    double warmup = self->settings->world.warmup_seconds;
    if (warmup == 0 || ticks_in(self, warmup) < ticks_to_run(self))
        return EXIT_DONE;
    return fail(EXIT_BAD_INPUT,
                "--warmup %.12g leaves nothing of a run of %.12g s; run longer with --seconds",
                warmup, seconds_at(self, ticks_to_run(self)));
}

/* The observers begin last, so that a refused run leaves earlier output files alone. */
static exit_status start_run(run *self) {
    exit_status status = self->settings->resume_path ? resume_world(self) : create_world(self);
    if (status != EXIT_DONE)
        return status;
    warn_of_missing_host(self);
    if (self->ticks > 0 && self->ticks >= ticks_to_run(self))
        tell("the snapshot is already at %.12g s; go on from there with a larger --seconds",
             seconds_at(self, self->ticks));
    status = first_failure(check_warmup(self), check_outputs(self));
    return status == EXIT_DONE ? begin_observers(self) : status;
}

throng_status tick_timed(run *self, throng_events *events, throng_error *error) {
    uint64_t started = nanoseconds_now();
    throng_status status = throng_tick(self->world, events, error);
    if (status == THRONG_OK) {
        record_tick(&self->times, nanoseconds_now() - started);
        self->ticks = events->tick + 1;
    }
    return status;
}

static exit_status tick_once(run *self) {
    exit_status status = observe_before_tick(self);
    if (status != EXIT_DONE)
        return status;
    throng_events events;
    throng_error error;
    if (tick_timed(self, &events, &error) != THRONG_OK)
        return fail_with(&error);
    return observe_tick(self, &events);
}

run_ending ending_now(const run *self) {
    if (self->ticks > 0 && throng_is_over(self->world))
        return RUN_EMPTIED;
    if (self->ticks >= ticks_to_run(self))
        return RUN_TIME_UP;
    return was_interrupted() ? RUN_INTERRUPTED : RUN_GOING;
}

static exit_status tick_to_the_end(run *self) {
    exit_status status = EXIT_DONE;
    defer_interrupt();
    start_progress(ticks_to_run(self), "tick");
    while (status == EXIT_DONE && (self->ending = ending_now(self)) == RUN_GOING) {
        status = tick_once(self);
        show_progress(self->ticks);
    }
    clear_progress();
    return status == EXIT_DONE ? end_observers(self) : status;
}

exit_status summarise(const run *done, summary *result) {
    *result = (summary){.done = done};
    throng_get_stats(done->world, &result->stats);
    throng_error error;
    if (throng_why_stuck(done->world, &result->stuck, &result->stuck_count, &error) != THRONG_OK ||
        throng_count_heads(done->world, &result->heads, &result->head_count, &error) != THRONG_OK)
        return fail_with(&error);
    return EXIT_DONE;
}

static exit_status print_summary(const run *self) {
    summary result;
    exit_status status = summarise(self, &result);
    if (status != EXIT_DONE)
        return status;
    return self->settings->json ? print_json(summary_json(&result), EXIT_DONE)
                                : print_summary_text(&result);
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
    forget_sources(&self.sources);
    json_decref(self.edits);
    return status;
}
