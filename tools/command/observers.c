#include "observer.h"
#include "options.h"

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

/* Calls `hook` with each observer's state and the other arguments, until one fails. */
#define RETURN_FROM_EACH(going, hook, ...)                                                         \
    exit_status status = EXIT_DONE;                                                                \
    for (size_t i = 0; i < COUNT_OF(observers) && status == EXIT_DONE; i++)                        \
        if ((going)->observer_states[i] && observers[i]->hook)                                     \
            status = observers[i]->hook((going)->observer_states[i], __VA_ARGS__);                 \
    return status

exit_status begin_observers(run *going) {
    going->observer_states = calloc(COUNT_OF(observers), sizeof *going->observer_states);
    exit_status status = going->observer_states ? EXIT_DONE : fail_for_memory();
    for (size_t i = 0; i < COUNT_OF(observers) && status == EXIT_DONE; i++)
        status = observers[i]->begin(going, &going->observer_states[i]);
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

exit_status close_observers(run *going) {
    exit_status status = EXIT_DONE;
    for (size_t i = 0; going->observer_states && i < COUNT_OF(observers); i++)
        if (going->observer_states[i] && observers[i]->close)
            status = first_failure(status, observers[i]->close(going->observer_states[i]));
    free(going->observer_states);
    return status;
}
