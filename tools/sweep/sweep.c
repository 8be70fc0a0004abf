/* throng sweep: its command line, and its steps in order. */
#include "common/run_options.h"
#include "common/subcommands.h"
#include "common/threads.h"
#include "fingerprint.h"
#include "means.h"
#include "workers.h"

typedef struct sweep_options {
    run_options run;
    char **lists;
    const char *seeds, *out;
    sweep_threads threads;
    means_settings means;
} sweep_options;

/* Rows for a table: the options that, with the scenario and the seed, settle a run's results. */
#define DECISIVE_OPTIONS(given)                                                                    \
    agents_option(&(given)->settings.world.agents), ticks_option(given), seconds_option(given),    \
        WORK_OPTIONS(given), warmup_option(given), planner_option(given)

static exit_status prepare(study *asked, const sweep_options *given, bool leads) {
    run_options run = given->run;
    const option decisive[] = {DECISIVE_OPTIONS(&run)};
    asked->options_hash = hash_options(0, decisive, COUNT_OF(decisive));
    exit_status status = settle_run_options(&run, &asked->settings);
    asked->settings.world.times_journeys = asked->settings.lists_unreached_goals = true;
    if (status == EXIT_DONE)
        status = read_grid(&asked->grid, given->lists, given->seeds ? given->seeds : "10");
    if (status == EXIT_DONE)
        status = prepare_study(asked, leads);
    return status == EXIT_DONE ? check_shown(asked, &given->means) : status;
}

static exit_status check_same_study(const study *asked, bool leads) {
    uint64_t hash = asked->column_count;
    for (size_t run = 0; run < asked->grid.run_count; run++)
        hash = hash_number(hash, id_of_run(asked, run));
    return sum_of_numbers(leads ? hash : 0) == hash
               ? EXIT_DONE
               : fail(EXIT_BAD_INPUT, "the ranks differ in their scenarios, options or versions");
}

static exit_status worst_of_ranks(exit_status own) {
    return (exit_status)greatest_number(own);
}

/* The leader goes first, so that a mistake which all would find is told once. */
static exit_status prepare_on_each_rank(study *asked, const sweep_options *given, bool leads) {
    exit_status status = worst_of_ranks(leads ? prepare(asked, given, true) : EXIT_DONE);
    if (status == EXIT_DONE)
        status = worst_of_ranks(leads ? EXIT_DONE : prepare(asked, given, false));
    return status == EXIT_DONE ? worst_of_ranks(check_same_study(asked, leads)) : status;
}

static exit_status conclude(results_file *results, const sweep_options *given) {
    exit_status status = print_means(results, &given->means);
    if (results->done == results->study->grid.run_count)
        return status == EXIT_DONE ? order_results_file(results) : status;
    return fail(EXIT_LIMIT, "stopped after %zu of %zu runs; the same command goes on from there",
                results->done, results->study->grid.run_count);
}

static exit_status perform_sweep(const study *asked, const sweep_options *given, const ranks *all) {
    results_file results = {0};
    const char *path = given->out ? given->out : "sweep.csv";
    exit_status status =
        worst_of_ranks(all->leads ? open_results_file(&results, asked, path) : EXIT_DONE);
    if (status == EXIT_DONE)
        status = perform_runs(asked, all->leads ? &results : NULL, all, given->threads);
    if (status == EXIT_DONE && all->leads)
        status = conclude(&results, given);
    return first_failure(status, close_results_file(&results));
}

static exit_status sweep_as_asked(const char *const *paths, const void *options) {
    ranks all;
    study asked = {.path = paths[0]};
    unpin_thread(); /* MPI starts threads of its own. */
    exit_status status = join_ranks(&all);
    if (status == EXIT_DONE)
        status = prepare_on_each_rank(&asked, options, all.leads);
    if (status == EXIT_DONE)
        status = perform_sweep(&asked, options, &all);
    release_study(&asked);
    leave_ranks();
    return status;
}

exit_status sweep_subcommand(int argc, const char **argv) {
    sweep_options given = {.run = default_run_options(), .means.percent = 95};
    const option options[] = {
        {"seeds", "N|LIST", "Run seeds 1 to N, or those of a list such as 11..20 (10)",
         .text = &given.seeds},
        {"set", "NAME=LIST", "Try a parameter at each value of 2,4,8 or 1..5 or 1..2:0.25",
         .texts = &given.lists},
        {"out", "FILE", "Keep a row for each run in FILE as CSV (sweep.csv)", .text = &given.out},
        {"show", "PATTERN", "Print the results that match, such as 'areas.*.mean_wait'",
         .texts = &given.means.shown},
        {"confidence", "PERCENT", "Print intervals of this confidence (95)",
         .real = &given.means.percent, .least = 50, .most = 99},
        threads_option(&given.threads.threads),
        {"jobs", "N", "Do at most N runs at once, or with 0 one for each thread (0)",
         .whole = &given.threads.jobs, .most = THRONG_MAX_THREADS},
        DECISIVE_OPTIONS(&given.run),
        cache_option(&given.run),
        json_option(&given.means.json),
    };
    const syntax form = {
        .name = "sweep",
        .usage = "throng sweep SCENARIO [OPTION...]\n"
                 "Run each seed with each combination of values, and print means with confidence\n"
                 "intervals. If it is stopped, the same command goes on from where it was.\n",
        .example = "throng sweep examples/airport.yaml --set desks=2..6 --seeds 30 --seconds 2h",
        .operand = "scenario file",
        .options = options,
        .option_count = COUNT_OF(options),
    };
    return parse_and_perform(&form, argc, argv, sweep_as_asked, &given);
}
