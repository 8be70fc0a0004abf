/* throng bench: its command line, and its trials in order. */
#include "common/run_options.h"
#include "common/subcommands.h"
#include "common/threads.h"
#include "common/warnings.h"
#include "findings.h"
#include "matrix.h"
#include "throng/openmp.h"

#include <stdatomic.h>
#include <stdlib.h>

enum { DEFAULT_TICKS = 200, DEFAULT_REPEATS = 3, DEFAULT_MEGABYTES = 1024 };

typedef struct bench_options {
    run_options run;
    matrix_options matrix;
    uint64_t repeats, most_megabytes;
    bool pin;
} bench_options;

typedef struct bench {
    const bench_options *given;
    run_settings settings;
    throng_scenario *scenario;
    matrix matrix;
    findings findings;
    double *bandwidths;    /* For each number of threads. */
    uint64_t *times_alone; /* For each crowd, on one thread with the variant in hand. */
} bench;

static void pin_worker(void *failure, uint32_t worker) {
    int cause = pin_thread(worker);
    if (cause != 0)
        atomic_store((atomic_int *)failure, cause);
}

/* Starts the matrix's `index`th number of threads, for the runs that follow. */
static exit_status start_team(bench *self, size_t index) {
    throng_world_def *world = &self->settings.world;
    world->threads = start_openmp_team((uint32_t)self->matrix.threads.items[index]);
    world->jobs = throng_openmp_jobs();
    atomic_int failure = 0;
    if (self->given->pin)
        throng_run_on_openmp(NULL, pin_worker, &failure, world->threads);
    return failure ? fail(EXIT_LIMIT, "cannot pin threads: %s", strerror(failure)) : EXIT_DONE;
}

static exit_status measure_bandwidths(bench *self) {
    for (size_t i = 0; i < self->matrix.threads.count; i++) {
        exit_status status = start_team(self, i);
        if (status != EXIT_DONE)
            return status;
        if ((self->bandwidths[i] = measure_bandwidth(self->settings.world.threads)) == 0)
            return fail_for_memory();
        add_bandwidth(&self->findings, self->settings.world.threads, self->bandwidths[i]);
    }
    return EXIT_DONE;
}

static exit_status time_best_trial(const bench *self, uint64_t agents, trial *best) {
    exit_status status = time_trial(self->scenario, &self->settings, agents, best);
    for (uint64_t i = 1; i < self->given->repeats && status == EXIT_DONE; i++) {
        trial again;
        status = time_trial(self->scenario, &self->settings, agents, &again);
        if (again.total < best->total)
            *best = again;
    }
    return status;
}

static exit_status find_largest_crowd(bench *self, const setup *used, capacity *search) {
    for (uint64_t agents; (agents = next_crowd_to_try(search)) > 0;) {
        trial tried = {0};
        exit_status status = EXIT_DONE;
        /* Noise only ever slows a run, so one that fits settles it. */
        for (uint64_t i = 0; i < self->given->repeats && !tried.fits && status == EXIT_DONE; i++)
            status = time_trial(self->scenario, &self->settings, agents, &tried);
        if (status != EXIT_DONE)
            return status;
        note_trial(search, &tried);
    }
    add_largest_crowd(&self->findings, used, search);
    return EXIT_DONE;
}

static exit_status time_setup(bench *self, variant chosen, size_t team) {
    throng_world_def *world = &self->settings.world;
    world->planner = chosen.planner;
    world->simd = chosen.simd;
    exit_status status = start_team(self, team);
    if (status != EXIT_DONE)
        return status;
    setup used = {planner_words[chosen.planner], chosen.simd, world->threads,
                  self->bandwidths[team]};
    capacity search = {.frame = (uint64_t)(1e9 / self->settings.budget_hz),
                       .most_bytes = (size_t)self->given->most_megabytes << 20};
    for (size_t i = 0; i < self->matrix.agents.count; i++) {
        trial best;
        serial_share serial;
        status = time_best_trial(self, self->matrix.agents.items[i], &best);
        if (status == EXIT_DONE)
            status = measure_serial_share(self->scenario, &self->settings, best.agents, &serial);
        if (status != EXIT_DONE)
            return status;
        if (used.threads == 1)
            self->times_alone[i] = best.total;
        add_row(&self->findings, &used, &best, &serial, self->times_alone[i]);
        note_trial(&search, &best);
    }
    return search.most_bytes > 0 ? find_largest_crowd(self, &used, &search) : EXIT_DONE;
}

