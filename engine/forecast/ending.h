/* What throng_get_ending remembers between calls, so that most calls cost next to nothing. All
 * zeros is a fresh start, so neither edits nor snapshots keep it. */
#ifndef FORECAST_ENDING_H
#define FORECAST_ENDING_H

#include "decide/mind_bounds.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct ending_state {
    uint32_t busy_row; /* The agent that was last found busy, which is the first to be checked. */
    bool was_quiet;    /* Nobody was busy at the last call. */
    uint64_t next_rest_check, next_endless_check; /* Ticks. */
    uint64_t least_remaining;     /* The lowest measure so far of what is left to do, */
    uint64_t progress_tick;       /* and the tick at which it was found; 0 before the first. */
    double least_gaps[GAP_COUNT]; /* Since that low; 0 until one is measured. */
} ending_state;

#endif
