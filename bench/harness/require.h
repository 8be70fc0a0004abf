/* A figure for work that did not happen is worse than none, so a failed check ends the program. */
#ifndef BENCH_REQUIRE_H
#define BENCH_REQUIRE_H

#include "throng/base.h"

#define REQUIRE(condition) ((condition) ? (void)0 : give_up(__FILE__, __LINE__, #condition))

#define REQUIRE_NEAR(value, expected, tolerance)                                                   \
    REQUIRE((value) >= (expected) * (1 - (tolerance)) && (value) <= (expected) * (1 + (tolerance)))

/* Calls a Throng function, adding its last argument, the error. */
#define MUST(function, ...)                                                                        \
    do {                                                                                           \
        throng_error must_error;                                                                   \
        if (function(__VA_ARGS__, &must_error) != THRONG_OK)                                       \
            give_up(__FILE__, __LINE__, must_error.message);                                       \
    } while (0)

_Noreturn void give_up(const char *file, int line, const char *cause);

#endif
