/* A progress bar on standard error, for when that is a terminal. */
#ifndef COMMAND_PROGRESS_H
#define COMMAND_PROGRESS_H

#include <stdint.h>

void start_progress(uint64_t total_ticks);
void show_progress(uint64_t ticks);

/* Frees the line for a message, until the bar is next shown. */
void clear_progress(void);

#endif
