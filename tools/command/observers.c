#include "common/files.h"
#include "run_command.h"
#include "throng/floor.h"

#include <stdlib.h>

typedef struct observing {
    const observer *hooks; /* Null ends the list. */
    const char *option, *path;
    void *state;        /* Null unless the observer has begun. */
    exit_status status; /* Once this is a failure, only `close` is called. */
    bool takes_part;    /* An observer with a path always does. */
} observing;

static observing *list_observers(const run_settings *settings) {
    const observing all[] = {
        {&pacing_observer, .takes_part = settings->pace > 0},
        {&watch_observer, .takes_part = settings->watch},
        {&save_observer, "--save", .path = settings->save_path},
        {&trace_observer, "--trace", .path = settings->trace_path},
        {&series_observer, "--series", .path = settings->series_path},
        {&per_agent_observer, "--per-agent", .path = settings->per_agent_path},
        {&trajectories_observer, "--trajectories", .path = settings->trajectories_path},
        {&report_observer, "--report", .path = settings->report_path},
        {&profile_observer, "--profile", .path = settings->profile_path},
    };
    observing *list = calloc(COUNT_OF(all) + 1, sizeof *list), *end = list;
    for (size_t i = 0; list && i < COUNT_OF(all); i++)
        if (all[i].takes_part || all[i].path)
            *end++ = all[i];
    return list;
}

/* No output may overwrite an input, or another output. */
static exit_status check_output(const run *current, const observing *checked) {
    if (checked->hooks == &trajectories_observer && !throng_is_walking(current->world))
        return fail(EXIT_BAD_INPUT,
                    "--trajectories needs a scenario with a 'floor' that agents walk on");
    const source_file *source = source_at(&current->sources, checked->path);
    if (source)
        return fail(EXIT_BAD_INPUT, "%s would overwrite the scenario's file %s", checked->option,
                    source->path);
    const char *snapshot = current->settings->resume_path;
    if (snapshot && checked->hooks != &save_observer && is_same_file(checked->path, snapshot))
        return fail(EXIT_BAD_INPUT, "%s would overwrite the snapshot %s", checked->option,
                    snapshot);
    for (const observing *other = current->observing; other < checked; other++)
        if (other->path && is_same_file(checked->path, other->path))
            return fail(EXIT_BAD_INPUT, "%s and %s would both write %s", other->option,
                        checked->option, checked->path);
    return EXIT_DONE;
}

exit_status begin_observers(run *current) {
    if (current->sources.out_of_memory || !(current->observing = list_observers(current->settings)))
        return fail_for_memory();
    exit_status status = EXIT_DONE;
    for (observing *each = current->observing; each->hooks && status == EXIT_DONE; each++)
        if (each->path)
            status = check_output(current, each);
    for (observing *each = current->observing; each->hooks && status == EXIT_DONE; each++) {
        if (!(each->state = calloc(1, each->hooks->state_bytes)))
            status = fail_for_memory();
        else if (each->hooks->begin)
            status = each->hooks->begin(each->state, current, each->path);
    }
    return status;
}

/* A paced run's files are kept up to date, so that they can be followed. */
static exit_status call_after_tick(const observing *each, run *current,
                                   const throng_events *events) {
    exit_status status = each->hooks->after_tick(each->state, current, events);
    if (each->path && current->settings->pace > 0)
        flush_output(each->state);
    return each->path ? first_failure(status, output_status(each->state)) : status;
}

/* Makes `call` for `each` observer that has the hook. One that fails does not keep the others from
 * being called. */
#define RETURN_FROM_EACH(hook, call)                                                               \
    exit_status status = EXIT_DONE;                                                                \
    for (observing *each = current->observing; each->hooks; each++) {                              \
        if (each->status == EXIT_DONE && each->hooks->hook) {                                      \
            exit_status own = (call);                                                              \
            each->status = own;                                                                    \
            status = first_failure(status, own);                                                   \
        }                                                                                          \
    }                                                                                              \
    return status

uint64_t needs_no_empty_tick(const void *state, const run *current) {
    (void)state;
    (void)current;
    return UINT64_MAX;
}

uint64_t next_observed_tick(const run *current) {
    uint64_t first = UINT64_MAX;
    for (const observing *each = current->observing; each->hooks; each++) {
        const observer *hooks = each->hooks;
        uint64_t own = hooks->next_needed_tick ? hooks->next_needed_tick(each->state, current)
                       : hooks->before_tick || hooks->after_tick ? current->ticks
                                                                 : UINT64_MAX;
        first = own < first ? own : first;
    }
    return first;
}

exit_status observe_before_tick(run *current) {
    RETURN_FROM_EACH(before_tick, each->hooks->before_tick(each->state, current));
}

exit_status observe_tick(run *current, const throng_events *events) {
    RETURN_FROM_EACH(after_tick, call_after_tick(each, current, events));
}

exit_status observe_edit(run *current) {
    RETURN_FROM_EACH(after_edit, each->hooks->after_edit(each->state, current));
}

void end_observers(run *current) {
    for (observing *each = current->observing; each->hooks; each++)
        if (each->status == EXIT_DONE && each->hooks->end)
            each->status = each->hooks->end(each->state, current);
}

exit_status close_observers(run *current, exit_status run_status) {
    exit_status status = EXIT_DONE;
    for (observing *each = current->observing; each && each->state; each++) {
        exit_status own = each->status;
        if (each->hooks->close)
            own = first_failure(own, each->hooks->close(each->state));
        if (each->path) {
            output_file *file = each->state;
            own = first_failure(own, close_output(file));
            own = first_failure(
                own, settle_replacement(&file->replacement, first_failure(run_status, own)));
        }
        free(each->state);
        status = first_failure(status, own);
    }
    free(current->observing);
    return status;
}
