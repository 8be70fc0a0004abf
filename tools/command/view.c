/* throng view: its command line. */
#include "common/allocator.h"
#include "common/interrupt.h"
#include "common/options.h"
#include "common/subcommands.h"
#include "common/threads.h"
#include "common/warnings.h"
#include "throng/viewer.h"

#include <signal.h>
#include <stdio.h>

enum { MOST_CONNECTIONS = 16, OTHER_THREADS = 2 /* This one, and the one that accepts. */ };
enum { MEGABYTE = 1 << 20 };

/* Ctrl-C is noticed only between waits. */
static const double longest_wait = 0.1;

typedef struct view_options {
    throng_viewer_def def;
    throng_world_def world;
    char **parameters;
    uint64_t port, threads, rewind_megabytes;
} view_options;

/* The context is the scenario's path until its warnings have been shown. */
static throng_status warn_once(void *context, const throng_scenario *scenario,
                               throng_error *error) {
    (void)error;
    const char **path = context;
    if (*path)
        show_warnings(*path, scenario, NULL);
    *path = NULL;
    return THRONG_OK;
}

static exit_status serve_until_stopped(throng_viewer *viewer) {
    defer_interrupt();
    printf("Watch at %s and stop with Ctrl-C.\n", throng_viewer_address(viewer));
    fflush(stdout);
    throng_error error;
    while (!was_interrupted())
        if (throng_viewer_drive(viewer, longest_wait, &error) != THRONG_OK)
            return fail_with(&error);
    return EXIT_DONE;
}

static exit_status view_as_asked(const char *const *paths, const void *options) {
    view_options given = *(const view_options *)options;
    throng_viewer_def *def = &given.def;
    const char *unwarned = paths[0];
    def->path = paths[0];
    def->settings = (const char *const *)given.parameters;
    def->setting_count = count_texts(given.parameters);
    def->port = (uint16_t)given.port;
    def->lasts_to_exit = true;
    def->lacks_host = true;
    def->context = (void *)&unwarned;
    def->check = warn_once;
    def->rewind_bytes = (size_t)given.rewind_megabytes * MEGABYTE;
    unpin_thread();
    given.world.threads = startable_threads((uint32_t)given.threads);
    uint32_t threads = startable_threads(MOST_CONNECTIONS + OTHER_THREADS);
    if (threads <= OTHER_THREADS)
        return fail(EXIT_LIMIT, "cannot serve the page: the system allows no more threads");
    def->connections = threads - OTHER_THREADS;
    signal(SIGPIPE, SIG_IGN);

    throng_viewer *viewer;
    throng_error error;
    if (throng_viewer_open(&given.world, def, &viewer, &error) != THRONG_OK)
        return error.status == THRONG_FILE_ERROR && error.line == 0
                   ? fail_with(&error)
                   : fail_in_file(def->path, &error);
    exit_status status = serve_until_stopped(viewer);
    throng_viewer_destroy(viewer);
    return status;
}

exit_status view_subcommand(int argc, const char **argv) {
    view_options given = {.def = throng_default_viewer(), .world = throng_default_world()};
    given.world.allocator = command_allocator();
    given.rewind_megabytes = given.def.rewind_bytes / MEGABYTE;
    const option options[] = {
        agents_option(&given.world.agents),
        seed_option(&given.world.seed),
        parameter_option(&given.parameters),
        threads_option(&given.threads),
        {"pace", "X", "Start at X times as fast as the wall clock (1)", .real = &given.def.speed,
         .least = 1, .most = 1000000},
        {"paused", NULL, "Wait for Play after the first tick", .flag = &given.def.starts_paused},
        {"rewind-mb", "N", "Keep at most N MiB of snapshots to rewind from (1024)",
         .whole = &given.rewind_megabytes, .most = MEGABYTE},
        {"port", "N", "Listen on this port, or with 0 on any that is free (0)",
         .whole = &given.port, .most = UINT16_MAX},
    };
    const syntax form = {
        .name = "view",
        .usage = "throng view SCENARIO [OPTION...]\n"
                 "Run the crowd behind a page on this machine, where you can watch and rewind it,\n"
                 "question its agents and edit the scenario. The file itself is never changed.\n",
        .example = "throng view examples/station.yaml --agents 1000000",
        .operand = "scenario file",
        .options = options,
        .option_count = COUNT_OF(options),
    };
    return parse_and_perform(&form, argc, argv, view_as_asked, &given);
}
