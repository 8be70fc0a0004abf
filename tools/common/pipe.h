/* Writing to a pipe, whose reader must not keep a signal from ending the run. */
#ifndef COMMON_PIPE_H
#define COMMON_PIPE_H

#include <stdbool.h>
#include <stddef.h>

/* False if `file` is no pipe, and so is not for write_to_pipe. */
bool prepare_pipe(int file);

/* Waits for the reader without limit until a signal to stop has come, and from then on only while
 * it keeps reading. Returns 0, ETIMEDOUT if the reader was given up, or another errno. */
int write_to_pipe(int pipe, const char *bytes, size_t size);

#endif
