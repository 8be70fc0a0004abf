/* throng run: ticks a world until it is time to stop. */
#include "run.h"

#include "interrupt.h"
#include "observer.h"
#include "progress.h"
#include "saved_options.h"
#include "scenario_file.h"
#include "snapshots.h"
#include "summary.h"
#include "throng/inspect.h"
#include "warnings.h"

#include <float.h>
#include <math.h>
#include <stdio.h>

enum { ENDLESS_SECONDS = 600 };

uint64_t ticks_in(const run *going, double seconds) {
    /* 2.1 / 0.3 comes out a hair above 7, which must not cost an eighth tick. */
    double ticks = seconds / seconds_at(going, 1) * (1 - 4 * DBL_EPSILON);
    return (uint64_t)fmin(ceil(ticks), (double)INT64_MAX);
}

static bool has_set_length(const run_settings *settings) {
    return settings->ticks != TICKS_NOT_GIVEN || !isnan(settings->seconds);
}

/* UINT64_MAX if the run has no set length. */
static uint64_t ticks_to_run(const run *self) {
    const run_settings *settings = self->settings;
    return isnan(settings->seconds) ? settings->ticks : ticks_in(self, settings->seconds);
}

/* How long a run that cannot end goes on. That must leave something after the warm-up. */
static double endless_seconds(const run *self) {
    double warmup = def_of(self).warmup_seconds;
    return ENDLESS_SECONDS + (warmup < ENDLESS_SECONDS ? 0 : warmup);
}

static throng_status find_own_ending(run *self, throng_error *error) {
    static const run_ending by_cause[] = {[THRONG_GOES_ON] = RUN_GOING,
                                          [THRONG_OVER] = RUN_EMPTIED,
                                          [THRONG_AT_REST] = RUN_AT_REST,
                                          [THRONG_ARRIVALS_GO_ON] = RUN_ARRIVALS_GO_ON,
                                          [THRONG_AGENTS_GO_ON] = RUN_AGENTS_GO_ON,
                                          [THRONG_NO_PROGRESS] = RUN_NO_PROGRESS};
    throng_ending cause = THRONG_GOES_ON;
    double least = endless_seconds(self);
    throng_status status = throng_get_ending(self->world, least, &cause, error);
    /* Under --watch, an edit may yet stir a crowd that is at rest. */
    bool awaits_edit =
        cause == THRONG_AT_REST && self->settings->watch && self->ticks < ticks_in(self, least);
    self->ending = awaits_edit ? RUN_GOING : by_cause[cause];
    return status;
}

static throng_status find_ending(run *self, throng_error *error) {
    throng_status status = THRONG_OK;
    if (self->ticks > 0 && throng_is_over(self->world))
        self->ending = RUN_EMPTIED;
    else if (self->ticks > 0 && !has_set_length(self->settings))
        status = find_own_ending(self, error);
    else
        self->ending = self->ticks >= ticks_to_run(self) ? RUN_TIME_UP : RUN_GOING;
    if (self->ending == RUN_GOING && was_interrupted())
        self->ending = RUN_INTERRUPTED;
    return status;
}

static bool is_venue(const throng_scenario *scenario) {
    return throng_count(scenario, THRONG_AREA) > 0 || throng_count(scenario, THRONG_EVENT) > 0;
}

throng_status start_world(run *self, throng_scenario *scenario, throng_error *error) {
    throng_world_def def = self->settings->world;
    def.times_journeys |= is_venue(scenario);
    throng_status status = throng_world_create(scenario, &def, &self->world, error);
    self->scenario = throng_world_scenario(self->world);
    return status == THRONG_OK ? find_ending(self, error) : status;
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

bool is_warming_up(const run *going) {
    double warmup = def_of(going).warmup_seconds;
    return warmup > 0 && going->ticks <= ticks_in(going, warmup);
}

/* The observers begin last, so that a refused run leaves earlier output files alone. */
static exit_status start_run(run *self) {
    exit_status status = self->settings->resume_path ? resume_world(self) : create_world(self);
    if (status != EXIT_DONE)
        return status;
    show_warnings(self->path, self->scenario, WITHOUT_HOST, NULL);
    throng_error error;
    if (self->settings->resume_path && find_ending(self, &error) != THRONG_OK)
        return fail_with(&error);
    if (self->ticks > 0 && (self->ending == RUN_TIME_UP || endings[self->ending].cut_off_as))
        tell("the snapshot is already at %.12g s; go on from there with a larger --seconds",
             seconds_at(self, self->ticks));
    status = first_failure(check_warmup(self), check_outputs(self));
    return status == EXIT_DONE ? begin_observers(self) : status;
}

throng_status tick_timed(run *self, throng_events *events, throng_error *error) {
    uint64_t started = nanoseconds_now();
    throng_status status = throng_tick(self->world, events, error);
    if (status != THRONG_OK)
        return status;
    record_tick(&self->times, nanoseconds_now() - started);
    self->ticks = events->tick + 1;
    return find_ending(self, error);
}

/* Fails only if the world does. */
static exit_status tick_once(run *self) {
    throng_events events;
    throng_error error;
    bool is_observed = observe_before_tick(self) == EXIT_DONE;
    if (is_observed && tick_timed(self, &events, &error) != THRONG_OK)
        return fail_with(&error);
    is_observed = is_observed && observe_tick(self, &events) == EXIT_DONE;
    /* Ctrl-C also ends a pipe's reader, and the other outputs are still whole then. */
    if (!is_observed && self->ending == RUN_GOING)
        self->ending = was_interrupted() ? RUN_INTERRUPTED : RUN_OUTPUT_FAILED;
    return EXIT_DONE;
}

static exit_status tick_to_the_end(run *self) {
    exit_status status = EXIT_DONE;
    defer_interrupt();
    start_progress(has_set_length(self->settings) ? ticks_to_run(self) : 0, "tick");
    while (status == EXIT_DONE && self->ending == RUN_GOING) {
        status = tick_once(self);
        show_progress(self->ticks);
    }
    clear_progress();
    if (status == EXIT_DONE && is_warming_up(self))
        tell("the run ended within its warm-up, so areas and journeys have no results");
    return status;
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
    saved_options options;
    exit_status status = recall_options(path, settings, &options);
    run self = {
        .path = path, .settings = &options.settings, .times = {.budget_hz = settings->budget_hz}};
    if (status == EXIT_DONE)
        status = start_run(&self);
    if (status == EXIT_DONE)
        status = tick_to_the_end(&self);
    bool has_results = status == EXIT_DONE;
    if (has_results)
        (void)end_observers(&self); /* Closing reports any failure. */
    if (self.ending == RUN_OUTPUT_FAILED)
        status = EXIT_LIMIT;
    status = first_failure(status, close_observers(&self, status));
    if (has_results)
        status = first_failure(status, print_summary(&self));
    throng_world_destroy(self.world);
    forget_sources(&self.sources);
    json_decref(self.edits);
    release_saved_options(&options);
    return status;
}
