#include "progress.h"

#include "wording.h"

#include <stdio.h>
#include <unistd.h>

enum { REDRAW_NANOSECONDS = 100000000 };

progress start_progress(uint64_t total_ticks, uint64_t now) {
    return (progress){
        .enabled = isatty(STDERR_FILENO), .total_ticks = total_ticks, .last_drawn = now};
}

void show_progress(progress *bar, uint64_t ticks, uint64_t now) {
    static const char full[] = "########################";
    if (now - bar->last_drawn < REDRAW_NANOSECONDS)
        return;
    bar->last_drawn = now;
    double done = (double)ticks / (double)bar->total_ticks;
    int cells = (int)sizeof full - 1;
    bar->width = fprintf(stderr, "\r[%-*.*s] %3d%%  tick %s", cells, (int)(done * cells), full,
                         (int)(done * 100), grouped(ticks).text);
}

void clear_progress(const progress *bar) {
    /* A terminal echoes Ctrl-C at the end of the line. */
    if (bar->width > 0)
        fprintf(stderr, "\r%*s\r", bar->width + (int)sizeof "^C", "");
}
