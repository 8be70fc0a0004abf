#include "progress.h"

#include "basics.h"
#include "wording.h"

#include <stdio.h>
#include <unistd.h>

enum { REDRAW_NANOSECONDS = 100000000 };

/* There is one bar, as there is one standard error. */
static struct {
    bool enabled;
    uint64_t total;
    const char *unit;
    uint64_t last_drawn;
    int width; /* The width of the line now showing. */
} bar;

void start_progress(uint64_t total, const char *unit) {
    bar.enabled = isatty(STDERR_FILENO);
    bar.total = total;
    bar.unit = unit;
    bar.last_drawn = nanoseconds_now();
}

void show_progress(uint64_t count) {
    static const char full[] = "########################";
    if (!bar.enabled || nanoseconds_now() - bar.last_drawn < REDRAW_NANOSECONDS)
        return;
    bar.last_drawn = nanoseconds_now();
    if (bar.total == 0) {
        bar.width = fprintf(stderr, "\r%s %s", bar.unit, grouped(count).text);
        return;
    }
    double done = (double)count / (double)bar.total;
    int cells = (int)sizeof full - 1;
    bar.width = fprintf(stderr, "\r[%-*.*s] %3d%%  %s %s", cells, (int)(done * cells), full,
                        (int)(done * 100), bar.unit, grouped(count).text);
}

void clear_progress(void) {
    /* A terminal echoes Ctrl-C at the end of the line. */
    if (bar.width > 0)
        fprintf(stderr, "\r%*s\r", bar.width + (int)sizeof "^C", "");
    bar.width = 0;
}
