/* The serial share of a run: of the time that its ticks would take on one thread, the part that
 * lies outside passes that threads can share. It bounds what more threads can gain. */
#ifndef COMMON_SERIAL_SHARE_H
#define COMMON_SERIAL_SHARE_H

#include "json.h"
#include "throng/timing.h"
#include "wording.h"

enum { MOST_PHASES = 32 }; /* More than a tick has names for. */

typedef struct time_split {
    uint64_t serial, shareable; /* Nanoseconds. */
} time_split;

typedef struct phase_splits {
    time_split all;
    size_t count;
    const char *names[MOST_PHASES];
    time_split phases[MOST_PHASES];
} phase_splits;

/* All zeros until a tick is added. The first tick spawns the crowd, so it is kept apart. */
typedef struct serial_share {
    phase_splits first, later;
} serial_share;

/* Adds the spans of one tick, and returns that tick's own split. */
time_split add_tick_spans(serial_share *self, const throng_span *spans, size_t count);

/* From 0 to 1; 0 if no time has passed. */
double serial_part(time_split split);

/* Names the phases with the most serial time, such as "areas 3.10%, close 0.52%". */
phrase most_serial_phases(const phase_splits *splits);
json_t *serial_share_json(const serial_share *self);

#endif
