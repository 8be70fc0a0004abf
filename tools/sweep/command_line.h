/* The command line that repeats a sweep, in the folder of its scenarios. */
#ifndef SWEEP_COMMAND_LINE_H
#define SWEEP_COMMAND_LINE_H

#include "common/options.h"
#include "study.h"

typedef struct command_line {
    const syntax *form;
    const char *const *words; /* Those after "throng sweep", and then a null. */
} command_line;

/* The scenario files, quoted for a shell and without the folder that they share. */
void print_files(FILE *stream, const study *asked);

/* Leaves out the options that name outputs or share out the work, which change no result. */
void print_command_line(FILE *stream, const command_line *given, const study *asked);

#endif
