#include "common/options.h"
#include "common/replacement.h"
#include "run_command.h"

#include <stdlib.h>

static const observer *const observers[] = {
    &pacing_observer,       &watch_observer,  &save_observer,
    &trace_observer,        &series_observer, &per_agent_observer,
    &trajectories_observer, &report_observer, &profile_observer,
};

exit_status free_observer(void *state) {
    free(state);
    return EXIT_DONE;
}

exit_status after_writing(output_file *file, const run *going) {
    if (going->settings->pace > 0)
        flush_output(file);
    return output_status(file);
}

typedef struct observing {
    void *state;
    replacement *file;
    exit_status status; /* Once this is a failure, only `close` is called. */
} observing;

/* Calls `hook` with each observer's state and the other arguments. One that fails does not keep the
 * others from being called. */
#define RETURN_FROM_EACH(going, hook, ...)                                                         \
    exit_status status = EXIT_DONE;                                                                \
    for (size_t i = 0; i < COUNT_OF(observers); i++) {                                             \
        observing *each = &(going)->observing[i];                                                  \
        if (each->state && each->status == EXIT_DONE && observers[i]->hook) {                      \
            exit_status own = observers[i]->hook(each->state, __VA_ARGS__);                        \
            each->status = own;                                                                    \
            status = first_failure(status, own);                                                   \
        }                                                                                          \
    }                                                                                              \
    return status

exit_status begin_observers(run *going) {
    going->observing = calloc(COUNT_OF(observers), sizeof *going->observing);
    exit_status status = going->observing ? EXIT_DONE : fail_for_memory();
    for (size_t i = 0; i < COUNT_OF(observers) && status == EXIT_DONE; i++) {
        status = observers[i]->begin(going, &going->observing[i].state);
        going->observing[i].file = take_replacement();
    }
    return status;
}

exit_status observe_before_tick(run *going) {
    RETURN_FROM_EACH(going, before_tick, going);
}

exit_status observe_tick(run *going, const throng_events *events) {
    RETURN_FROM_EACH(going, after_tick, going, events);
}

exit_status observe_edit(run *going) {
    RETURN_FROM_EACH(going, after_edit, going);
}

exit_status end_observers(run *going) {
    RETURN_FROM_EACH(going, end, going);
}

exit_status close_observers(run *going, exit_status run_status) {
    exit_status status = EXIT_DONE;
    for (size_t i = 0; going->observing && i < COUNT_OF(observers); i++) {
        observing *each = &going->observing[i];
        exit_status own = each->status;
        if (each->state && observers[i]->close)
            own = first_failure(own, observers[i]->close(each->state));
        own = first_failure(own, settle_replacement(each->file, first_failure(run_status, own)));
        status = first_failure(status, own);
    }
    free(going->observing);
    return status;
}
