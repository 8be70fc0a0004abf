/* Where a world's time and memory go. None of this changes the course of a run. */
#ifndef THRONG_TIMING_H
#define THRONG_TIMING_H

#include "throng/world.h"

typedef struct throng_counters {
    uint64_t profile_hits, profile_misses, profile_evictions; /* As in throng_stats. */
    /* Times that a worker made a profile or a frame, and found that another just had. */
    uint64_t contended_inserts;
    uint64_t active;
    size_t memory_bytes;
    double bytes_per_agent; /* The last two's ratio, or 0 with nobody there. */
    /* Of the workers' time in the last tick's shared passes, the share spent waiting to start or
     * for the others to end. It is 0 if nothing was shared, or if phases are not timed. */
    double load_imbalance;
    uint64_t ticks, finished; /* As in throng_stats. */
    uint64_t edits;           /* Since the world was created or restored. */
    uint64_t reserved[5];
} throng_counters;

/* A phase of a tick on the calling thread, or one worker's part of a pass within that phase. */
typedef struct throng_span {
    const char *phase;                           /* Such as "move". A constant string. */
    uint32_t worker;                             /* THRONG_NONE for the phase itself. */
    uint64_t start_nanoseconds, end_nanoseconds; /* On the system's monotonic clock. */
    /* For a phase: its time outside passes that threads can share, and the time that those passes
     * would take on one thread. Both are measured on any number of threads. A worker has zeros. */
    uint64_t serial_nanoseconds, shareable_nanoseconds;
    uint64_t reserved[2];
} throng_span;

/* Takes no longer for a large crowd than for a small one. */
THRONG_API void throng_get_counters(const throng_world *world, throng_counters *counters);

/* Starts or stops timing the phases of each tick. A new world does not, and pays nothing for it. */
THRONG_API throng_status throng_time_phases(throng_world *world, bool on, throng_error *error);

/* The last tick's, each phase followed by its workers' parts. They last until the next tick or
 * throng_time_phases. Any for which memory ran out are missing. */
THRONG_API throng_status throng_get_spans(const throng_world *world, const throng_span **spans,
                                          size_t *count, throng_error *error);

#endif
