/* Runs the bushfire for many seeds, and prints the causes of death beside the paper's; or shows
 * one run in a browser. */
#include "region.h"
#include "watch.h"

#include <math.h>
#include <popt.h>
#include <stdio.h>
#include <stdlib.h>

/* The paper counts the unaware and the indecisive together, as passive. */
static const struct {
    const char *name;
    state first, last;
    int papers_percent;
} causes[] = {{"passive", UNAWARE, INDECISIVE, 47},
              {"escaping", ESCAPING, ESCAPING, 21},
              {"preparing to defend", PREPARING_TO_DEFEND, PREPARING_TO_DEFEND, 15},
              {"preparing to escape", PREPARING_TO_ESCAPE, PREPARING_TO_ESCAPE, 10},
              {"defending", DEFENDING, DEFENDING, 5}};

enum { CAUSES = sizeof causes / sizeof *causes };

typedef struct spread {
    double count, sum, sum_of_squares;
} spread;

typedef struct study {
    spread died, sheltered, outlasted, by_cause[CAUSES];
} study;

static void add_share(spread *spread, uint64_t part, uint64_t whole) {
    if (whole == 0)
        return;
    double percent = 100 * (double)part / (double)whole;
    spread->count++;
    spread->sum += percent;
    spread->sum_of_squares += percent * percent;
}

static uint64_t deaths_in(const toll *toll, state first, state last) {
    uint64_t deaths = 0;
    for (state each = first; each <= last; each++)
        deaths += toll->deaths[each];
    return deaths;
}

static void add_run(study *study, const toll *toll, uint64_t residents) {
    uint64_t dead = deaths_in(toll, UNAWARE, ESCAPING);
    add_share(&study->died, dead, residents);
    add_share(&study->sheltered, toll->entered[SHELTERED], residents);
    add_share(&study->outlasted, toll->outlasted, residents);
    for (size_t i = 0; i < CAUSES; i++)
        add_share(&study->by_cause[i], deaths_in(toll, causes[i].first, causes[i].last), dead);
}

static void print_spread(const char *name, spread spread) {
    double mean = spread.count > 0 ? spread.sum / spread.count : 0;
    printf("  %-22s %5.1f%%", name, mean);
    if (spread.count > 1)
        printf(" ± %4.1f",
               sqrt(fmax(0, spread.sum_of_squares - mean * spread.sum) / (spread.count - 1)));
}

static void print_study(const study *study) {
    puts("Residents who");
    print_spread("died", study->died);
    putchar('\n');
    print_spread("reached a shelter", study->sheltered);
    putchar('\n');
    print_spread("outlasted the fire", study->outlasted);
    puts("\n\nOf the dead, those who were");
    for (size_t i = 0; i < CAUSES; i++) {
        print_spread(causes[i].name, study->by_cause[i]);
        printf("   (the paper: %d%%)\n", causes[i].papers_percent);
    }
}

typedef struct request {
    int residents, seeds, threads, is_watched;
    char *path, **changes;
    size_t change_count;
} request;

static void run_study(const request *asked, const char *path) {
    int seeds = asked->seeds ? asked->seeds : (20000 - 1) / asked->residents + 1;
    model model;
    throng_scenario *scenario =
        load_model(&model, path, (const char *const *)asked->changes, asked->change_count);
    study study = {0};
    for (int seed = 1; seed <= seeds; seed++) {
        toll toll = run_region(&model, scenario, (size_t)asked->residents, (uint64_t)seed,
                               (uint32_t)asked->threads);
        add_run(&study, &toll, (uint64_t)asked->residents);
    }
    throng_scenario_release(scenario);
    if (seeds > 1)
        printf("%d residents; mean and standard deviation over %d seeds.\n\n", asked->residents,
               seeds);
    else
        printf("%d residents; one seed.\n\n", asked->residents);
    print_study(&study);
}

static void watch(const request *asked, const char *path) {
    throng_world_def world = throng_default_world();
    world.threads = (uint32_t)asked->threads;
    throng_viewer_def def = throng_default_viewer();
    def.path = path;
    def.settings = (const char *const *)asked->changes;
    def.setting_count = asked->change_count;
    def.speed = 2;
    def.starts_paused = true;
    watch_region(&world, def, (size_t)asked->residents);
}

int main(int argc, const char **argv) {
    request asked = {.residents = 100};
    const struct poptOption options[] = {
        {"residents", 0, POPT_ARG_INT, &asked.residents, 0, "How many there are (100)", "N"},
        {"seeds", 0, POPT_ARG_INT, &asked.seeds, 0, "How many runs (enough for 20,000 residents)",
         "N"},
        {"threads", 0, POPT_ARG_INT, &asked.threads, 0, "How many to use (one a core)", "N"},
        {"scenario", 0, POPT_ARG_STRING, &asked.path, 0, "Another copy of bushfire.yaml", "FILE"},
        {"set", 0, POPT_ARG_ARGV, &asked.changes, 0, "Change one of its parameters", "NAME=VALUE"},
        {"view", 0, POPT_ARG_NONE, &asked.is_watched, 0, "Watch one run in a browser", NULL},
        POPT_AUTOHELP POPT_TABLEEND};
    parse_or_exit(argc, argv, options);
    if (asked.residents < 1 || asked.residents > THRONG_MAX_AGENTS || asked.seeds < 0 ||
        asked.threads < 0)
        exit_saying("--residents, --seeds and --threads take positive numbers, up to a billion");
    while (asked.changes && asked.changes[asked.change_count])
        asked.change_count++;

    const char *path = asked.path ? asked.path : THRONG_EXAMPLES "/bushfire/bushfire.yaml";
    if (asked.is_watched)
        watch(&asked, path);
    else
        run_study(&asked, path);

    for (char **change = asked.changes; change && *change; change++)
        free(*change);
    free(asked.changes);
    free(asked.path);
    return 0;
}
