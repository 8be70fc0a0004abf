#include "run_options.h"

#include "allocator.h"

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

option time_option(const char *name, const char *help, double *seconds) {
    return (option){name, "TIME", help, .real = seconds, .is_time = true, .most = 1000000000};
}

option seconds_option(run_options *given) {
    return time_option("seconds", "Stop after this long on the scenario's clock, such as 90 or 4h",
                       &given->settings.seconds);
}

option warmup_option(run_options *given) {
    return time_option("warmup", "Leave this much of the start out of areas, measures and journeys",
                       &given->settings.world.warmup_seconds);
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

option moves_per_tick_option(run_options *given) {
    return (option){"moves-per-tick",
                    "N",
                    "Let at most N agents decide in a tick, longest waiting first (no limit)",
                    .whole = &given->settings.world.moves_per_tick,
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
