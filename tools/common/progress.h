/* A progress bar on standard error, for when that is a terminal. */
#ifndef COMMON_PROGRESS_H
#define COMMON_PROGRESS_H

#include <stdint.h>

/* `unit` is what is counted, such as "tick". With a `total` of 0, only the count shows. */
void start_progress(uint64_t total, const char *unit);
void show_progress(uint64_t count);

/* Frees the line for a message, until the bar is next shown. */
void clear_progress(void);

#endif
