/* throng run: its command line. */
#include "run_options.h"

#include "allocator.h"
#include "subcommands.h"

#include <math.h>

enum { DEFAULT_BUDGET_HZ = 60, MEGABYTE = 1 << 20 };

const char *const planner_words[] = {[THRONG_PROFILES] = "profiles",
                                     [THRONG_MAX_HORIZON] = "max-horizon",
                                     [THRONG_MIN_HORIZON] = "min-horizon",
                                     NULL};

run_options default_run_options(void) {
    throng_world_def world = throng_default_world();
    world.allocator = command_allocator();
    return (run_options){
        .settings = {.world = world,
                     .ticks = TICKS_NOT_GIVEN,
                     .seconds = NAN,
                     .budget_hz = DEFAULT_BUDGET_HZ,
                     .series_seconds = 1},
        .threads = world.threads,
        .cache_megabytes = world.cache_bytes / MEGABYTE,
        .planner = world.planner,
    };
}

exit_status settle_run_options(const run_options *given, run_settings *settled) {
    run_settings settings = given->settings;
    if (settings.ticks != TICKS_NOT_GIVEN && !isnan(settings.seconds))
        return fail(EXIT_BAD_INPUT, "give --ticks or --seconds, not both");
    settings.world.threads = (uint32_t)given->threads;
    settings.world.cache_bytes = (size_t)given->cache_megabytes * MEGABYTE;
    settings.world.planner = (throng_planner)given->planner;
    settings.world.times_journeys |=
        settings.watch || settings.report_path || settings.world.warmup_seconds > 0;
    if (given->realtime && settings.pace == 0)
        settings.pace = 1;
    *settled = settings;
    return EXIT_DONE;
}

option ticks_option(run_options *given) {
    return (option){"ticks", "N", "Stop after N ticks", .whole = &given->settings.ticks,
                    .most = INT64_MAX};
}

option seconds_option(run_options *given) {
    return (option){"seconds",
                    "TIME",
                    "Stop after this long on the scenario's clock, such as 90 or 4h",
                    .is_time = true,
                    .real = &given->settings.seconds,
                    .most = 1000000000};
}

option warmup_option(run_options *given) {
    return (option){"warmup",
                    "TIME",
                    "Leave this much of the start out of the results for areas and journeys",
                    .is_time = true,
                    .real = &given->settings.world.warmup_seconds,
                    .most = 1000000000};
}

option planner_option(run_options *given) {
    return (option){"planner", "NAME", "Use profiles (the default), max-horizon or min-horizon",
                    .choice = &given->planner, .words = planner_words};
}

option cache_option(run_options *given) {
    return (option){"cache-mb", "N", "Keep at most N MiB of profiles (256)",
                    .whole = &given->cache_megabytes, .most = MEGABYTE};
}

option work_budget_option(run_options *given) {
    return (option){"work-budget",
                    "N",
                    "Admit N units of costly planning a tick (500000)",
                    .whole = &given->settings.world.work_budget,
                    .least = 1,
                    .most = INT64_MAX};
}

option budget_option(run_options *given) {
    return (option){"budget-hz",
                    "HZ",
                    "Compare each tick with a frame at this rate (60)",
                    .real = &given->settings.budget_hz,
                    .least = 1,
                    .most = 1000000};
}

static exit_status run_as_asked(const char *const *paths, const void *options) {
    run_settings settings;
    exit_status status = settle_run_options(options, &settings);
    return status == EXIT_DONE ? run_scenario(paths[0], &settings) : status;
}

exit_status run_subcommand(int argc, const char **argv) {
    run_options given = default_run_options();
    run_settings *settings = &given.settings;
    const option options[] = {
        noting_use(agents_option(&settings->world.agents), &settings->named.agents),
        ticks_option(&given),
        seconds_option(&given),
        noting_use(seed_option(&settings->world.seed), &settings->named.seed),
        parameter_option(&settings->parameters),
        noting_use(warmup_option(&given), &settings->named.warmup_seconds),
        {"journeys", NULL, "Time journeys even in a scenario with no areas or events",
         .flag = &settings->world.times_journeys},
        {"watch", NULL, "Reload the scenario into the running world whenever it is saved",
         .flag = &settings->watch},
        {"realtime", NULL, "Keep to the wall clock", .flag = &given.realtime},
        {"pace", "X", "Run X times as fast as the wall clock", .real = &settings->pace, .least = 1,
         .most = 1000000},
        noting_use(planner_option(&given), &settings->named.planner),
        threads_option(&given.threads),
        {"simd", "NAME", "Use auto (the default), avx512, avx2, sse2, neon or scalar",
         .text = &settings->world.simd},
        cache_option(&given),
        WORK_OPTIONS(&given),
        budget_option(&given),
        {"save", "FILE", "Write a snapshot of the world to FILE when the run stops",
         .text = &settings->save_path},
        {"resume", "FILE", "Go on from the snapshot in FILE, on its clock",
         .text = &settings->resume_path},
        {"trace", "FILE", "Write every event to FILE as JSON Lines", .text = &settings->trace_path},
        {"series", "FILE", "Write the crowd and each area through time to FILE as CSV",
         .text = &settings->series_path},
        {"series-every", "TIME", "Put this long between the moments of the series (1 s)",
         .is_time = true, .real = &settings->series_seconds, .most = 1000000000},
        {"per-agent", "FILE", "Write a row for each agent to FILE as CSV",
         .text = &settings->per_agent_path},
        {"trajectories", "FILE",
         "Write where walkers are to FILE as text, or for JuPedSim if it ends in .sqlite",
         .text = &settings->trajectories_path},
        {"frame-every", "TIME", "Put this long between the frames of the trajectories (one tick)",
         .is_time = true, .real = &settings->frame_seconds, .most = 1000000000},
        {"report", "FILE", "Write charts, maps and a replay to FILE as one web page",
         .text = &settings->report_path},
        {"profile", "FILE", "Write each tick's phases on each thread to FILE, for Perfetto",
         .text = &settings->profile_path},
        json_option(&settings->json),
    };
    const syntax form = {
        .name = "run",
        .usage = "throng run SCENARIO [OPTION...]\n"
                 "Run the crowd as fast as it will go, until nobody is left or nothing more can\n"
                 "change. A scenario that cannot end stops at 600 s, or after the last time that\n"
                 "it names. Ctrl-C stops early, and prints the summary so far.\n",
        .example = "throng run examples/station.yaml --agents 1000000 --seconds 60",
        .operand = "scenario file",
        .options = options,
        .option_count = COUNT_OF(options),
    };
    return parse_and_perform(&form, argc, argv, run_as_asked, &given);
}
