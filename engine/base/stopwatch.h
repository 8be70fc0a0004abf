/* Times a tick's phases, and each worker's part of the passes within them. */
#ifndef BASE_STOPWATCH_H
#define BASE_STOPWATCH_H

#include "base/memory.h"
#include "throng/timing.h"

#include <stdalign.h>

typedef struct lap {
    alignas(CACHE_LINE) uint64_t start, end;
} lap;

/* All zeros is one that is off. */
typedef struct stopwatch {
    memory *memory;
    lap *laps; /* Each worker writes its own during a pass. */
    VECTOR(throng_span) spans;
    const char *phase;     /* The one under way, or null. */
    size_t phase_place;    /* Among the spans. */
    uint64_t held, worked; /* The workers' time in shared passes, and the part that was work. */
} stopwatch;

uint64_t monotonic_nanoseconds(void);

static inline double monotonic_seconds(void) {
    return (double)monotonic_nanoseconds() * 1e-9;
}

bool stopwatch_open(stopwatch *watch, memory *memory, uint32_t workers);
void stopwatch_close(stopwatch *watch);

void stopwatch_reset(stopwatch *watch);
/* Ends the phase under way and begins this one, which may be null, unless they are the same. */
void stopwatch_enter(stopwatch *watch, const char *phase);
/* Takes in the laps of a pass that has just ended. */
void stopwatch_add_pass(stopwatch *watch, uint64_t start, uint32_t workers);

#endif
