/* throng run: its command line, and the loop that ticks a world until it is time to stop. */
#include "run_command.h"

#include "common/interrupt.h"
#include "common/progress.h"
#include "common/run_options.h"
#include "common/subcommands.h"
#include "common/threads.h"
#include "common/warnings.h"
#include "throng/openmp.h"

static exit_status create_world(run *self) {
    throng_error error;
    throng_scenario *scenario;
    if (load_scenario(file_of(self), &scenario, &error) != THRONG_OK)
        return fail_in_file(self->path, &error);
    throng_status status = start_world(self, scenario, &error);
    throng_scenario_release(scenario);
    return status == THRONG_OK ? EXIT_DONE : fail_with(&error);
}

/* The observers begin last, so that a refused run leaves earlier output files alone. */
static exit_status start_run(run *self, saved_options *options) {
    exit_status status =
        self->settings->resume_path ? resume_world(self, options) : create_world(self);
    if (status != EXIT_DONE)
        return status;
    show_warnings(self->path, self->scenario, NULL);
    throng_error error;
    if (self->settings->resume_path && begin_run(self, &error) != THRONG_OK)
        return fail_with(&error);
    if (self->ticks > 0 && (self->ending == RUN_TIME_UP || endings[self->ending].cut_off_as))
        tell("the snapshot is already at %.12g s; go on from there with a larger --seconds",
             seconds_at(self, self->ticks));
    status = check_warmup(self);
    return status == EXIT_DONE ? begin_observers(self) : status;
}

/* Fails only if the world does. */
static exit_status tick_once(run *self) {
    throng_events events;
    throng_error error;
    if (skip_empty_ticks(self, next_observed_tick(self), &error) != THRONG_OK)
        return fail_with(&error);
    if (self->ending != RUN_GOING)
        return EXIT_DONE;
    bool is_observed = observe_before_tick(self) == EXIT_DONE;
    if (is_observed && tick_timed(self, &events, &error) != THRONG_OK)
        return fail_with(&error);
    is_observed = is_observed && observe_tick(self, &events) == EXIT_DONE;
    /* Ctrl-C also ends a pipe's reader, and the other outputs are still whole then. */
    if (!is_observed && self->ending == RUN_GOING)
        self->ending = was_interrupted() ? RUN_INTERRUPTED : RUN_OUTPUT_FAILED;
    return EXIT_DONE;
}

static exit_status tick_to_the_end(run *self) {
    exit_status status = EXIT_DONE;
    defer_interrupt();
    start_progress(has_set_length(self->settings) ? self->end_tick : 0, "tick");
    while (status == EXIT_DONE && self->ending == RUN_GOING) {
        status = tick_once(self);
        show_progress(self->ticks);
    }
    clear_progress();
    if (status == EXIT_DONE && is_warming_up(self))
        tell("the run ended within its warm-up, so areas, measures and journeys have no results");
    return status;
}

static exit_status print_summary(const run *self) {
    summary result;
    exit_status status = summarise(self, &result);
    if (status != EXIT_DONE)
        return status;
    return self->settings->json ? print_json(summary_json(&result), EXIT_DONE)
                                : print_summary_text(&result);
}

static exit_status run_scenario(const char *path, const run_settings *settings) {
    saved_options options;
    exit_status status = recall_options(path, settings, &options);
    run self = {
        .path = path, .settings = &options.settings, .times = {.budget_hz = settings->budget_hz}};
    if (status == EXIT_DONE)
        status = start_run(&self, &options);
    if (status == EXIT_DONE)
        status = tick_to_the_end(&self);
    bool has_results = status == EXIT_DONE;
    if (has_results)
        end_observers(&self);
    if (self.ending == RUN_OUTPUT_FAILED)
        status = EXIT_LIMIT;
    status = first_failure(status, close_observers(&self, status));
    if (has_results)
        status = first_failure(status, print_summary(&self));
    throng_world_destroy(self.world);
    free_sources(&self.sources);
    json_decref(self.edits);
    release_saved_options(&options);
    return status;
}

static void choose_threads(run_settings *settings) {
    throng_world_def *world = &settings->world;
    if (settings->pace > 0) {
        unpin_thread();
        world->threads = startable_threads(world->threads);
    } else {
        world->threads = start_openmp_team(world->threads);
        world->jobs = throng_openmp_jobs();
    }
}

static exit_status run_as_asked(const char *const *paths, const void *options) {
    run_settings settings;
    exit_status status = settle_run_options(options, &settings);
    if (status != EXIT_DONE)
        return status;
    choose_threads(&settings);
    return run_scenario(paths[0], &settings);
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
        time_option("series-every", "Put this long between the moments of the series (1 s)",
                    &settings->series_seconds),
        {"per-agent", "FILE", "Write a row for each agent to FILE as CSV",
         .text = &settings->per_agent_path},
        {"trajectories", "FILE",
         "Write where walkers are to FILE as text, or for JuPedSim if it ends in .sqlite",
         .text = &settings->trajectories_path},
        time_option("frame-every",
                    "Put this long between the frames of the trajectories (one tick)",
                    &settings->frame_seconds),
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
