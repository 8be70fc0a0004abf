/* What the example programs share. They give up at the first error, which a game would not. */
#ifndef EXAMPLES_HOST_H
#define EXAMPLES_HOST_H

#include "throng/formats.h"
#include "throng/throng.h"

/* Calls a Throng function, adding its last argument, the error. */
#define OR_EXIT(function, ...)                                                                     \
    do {                                                                                           \
        throng_error failure;                                                                      \
        if (function(__VA_ARGS__, &failure) != THRONG_OK)                                          \
            exit_with(&failure);                                                                   \
    } while (0)

_Noreturn void exit_with(const throng_error *error);
__attribute__((format(printf, 1, 2))) _Noreturn void exit_saying(const char *format, ...);

/* Zeroed. */
void *allocate_or_exit(size_t count, size_t item_size);
throng_scenario *load_or_exit(const throng_load_def *def);
uint32_t find_or_exit(const throng_scenario *scenario, throng_kind kind, const char *name);

/* Reads the command line into the places that the options name. */
struct poptOption;
void parse_or_exit(int argc, const char **argv, const struct poptOption *options);

/* From 0 up to 1. `state` starts as any seed. */
double next_chance(uint64_t *state);

#endif
