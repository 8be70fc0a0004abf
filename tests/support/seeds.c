#include "support/seeds.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int running_seed;

double try_seeds(int usual, int (*trial)(int seed, const void *context), const void *context) {
    const char *chosen = getenv("THRONG_SEEDS"), *dots = chosen ? strstr(chosen, "..") : NULL;
    int first = chosen ? (int)strtol(chosen, NULL, 10) : 1;
    int last = dots ? (int)strtol(dots + 2, NULL, 10) : chosen ? first : usual;
    double total = 0;
    for (running_seed = first; running_seed <= last; running_seed++)
        total += trial(running_seed, context);
    running_seed = 0;
    return total / (last - first + 1);
}

int name_failed_seed(void **fixture) {
    (void)fixture;
    if (running_seed != 0)
        fprintf(stderr, "THRONG_SEEDS=%d replays this failure.\n", running_seed);
    running_seed = 0;
    return 0;
}
