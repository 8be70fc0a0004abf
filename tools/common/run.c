#include "run.h"

#include "interrupt.h"
#include "throng/inspect.h"

#include <float.h>
#include <math.h>

enum { ENDLESS_SECONDS = 600 };

uint64_t ticks_in(const run *current, double seconds) {
    /* 2.1 / 0.3 comes out a hair above 7, which must not cost an eighth tick. */
    double ticks = seconds / seconds_at(current, 1) * (1 - 4 * DBL_EPSILON);
    return (uint64_t)fmin(ceil(ticks), (double)INT64_MAX);
}

bool has_set_length(const run_settings *settings) {
    return settings->ticks != TICKS_NOT_GIVEN || !isnan(settings->seconds);
}

static uint64_t ticks_to_run(const run *self) {
    const run_settings *settings = self->settings;
    return isnan(settings->seconds) ? settings->ticks : ticks_in(self, settings->seconds);
}

/* How long a run that cannot end goes on. That must leave something after the warm-up. */
static double endless_seconds(const run *self) {
    double warmup = def_of(self->world).warmup_seconds;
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
        self->ending = self->ticks >= self->end_tick ? RUN_TIME_UP : RUN_GOING;
    if (self->ending == RUN_GOING && was_interrupted())
        self->ending = RUN_INTERRUPTED;
    return status;
}

throng_status begin_run(run *self, throng_error *error) {
    self->end_tick = ticks_to_run(self);
    return find_ending(self, error);
}

static bool is_venue(const throng_scenario *scenario) {
    return throng_count(scenario, THRONG_AREA) > 0 || throng_count(scenario, THRONG_EVENT) > 0;
}

throng_status start_world(run *self, throng_scenario *scenario, throng_error *error) {
    throng_world_def def = self->settings->world;
    def.times_journeys |= is_venue(scenario);
    throng_status status = throng_world_create(scenario, &def, &self->world, error);
    self->scenario = throng_world_scenario(self->world);
    return status == THRONG_OK ? begin_run(self, error) : status;
}

exit_status check_warmup(const run *self) {
    double warmup = self->settings->world.warmup_seconds;
    if (warmup == 0 || ticks_in(self, warmup) < ticks_to_run(self))
        return EXIT_DONE;
    return fail(EXIT_BAD_INPUT,
                "--warmup %.12g leaves nothing of a run of %.12g s; run longer with --seconds",
                warmup, seconds_at(self, ticks_to_run(self)));
}

bool is_warming_up(const run *current) {
    double warmup = def_of(current->world).warmup_seconds;
    return warmup > 0 && current->ticks <= ticks_in(current, warmup);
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

throng_status skip_empty_ticks(run *self, uint64_t most, throng_error *error) {
    uint64_t before = self->ticks;
    most = most < self->end_tick ? most : self->end_tick;
    if (before == 0 || most <= before) /* The first tick is always run, and timed apart. */
        return THRONG_OK;
    throng_status status = throng_skip_to(self->world, most, &self->ticks, error);
    return status == THRONG_OK && self->ticks > before ? find_ending(self, error) : status;
}
