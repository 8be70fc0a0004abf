/* --realtime and --pace: holds each tick back until its time on the wall clock. */
#include "common/interrupt.h"
#include "common/observer.h"

#include <math.h>

/* Ctrl-C may land on another thread, and so may not end a sleep. */
static const double longest_sleep = 0.1;
/* A run that is further behind, as after being suspended, does not race to catch up. */
static const double longest_lag = 1;

typedef struct pacing {
    double due; /* When the next tick is, in seconds on the wall clock. */
} pacing;

static void sleep_until(double due) {
    for (double left; (left = due - seconds_now()) > 0 && !was_interrupted();)
        nanosleep(&(struct timespec){.tv_nsec = (long)(fmin(left, longest_sleep) * 1e9)}, NULL);
}

static exit_status wait_for_tick(void *state, run *current) {
    pacing *self = state;
    double now = seconds_now();
    if (now < self->due)
        sleep_until(self->due);
    else if (now > self->due + longest_lag)
        self->due = now;
    self->due += seconds_at(current, 1) / current->settings->pace;
    return EXIT_DONE;
}

const observer pacing_observer = {.state_bytes = sizeof(pacing), .before_tick = wait_for_tick};
