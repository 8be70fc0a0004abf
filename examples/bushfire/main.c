/* Runs the bushfire for many seeds, and prints the causes of death beside the paper's. */
#include "region.h"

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
    add_share(&study->sheltered, toll->sheltered, residents);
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

int main(int argc, const char **argv) {
    int residents = 100, seeds = 0, threads = 0;
    char *path = NULL, **changes = NULL;
    const struct poptOption options[] = {
        {"residents", 0, POPT_ARG_INT, &residents, 0, "How many there are (100)", "N"},
        {"seeds", 0, POPT_ARG_INT, &seeds, 0, "How many runs (enough for 20,000 residents)", "N"},
        {"threads", 0, POPT_ARG_INT, &threads, 0, "How many to use (one a core)", "N"},
        {"scenario", 0, POPT_ARG_STRING, &path, 0, "Another copy of bushfire.yaml", "FILE"},
        {"set", 0, POPT_ARG_ARGV, &changes, 0, "Change one of its parameters", "NAME=VALUE"},
        POPT_AUTOHELP POPT_TABLEEND};
    parse_or_exit(argc, argv, options);
    if (residents < 1 || residents > THRONG_MAX_AGENTS || seeds < 0 || threads < 0)
        exit_saying("--residents, --seeds and --threads take positive numbers, up to a billion");
    if (seeds == 0)
        seeds = (20000 - 1) / residents + 1;

    size_t change_count = 0;
    while (changes && changes[change_count])
        change_count++;
    model model = load_model(path ? path : THRONG_EXAMPLES "/bushfire/bushfire.yaml",
                             (const char *const *)changes, change_count);
    study study = {0};
    for (int seed = 1; seed <= seeds; seed++) {
        toll toll = run_region(&model, (size_t)residents, (uint64_t)seed, (uint32_t)threads);
        add_run(&study, &toll, (uint64_t)residents);
    }
    printf("%d residents; %s over seeds 1 to %d.\n\n", residents,
           seeds > 1 ? "mean and standard deviation" : "one run", seeds);
    print_study(&study);

    throng_scenario_release(model.scenario);
    while (change_count > 0)
        free(changes[--change_count]);
    free(changes);
    free(path);
    return 0;
}
