/* Times a tick's phases, and each worker's part of the passes within them. */
#ifndef BASE_STOPWATCH_H
#define BASE_STOPWATCH_H

#include "base/memory.h"
#include "throng/timing.h"

/* A stopwatch is on while it has `memory`. */
typedef struct stopwatch {
    memory *memory;
    VECTOR(throng_span) spans;
    const char *phase;     /* The phase under way, or null. */
    size_t phase_span;     /* The index of that phase's span. */
    uint64_t in_passes;    /* How much of that phase has gone by in shareable passes. */
    uint64_t held, worked; /* The workers' time in shared passes, and the part that was work. */
} stopwatch;

uint64_t monotonic_nanoseconds(void);

static inline double monotonic_seconds(void) {
    return (double)monotonic_nanoseconds() * 1e-9;
}

void stopwatch_close(stopwatch *watch);

void stopwatch_reset(stopwatch *watch);
/* Ends the phase under way and begins this one, which may be null, unless they are the same. */
void stopwatch_enter(stopwatch *watch, const char *phase);
/* Records a pass that threads can share, which lasted `length` and was `work` for one thread. */
void stopwatch_add_pass(stopwatch *watch, uint64_t length, uint64_t work);
/* Records one worker's part of a shared pass that took `pass_nanoseconds` in all. */
void stopwatch_add_worker(stopwatch *watch, uint32_t worker, uint64_t start, uint64_t end,
                          uint64_t pass_nanoseconds);

#endif
