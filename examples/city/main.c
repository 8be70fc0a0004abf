/* Runs the city for a day, and prints its story, its books and its frame times. */
#include "city.h"

#include <inttypes.h>
#include <popt.h>
#include <stdlib.h>
#include <time.h>

/* Frames from midnight. */
enum { HOUR = FRAMES_AN_HOUR, DAWN = 6 * HOUR, RUSH = 7 * HOUR, SAVE = 15 * HOUR, DAY = 24 * HOUR };

static double milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static int by_time(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double percentile(const double *times, size_t count, size_t percent) {
    static double sorted[DAY];
    qsort(memcpy(sorted, times, count * sizeof *times), count, sizeof *times, by_time);
    return sorted[(count - 1) * percent / 100];
}

int main(int argc, const char **argv) {
    int citizens = 1000000, budget = 2000, threads = 0;
    const struct poptOption options[] = {
        {"citizens", 0, POPT_ARG_INT, &citizens, 0, "How many there are (1000000)", "N"},
        {"moves-per-tick", 0, POPT_ARG_INT, &budget, 0, "The budget, or 0 for none (2000)", "N"},
        {"threads", 0, POPT_ARG_INT, &threads, 0, "0 for one for each core (0)", "N"},
        POPT_AUTOHELP POPT_TABLEEND};
    parse_or_exit(argc, argv, options);
    if (citizens < LEAST_CITIZENS || budget < 0 || threads < 0)
        exit_saying("--citizens takes a number from %d up, and the others from 0", LEAST_CITIZENS);
    throng_world_def def = throng_default_world();
    def.moves_per_tick = (uint64_t)budget;
    def.threads = (uint32_t)threads;
    city c = found_city((size_t)citizens, 12, def, stdout); /* Five buildings a second, at 60 Hz. */
    static double times[DAY];
    for (int frame = 0; frame < DAY; frame++) {
        if (frame == SAVE)
            reload_city(&c);
        double start = milliseconds();
        run_frame(&c);
        times[frame] = milliseconds() - start;
    }
    ore_books ore = count_ore(&c);
    printf("\nOre: %" PRIu64 " mined = %" PRIu64 " stored + %" PRIu64 " carried + %" PRIu64
           " used + %" PRIu64 " demolished; %" PRIu64 " of %" PRIu64 " is left in the mines\n",
           ore.mined, ore.stored, ore.carried, ore.used, ore.demolished, ore.unmined, ore.seams);
    printf("Frames: %.2f ms rush-hour median, %.2f 99th percentile, %.2f at dawn, %.2f worst; "
           "%.2f in the first, as all move in\n",
           percentile(times + RUSH, HOUR, 50), percentile(times + 1, DAY - 1, 99),
           percentile(times + DAWN, HOUR / 6, 100), percentile(times + 1, DAY - 1, 100), times[0]);
    abandon_city(&c);
    return ore.mined != ore.stored + ore.carried + ore.used + ore.demolished;
}
