/* --watch: gives the running world its scenario again, whenever one of its files is saved.
 *
 * Files are polled by path, which sees a save by renaming, and works on network drives too. They
 * are read only once they have been left alone for a while, so that a save is seen whole. */
#include "common/warnings.h"
#include "run_command.h"

enum { POLL_NANOSECONDS = 50000000, SETTLE_NANOSECONDS = 250000000 };

typedef struct watch {
    uint64_t polled_at, changed_at;
    bool reload_is_due;
} watch;

static exit_status refuse_edit(run *current, const throng_error *error) {
    fail_in_file(current->path, error);
    tell("the edit is refused, and the run goes on as it was");
    current->refused_edits++;
    return EXIT_DONE;
}

static exit_status announce_edit(run *current) {
    tell("reloaded %s at %.12g s", current->path, seconds_at(current, current->ticks));
    show_warnings(current->path, current->scenario, NULL);
    return observe_edit(current);
}

static exit_status apply_edit(run *current, throng_builder *builder) {
    json_t *before = named_results_json(current);
    throng_error error;
    if (throng_edit(current->world, builder, &error) != THRONG_OK) {
        json_decref(before);
        return refuse_edit(current, &error);
    }
    current->scenario = throng_world_scenario(current->world);
    current->edits = with_item(current->edits, edit_json(current, before));
    return announce_edit(current);
}

static bool notice_change(watch *self, run *current) {
    if (!sources_changed(&current->sources))
        return false;
    self->changed_at = nanoseconds_now();
    self->reload_is_due = true;
    return true;
}

/* A refused scenario's files are the ones to watch from then on, as the fix will be in them. */
static exit_status reload(watch *self, run *current) {
    self->reload_is_due = false;
    throng_builder *builder = NULL;
    throng_error error;
    throng_status read = read_scenario(file_of(current), &builder, &error);
    exit_status status = EXIT_DONE;
    if (!notice_change(self, current))
        status = read == THRONG_OK ? apply_edit(current, builder) : refuse_edit(current, &error);
    throng_builder_destroy(builder);
    return status;
}

static exit_status poll_files(void *state, run *current) {
    watch *self = state;
    uint64_t now = nanoseconds_now();
    if (now - self->polled_at < POLL_NANOSECONDS)
        return EXIT_DONE;
    if (current->sources.out_of_memory)
        return fail_for_memory();
    self->polled_at = now;
    bool settled = !notice_change(self, current) && now - self->changed_at >= SETTLE_NANOSECONDS;
    return self->reload_is_due && settled ? reload(self, current) : EXIT_DONE;
}

static exit_status begin_watch(void *state, run *current, const char *path) {
    (void)state, (void)path;
    if (!is_regular_file(current->path))
        return fail(EXIT_BAD_INPUT, "--watch needs a file that it can read again, not %s",
                    current->path);
    current->edits = json_array();
    return current->edits ? EXIT_DONE : fail_for_memory();
}

const observer watch_observer = {
    .state_bytes = sizeof(watch), .begin = begin_watch, .before_tick = poll_files};
