/* The rules of a run that the viewer follows too: when it ends, and whether journeys are timed. */
#include "run.h"
#include "throng/inspect.h"

#include <float.h>
#include <math.h>

enum { ENDLESS_SECONDS = 600 };

uint64_t ticks_in(const run *current, double seconds) {
    /* 2.1 / 0.3 comes out a hair above 7, which must not cost an eighth tick. */
    double ticks = seconds / seconds_at(current, 1) * (1 - 4 * DBL_EPSILON);
    return (uint64_t)fmin(ceil(ticks), (double)INT64_MAX);
}

/* How long a run that cannot end goes on. That must leave something after the warm-up. */
static double endless_seconds(const run *self) {
    double warmup = def_of(self->world).warmup_seconds;
    return ENDLESS_SECONDS + (warmup < ENDLESS_SECONDS ? 0 : warmup);
}

throng_status find_own_ending(run *self, throng_error *error) {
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

bool is_venue(const throng_scenario *scenario) {
    return throng_count(scenario, THRONG_AREA) > 0 || throng_count(scenario, THRONG_EVENT) > 0;
}
