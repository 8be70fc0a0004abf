/* --save and --resume. */
#include "run_command.h"
#include "throng/snapshot.h"

#include <errno.h>
#include <libgen.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

/* The snapshot settles these. The first run's options may be repeated, but not changed. */
static exit_status check_settled_options(const run *current) {
    const throng_world_def *asked = &current->settings->world;
    throng_world_def saved = def_of(current->world);
#define CLASHES(field) (current->settings->named.field && asked->field != saved.field)
    const struct {
        const char *name;
        bool clashes;
    } options[] = {{"--seed", CLASHES(seed)},
                   {"--agents", CLASHES(agents)},
                   {"--planner", CLASHES(planner)},
                   {"--warmup", CLASHES(warmup_seconds)},
                   {"--work-limit", CLASHES(work_limit)},
                   {"--work-budget", CLASHES(work_budget)},
                   {"--moves-per-tick", CLASHES(moves_per_tick)}};
#undef CLASHES
    for (size_t i = 0; i < COUNT_OF(options); i++)
        if (options[i].clashes)
            return fail(EXIT_BAD_INPUT, "%s differs from the run that saved %s; leave it out",
                        options[i].name, current->settings->resume_path);
    if (asked->times_journeys && !saved.times_journeys)
        tell("journeys are not timed, as %s was saved without --journeys",
             current->settings->resume_path);
    return EXIT_DONE;
}

/* Sets `blamed` to the path that a failure's message refers to. */
static throng_status restore_world(run *current, const char **blamed, throng_error *error) {
    const run_settings *settings = current->settings;
    throng_builder *builder;
    *blamed = current->path;
    if (read_scenario(file_of(current), &builder, error) != THRONG_OK)
        return error->status;
    throng_status status = throng_restore_file(builder, &settings->world, settings->resume_path,
                                               &current->world, error);
    throng_builder_destroy(builder);
    if (status != THRONG_OK && error->line == 0)
        *blamed = settings->resume_path;
    return status;
}

exit_status resume_world(run *current, saved_options *options) {
    const char *blamed;
    throng_error error;
    throng_status status = restore_world(current, &blamed, &error);
    /* A saved order must not stop the run once the scenario has lost one of its actions. */
    if (status == THRONG_BAD_INPUT && options->has_saved_order && is_regular_file(current->path)) {
        throng_error with_order = error;
        options->settings.search.order = NULL;
        if ((status = restore_world(current, &blamed, &error)) == THRONG_OK)
            tell("the saved --order is left out: %s", with_order.message);
    }
    if (status != THRONG_OK)
        return fail_in_file(blamed, &error);
    if (!options->note)
        tell_of_unsaved_parameters(current);
    current->scenario = throng_world_scenario(current->world);
    throng_stats stats;
    throng_get_stats(current->world, &stats);
    current->ticks = stats.ticks;
    return check_settled_options(current);
}

/* A mistyped path should not cost a long run. */
static exit_status check_can_save(const char *path) {
    if (is_special_file(path))
        return fail(EXIT_BAD_INPUT, "--save can replace only an ordinary file, not %s", path);
    char *copy = strdup(path);
    if (!copy)
        return fail_for_memory();
    int cause = access(dirname(copy), W_OK | X_OK) == 0 ? 0 : errno;
    free(copy);
    return cause ? fail(EXIT_BAD_INPUT, "cannot write %s: %s", path, strerror(cause)) : EXIT_DONE;
}

static exit_status begin_saving(void *state, run *current, const char *path) {
    output_file *file = state; /* Never opened, since the library writes the snapshot. */
    signal(SIGXFSZ, SIG_IGN);  /* A limit on file size then fails the write, and not the process. */
    exit_status status = check_can_save(path);
    if (status == EXIT_DONE)
        status = reserve_path(&file->replacement, path);
    return status == EXIT_DONE ? note_options(current) : status;
}

static exit_status save_world(void *state, run *current) {
    (void)state;
    throng_error error;
    const char *path = current->settings->save_path;
    if (throng_save_file(current->world, path, &error) == THRONG_OK)
        return EXIT_DONE;
    exit_status status = fail_in_file(path, &error);
    return error.status == THRONG_FILE_ERROR ? EXIT_LIMIT : status; /* The file is an output. */
}

const observer save_observer = {
    .state_bytes = sizeof(output_file), .begin = begin_saving, .end = save_world};