static exit_status time_matrix(bench *self) {
    self->findings = start_findings(&self->settings, self->given->pin);
    exit_status status = measure_bandwidths(self);
    for (size_t i = 0; i < self->matrix.variant_count; i++)
        for (size_t team = 0; team < self->matrix.threads.count && status == EXIT_DONE; team++)
            status = time_setup(self, self->matrix.variants[i], team);
    return end_findings(&self->findings, status);
}

static exit_status load(bench *self, const char *path) {
    scenario_file file = {
        .path = path, .parameters = self->settings.parameters, .search = self->settings.search};
    throng_error error;
    if (load_scenario(file, &self->scenario, &error) != THRONG_OK)
        return fail_in_file(path, &error);
    show_warnings(path, self->scenario, NULL);
    return EXIT_DONE;
}

static exit_status bench_as_asked(const char *const *paths, const void *options) {
    bench self = {.given = options};
    exit_status status = settle_run_options(&self.given->run, &self.settings);
    if (status == EXIT_DONE)
        status = read_matrix(&self.matrix, &self.given->matrix);
    if (status == EXIT_DONE)
        status = load(&self, paths[0]);
    if (status == EXIT_DONE) {
        self.bandwidths = calloc(self.matrix.threads.count, sizeof *self.bandwidths);
        self.times_alone = calloc(self.matrix.agents.count, sizeof *self.times_alone);
        status = self.bandwidths && self.times_alone ? time_matrix(&self) : fail_for_memory();
    }
    free(self.bandwidths);
    free(self.times_alone);
    throng_scenario_release(self.scenario);
    release_matrix(&self.matrix);
    return status;
}

exit_status bench_subcommand(int argc, const char **argv) {
    bench_options given = {.run = default_run_options(),
                           .repeats = DEFAULT_REPEATS,
                           .most_megabytes = DEFAULT_MEGABYTES};
    run_settings *settings = &given.run.settings;
    settings->ticks = DEFAULT_TICKS;
    const option options[] = {
        {"agents", "LIST", "Time these starting crowds (10000,100000,1000000)",
         .text = &given.matrix.agents},
        {"threads", "LIST", "Time these numbers of threads (1, 2, 4 and so on, to the cores)",
         .text = &given.matrix.threads},
        {"planner", "LIST", "Time these of profiles, max-horizon and min-horizon, or all",
         .text = &given.matrix.planners},
        {"simd", "LIST", "Time these of avx512, avx2, sse2, neon and scalar, or auto, or all",
         .text = &given.matrix.simds},
        {"ticks", "N", "Time N ticks of each run (200)", .whole = &settings->ticks, .least = 2,
         .most = INT64_MAX},
        {"repeats", "N", "Keep the fastest of N runs for each row (3)", .whole = &given.repeats,
         .least = 1, .most = 1000},
        budget_option(&given.run),
        {"max-mb", "N", "Seek the largest crowd within N MiB, or with 0 not at all (1024)",
         .whole = &given.most_megabytes, .most = 1 << 24},
        {"pin", NULL, "Keep each thread on a processor of its own", .flag = &given.pin},
        seed_option(&settings->world.seed),
        parameter_option(&settings->parameters),
        cache_option(&given.run),
        WORK_OPTIONS(&given.run),
        json_option(&settings->json),
    };
    const syntax form = {
        .name = "bench",
        .usage = "throng bench SCENARIO [OPTION...]\n"
                 "Time the scenario over crowds, threads, planners and instruction sets, and find\n"
                 "the largest crowd whose ticks fit a frame.\n",
        .example = "throng bench examples/station.yaml --planner profiles --budget-hz 120 --pin",
        .operand = "scenario file",
        .options = options,
        .option_count = COUNT_OF(options),
    };
    return parse_and_perform(&form, argc, argv, bench_as_asked, &given);
}
