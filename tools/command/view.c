/* throng view: its command line. */
#include "common/allocator.h"
#include "common/options.h"
#include "common/subcommands.h"
#include "common/threads.h"
#include "viewer/viewer.h"

typedef struct view_options {
    viewer_def def;
    uint64_t port, threads;
} view_options;

static exit_status view_as_asked(const char *const *paths, const void *options) {
    const view_options *given = options;
    viewer_def def = given->def;
    def.path = paths[0];
    def.port = (uint16_t)given->port;
    unpin_thread();
    def.world.threads = startable_threads((uint32_t)given->threads);
    return view_scenario(&def);
}

exit_status view_subcommand(int argc, const char **argv) {
    view_options given = {.def = {.world = throng_default_world(), .speed = 1}};
    viewer_def *def = &given.def;
    def->world.allocator = command_allocator();
    const option options[] = {
        agents_option(&def->world.agents),
        seed_option(&def->world.seed),
        parameter_option(&def->parameters),
        threads_option(&given.threads),
        {"pace", "X", "Start at X times as fast as the wall clock (1)", .real = &def->speed,
         .least = 1, .most = 1000000},
        {"paused", NULL, "Wait for Play after the first tick", .flag = &def->paused},
        {"port", "N", "Listen on this port, or with 0 on any that is free (0)",
         .whole = &given.port, .most = UINT16_MAX},
    };
    const syntax form = {
        .name = "view",
        .usage = "throng view SCENARIO [OPTION...]\n"
                 "Run the crowd behind a page on this machine, where you can watch it, question\n"
                 "its agents and edit the scenario. The file itself is never changed.\n",
        .example = "throng view examples/station.yaml --agents 1000000",
        .operand = "scenario file",
        .options = options,
        .option_count = COUNT_OF(options),
    };
    return parse_and_perform(&form, argc, argv, view_as_asked, &given);
}
