/* A sweep's CSV file, which is also its only record of what is done. A row is appended as its run
 * ends, so however the process dies, the worst it leaves is part of one row at the end. */
#ifndef SWEEP_RESULTS_FILE_H
#define SWEEP_RESULTS_FILE_H

#include "rows.h"

#include <sys/types.h>

typedef struct results_file {
    const study *study;
    const char *path;
    FILE *reader; /* Holds the lock. */
    output_file *writer;
    char *header;
    off_t size;
    off_t *offsets; /* Where each run's row starts, or 0 if the run has none. */
    size_t done, resumed;

    char *line; /* The last row read, which holds `values` and `ending`. */
    size_t line_room;
    double *values;
    run_ending ending;
} results_file;

/* Makes the file, or takes up the runs in it. A file that holds anything else is refused, and left
 * as it was. On failure too, close the results file. */
exit_status open_results_file(results_file *self, const study *asked, const char *path);
exit_status close_results_file(results_file *self);

static inline bool has_run(const results_file *self, size_t run) {
    return self->offsets[run] != 0;
}

/* How many runs of the first `seed_count` seeds have no row. */
size_t count_missing_runs(const results_file *self, size_t seed_count);

/* Appends a run's row. If that fails, closing the file says why. */
exit_status append_run(results_file *self, const outcome *result);

/* Reads a run's row into `line`, `values` and `ending`. */
exit_status read_run(results_file *self, size_t run);

/* Runs end in any order, so this sorts the rows, all at once or not at all. A finished sweep's file
 * is then the same however it was shared out. No more runs may be appended. */
exit_status order_results_file(results_file *self);

#endif
