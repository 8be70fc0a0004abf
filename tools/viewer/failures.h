/* The viewer is a library, so it describes each failure and prints none. */
#ifndef VIEWER_FAILURES_H
#define VIEWER_FAILURES_H

#include "throng/base.h"

#include <stdio.h>

/* Gives `code`. The error may be null. */
#define VIEWER_FAILURE(error, code, ...)                                                           \
    ((error) ? (void)(*(error) = (throng_error){.status = (code)},                                 \
                      snprintf((error)->message, sizeof(error)->message, __VA_ARGS__))             \
             : (void)0,                                                                            \
     (code))

static inline throng_status lack_memory(throng_error *error) {
    return VIEWER_FAILURE(error, THRONG_NO_MEMORY, "out of memory");
}

static inline throng_status refuse_call(throng_error *error, const char *message) {
    return VIEWER_FAILURE(error, THRONG_BAD_INPUT, "%s", message);
}

#endif
