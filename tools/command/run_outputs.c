/* throng run: no output may overwrite an input, or another output. */
#include "common/options.h"
#include "run_command.h"
#include "throng/floor.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

typedef struct output {
    const char *option, *path;
} output;

static const char *last_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static bool stat_folder(const char *path, struct stat *folder) {
    char name[PATH_MAX];
    snprintf(name, sizeof name, "%.*s.", (int)(last_name(path) - path), path);
    return stat(name, folder) == 0;
}

/* Devices such as /dev/null may be shared. */
static bool is_same_file(const char *path, const char *other_path) {
    struct stat file, other;
    bool exist = stat(path, &file) == 0 && stat(other_path, &other) == 0;
    if (!exist && (strcmp(last_name(path), last_name(other_path)) != 0 ||
                   !stat_folder(path, &file) || !stat_folder(other_path, &other)))
        return false;
    return !S_ISCHR(file.st_mode) && file.st_dev == other.st_dev && file.st_ino == other.st_ino;
}

static exit_status check_output(const run *going, const output *outputs, size_t index) {
    const output *checked = &outputs[index];
    for (const source_file *source = going->sources.first; source; source = source->next)
        if (is_same_file(checked->path, source->path))
            return fail(EXIT_BAD_INPUT, "%s would overwrite the scenario's file %s",
                        checked->option, source->path);
    const run_settings *settings = going->settings;
    if (settings->resume_path && checked->path != settings->save_path &&
        is_same_file(checked->path, settings->resume_path))
        return fail(EXIT_BAD_INPUT, "%s would overwrite the snapshot %s", checked->option,
                    settings->resume_path);
    for (const output *other = outputs; other < checked; other++)
        if (other->path && is_same_file(checked->path, other->path))
            return fail(EXIT_BAD_INPUT, "%s and %s would both write %s", other->option,
                        checked->option, checked->path);
    return EXIT_DONE;
}

exit_status check_outputs(const run *going) {
    const run_settings *settings = going->settings;
    const output outputs[] = {
        {"--save", settings->save_path},
        {"--trace", settings->trace_path},
        {"--series", settings->series_path},
        {"--per-agent", settings->per_agent_path},
        {"--trajectories", settings->trajectories_path},
        {"--report", settings->report_path},
        {"--profile", settings->profile_path},
    };
    if (settings->trajectories_path && !throng_is_walking(going->world))
        return fail(EXIT_BAD_INPUT,
                    "--trajectories needs a scenario with a 'floor' that agents walk on");
    exit_status status = going->sources.out_of_memory ? fail_for_memory() : EXIT_DONE;
    for (size_t i = 0; i < COUNT_OF(outputs) && status == EXIT_DONE; i++)
        if (outputs[i].path)
            status = check_output(going, outputs, i);
    return status;
}
