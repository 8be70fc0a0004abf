/* What every call shares: statuses, errors and memory.
 *
 * The library never prints, exits or aborts. A call that fails returns a status, describes it in
 * `error` unless that is null, and leaves its objects as they were. Text is UTF-8, and is copied
 * during the call. Times are in seconds.
 *
 * A struct that starts with `size` may gain members at its end, and one that ends with `reserved`
 * may gain them in that room, without breaking a host that is already built. Leave `reserved` as it
 * is. Any other struct is a small value, such as a point, and never changes. */
#ifndef THRONG_BASE_H
#define THRONG_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#if defined(__GNUC__) && !defined(_WIN32)
#define THRONG_VISIBLE __attribute__((visibility("default")))
#else
#define THRONG_VISIBLE
#endif

#ifdef __cplusplus
#define THRONG_API extern "C" THRONG_VISIBLE
#else
#define THRONG_API THRONG_VISIBLE
#endif

#define THRONG_VERSION "0.1.0"

/* Stands for no fact, global, action, goal or entry. */
#define THRONG_NONE UINT32_MAX

/* Declares a definition with its size set, and all else zero. */
#define THRONG_ZEROED(type, def)                                                                   \
    type def;                                                                                      \
    memset(&(def), 0, sizeof(def));                                                                \
    (def).size = sizeof(def)

typedef enum throng_status {
    THRONG_OK,
    THRONG_NO_PLAN,
    THRONG_BAD_INPUT,
    THRONG_LIMIT, /* A limit on work, time or size was reached. A plan may yet exist. */
    THRONG_NO_MEMORY,
    THRONG_STALE,     /* The agent has gone, or the reported action is already over. */
    THRONG_FILE_ERROR /* A file could not be read or written. Wrong contents are bad input. */
} throng_status;

/* False for THRONG_OK and for THRONG_STALE, which a call returns after doing its work for the
 * agents that are not stale. Test a batch with this, and not with `!= THRONG_OK`. */
THRONG_API bool throng_failed(throng_status status);

typedef struct throng_error {
    throng_status status;
    uint32_t line, column; /* From 1; 0 where the cause is not in a file. */
    char message[512];
    uint64_t reserved[2];
} throng_error;

/* Where memory comes from. All zeros means the C library. The hooks are called only on the thread
 * that called Throng, never by its workers. */
typedef struct throng_allocator {
    /* `size` is a positive multiple of `alignment`, a power of two. Returns null on failure. */
    void *(*allocate)(void *context, size_t size, size_t alignment);
    /* `size` is as it was allocated. */
    void (*release)(void *context, void *memory, size_t size);
    void *context;
} throng_allocator;

enum { THRONG_MAX_THREADS = 1024 };

typedef void throng_work(void *argument, uint32_t worker);

/* The host's job system. With all zeros Throng uses threads of its own, and otherwise none. */
typedef struct throng_jobs {
    /* Calls `work` once for each worker from 0 to `count` - 1, and returns once all those calls
     * have. They may run on any threads, together or one after another. `count` is at most the
     * `threads` that goes with this. Called only on the thread that called Throng. */
    void (*run)(void *context, throng_work *work, void *argument, uint32_t count);
    void *context;
} throng_jobs;

/* What an agent does once it reaches its goal. */
typedef enum throng_then {
    THRONG_LEAVE,
    THRONG_STAY,  /* Idles until it is given another goal. */
    THRONG_RESUME /* Goes back to what it was doing; only for a goal given to a living agent. */
} throng_then;

#endif
