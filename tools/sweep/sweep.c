/* throng sweep: its command line, and its steps in order. */
#include "baseline.h"
#include "common/run_options.h"
#include "common/subcommands.h"
#include "common/threads.h"
#include "fingerprint.h"
#include "page.h"
#include "rounds.h"

typedef struct sweep_options {
    run_options run;
    grid_options grid;
    char **baseline, **margins, **shown, **trips; /* Each is null, or ends with a null. */
    const char *out, *report;
    command_line line;
    sweep_threads threads;
    double percent;
    bool json;
} sweep_options;

static const char *out_path(const sweep_options *given) {
    return given->out ? given->out : "sweep.csv";
}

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
    asked->report_path = given->report;
    asked->trips = given->trips;
    asked->percent = given->percent;
    if (status == EXIT_DONE && given->grid.most_seeds > 0 && !given->margins)
        status =
            fail(EXIT_BAD_INPUT,
                 "--max-seeds limits the seeds that --margin adds; without that, give --seeds");
    if (status == EXIT_DONE)
        status = read_grid(&asked->grid, asked->files, &given->grid);
    if (status == EXIT_DONE)
        status = choose_baseline(&asked->grid, given->baseline);
    if (status == EXIT_DONE)
        status = prepare_study(asked, leads);
    if (status == EXIT_DONE)
        status = read_margins(asked, given->margins);
    return status == EXIT_DONE ? choose_shown(asked, given->shown) : status;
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

static exit_status conclude(const findings *found, const sweep_options *given) {
    exit_status status = EXIT_DONE;
    if (given->json)
        status = print_json(findings_json(found, NULL), status);
    else
        print_findings(found);
    return found->is_whole && status == EXIT_DONE ? order_results_file(found->results) : status;
}

/* The findings stand, but a script must be able to tell that they are not all that was asked. */
static exit_status tell_shortfall(const findings *found) {
    const results_file *results = found->results;
    size_t missing = count_missing_runs(results, found->statistics.seed_count);
    if (!found->is_whole)
        return fail(EXIT_LIMIT,
                    "stopped after %zu of %zu runs; the same command goes on from there",
                    results->done, results->done + missing);
    if (found->margins.wide > 0)
        return fail(
            EXIT_LIMIT,
            "the margin was not met within %zu seeds; a greater --max-seeds goes on from there",
            found->statistics.seed_count);
    if (found->margins.missing > 0)
        return fail(EXIT_LIMIT, "the margin was not met, as %s has no interval to narrow",
                    found->margins.name);
    return EXIT_DONE;
}

/* The page is opened before any run, so that a wrong path wastes none. */
static exit_status open_outputs(const study *asked, const sweep_options *given,
                                results_file *results, output_file **page) {
    exit_status status = given->report ? check_page(asked, out_path(given)) : EXIT_DONE;
    if (status == EXIT_DONE)
        status = open_results_file(results, asked, out_path(given));
    if (status != EXIT_DONE || !given->report)
        return status;
    *page = calloc(1, sizeof **page);
    return *page ? open_output(*page, given->report) : fail_for_memory();
}

static exit_status finish_page(output_file *page, exit_status status, const findings *found,
                               const sweep_options *given) {
    if (status == EXIT_DONE)
        status = put_findings_page(page, found, &given->line);
    status = first_failure(status, close_output(page));
    status = first_failure(status, settle_replacement(&page->replacement, status));
    free(page);
    return status;
}

static exit_status perform_sweep(const study *asked, const sweep_options *given, const ranks *all) {
    results_file results = {0};
    output_file *page = NULL;
    findings found = {.results = &results};
    rank_work own = {asked, all->leads ? &results : NULL, all, given->threads, .runs_done = 0};
    exit_status status =
        worst_of_ranks(all->leads ? open_outputs(asked, given, &results, &page) : EXIT_DONE);
    if (status == EXIT_DONE)
        status = perform_rounds(&own, &found);
    bool has_findings = status == EXIT_DONE && all->leads;
    if (page)
        status = finish_page(page, status, &found, given);
    if (has_findings)
        status = first_failure(status, conclude(&found, given));
    if (has_findings && status == EXIT_DONE)
        status = tell_shortfall(&found);
    release_statistics(&found.statistics);
    return first_failure(status, close_results_file(&results));
}

static exit_status sweep_as_asked(const char *const *paths, const void *options) {
    ranks all;
    study asked = {.files = paths};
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
    sweep_options given = {.run = default_run_options(), .line.words = argv, .percent = 95};
    const option options[] = {
        {"seeds", "N|LIST", "Run seeds 1 to N, or those of a list such as 11..20 (10)",
         .text = &given.grid.seeds},
        {"set", "NAME=LIST", "Try a parameter at each value of 2,4,8 or 1..5 or 1..2:0.25",
         .texts = &given.grid.settings},
        {"baseline", "NAME=VALUE",
         "Compare each run with the one that has this value, or scenario=FILE, and the same seed",
         .texts = &given.baseline},
        {"margin", "PATTERN=WIDTH",
         "Add seeds until the intervals of the results that match are within WIDTH either way, "
         "such as 5 or 2%",
         .texts = &given.margins, .was_given = &given.grid.adds_seeds},
        {"max-seeds", "N", "Let --margin go up to N seeds (200)", .whole = &given.grid.most_seeds,
         .least = 2, .most = MOST_RUNS},
        {"out", "FILE", "Keep a row for each run in FILE as CSV (sweep.csv)", .text = &given.out},
        {"report", "FILE", "Write a web page that draws the means and the differences",
         .text = &given.report},
        {"show", "PATTERN", "Print the results that match, such as 'areas.*.mean_wait'",
         .texts = &given.shown},
        {"trips", "FROM,TO",
         "Keep the results of the trips that match, such as 'Street,*' (all, if there are at most "
         "200)",
         .texts = &given.trips},
        {"confidence", "PERCENT", "Print intervals of this confidence (95)", .real = &given.percent,
         .least = 50, .most = 99},
        threads_option(&given.threads.threads),
        {"jobs", "N", "Do at most N runs at once, or with 0 one for each thread (0)",
         .whole = &given.threads.jobs, .most = THRONG_MAX_THREADS},
        DECISIVE_OPTIONS(&given.run),
        cache_option(&given.run),
        json_option(&given.json),
    };
    const syntax form = {
        .name = "sweep",
        .usage = "throng sweep SCENARIO... [OPTION...]\n"
                 "Run each seed with each combination of values, and print means with confidence\n"
                 "intervals, and differences from a baseline. If it is stopped, the same command\n"
                 "goes on from where it was.\n",
        .example =
            "throng sweep examples/airport.yaml --set desks=2..6 --baseline desks=4 --seconds 2h",
        .operand = "scenario file",
        .many_operands = true,
        .options = options,
        .option_count = COUNT_OF(options),
    };
    given.line.form = &form;
    return parse_and_perform(&form, argc, argv, sweep_as_asked, &given);
}
