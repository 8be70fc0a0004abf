/* A progress bar on standard error, for when that is a terminal. Times are in nanoseconds. */
#ifndef COMMAND_PROGRESS_H
#define COMMAND_PROGRESS_H

#include <stdbool.h>
#include <stdint.h>

typedef struct progress {
    bool enabled;
    uint64_t total_ticks;
    uint64_t last_drawn;
    int width; /* Of the line now showing. */
} progress;

progress start_progress(uint64_t total_ticks, uint64_t now);
void show_progress(progress *bar, uint64_t ticks, uint64_t now);
void clear_progress(const progress *bar);

#endif
