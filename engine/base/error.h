/* Filling in a throng_error. Each call returns the status, and accepts a null error. */
#ifndef BASE_ERROR_H
#define BASE_ERROR_H

#include "throng/base.h"

/* Where something was written; zeros if not in a file. */
typedef struct source_location {
    uint32_t line, column;
} source_location;

/* Returns `error`. */
__attribute__((format(printf, 4, 5))) throng_error *describe_error(throng_error *error,
                                                                   throng_status status,
                                                                   source_location location,
                                                                   const char *format, ...);

/* Macros, so that the compiler and the analyser see that the result is never THRONG_OK. */
#define FAIL(error, status, ...)                                                                   \
    (describe_error(error, status, (source_location){0}, __VA_ARGS__), (status))
#define REFUSE(error, ...) FAIL(error, THRONG_BAD_INPUT, __VA_ARGS__)
#define REFUSE_AT(error, location, ...)                                                            \
    (describe_error(error, THRONG_BAD_INPUT, location, __VA_ARGS__), THRONG_BAD_INPUT)
#define OUT_OF_MEMORY(error) FAIL(error, THRONG_NO_MEMORY, "out of memory")
#define MEMORY_STATUS(error, allocation) ((allocation) ? THRONG_OK : OUT_OF_MEMORY(error))
/* Points to a warning that lasts to the end of the block. */
#define WARNING(location, ...) describe_error(&(throng_error){0}, THRONG_OK, location, __VA_ARGS__)

/* Returns from the calling function unless `call` succeeds. */
#define TRY(call)                                                                                  \
    do {                                                                                           \
        throng_status tried = (call);                                                              \
        if (tried != THRONG_OK)                                                                    \
            return tried;                                                                          \
    } while (0)

/* Returns from the calling function unless `allocation` gives true, or a pointer that is not null.
 */
#define TRY_MEMORY(error, allocation)                                                              \
    do {                                                                                           \
        if (!(allocation))                                                                         \
            return OUT_OF_MEMORY(error);                                                           \
    } while (0)

/* Returns from a public call unless its arguments pass `condition`. */
#define REQUIRE(error, condition)                                                                  \
    do {                                                                                           \
        if (!(condition))                                                                          \
            return REFUSE(error, "%s requires %s", __func__, #condition);                          \
    } while (0)

#endif
