#include "run.h"

#include "interrupt.h"

#include <math.h>

bool has_set_length(const run_settings *settings) {
    return settings->ticks != TICKS_NOT_GIVEN || !isnan(settings->seconds);
}

static uint64_t ticks_to_run(const run *self) {
    const run_settings *settings = self->settings;
    return isnan(settings->seconds) ? settings->ticks : ticks_in(self, settings->seconds);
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
