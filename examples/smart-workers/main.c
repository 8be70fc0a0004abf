/* Plays the siege, and prints how much food each rank of worker brought in each phase. */
#include "siege.h"

#include <inttypes.h>
#include <popt.h>
#include <stdio.h>

static void print_harvest(phase now, const harvest *brought) {
    const char *change = now.standing ? "rebuilt" : "razed";
    printf("%-9s %-8s", now.type ? now.type : "peace", now.type ? change : "");
    for (int rank = 0; rank < RANKS; rank++)
        printf(" %9" PRIu64, brought->food[rank]);
    printf(" %9" PRIu64 " %9" PRIu64 "\n", brought->stuck, brought->decisions);
}

int main(int argc, const char **argv) {
    int workers = 1000000;
    const struct poptOption options[] = {
        {"workers", 0, POPT_ARG_INT, &workers, 0, "How many there are (1000000)", "N"},
        POPT_AUTOHELP POPT_TABLEEND};
    parse_or_exit(argc, argv, options);
    if (workers < 1)
        exit_saying("--workers takes a number from 1 up");

    harvest harvests[PHASES];
    play_siege((uint64_t)workers, harvests);
    printf("%-18s %9s %9s %9s %9s %9s\n", "Food brought by", rank_names[0], rank_names[1],
           rank_names[2], "Stuck", "Decisions");
    for (int i = 0; i < PHASES; i++)
        print_harvest(phases[i], &harvests[i]);
    return 0;
}
