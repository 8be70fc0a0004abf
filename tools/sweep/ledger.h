/* A sweep's CSV file, which is also its only record of what is done. A row is appended as its run
 * ends, so however the process dies, the worst it leaves is part of one row at the end. */
#ifndef SWEEP_LEDGER_H
#define SWEEP_LEDGER_H

#include "rows.h"

#include <sys/types.h>

typedef struct ledger {
    const study *study;
    const char *path;
    FILE *reader; /* Holds the lock. */
    output_file *writer;
    char *header;
    off_t size;
    off_t *offsets; /* Of each run's row, or 0 if it has none. */
    size_t done, resumed;

    char *line; /* The last one read. The two members after its room are what it holds. */
    size_t line_room;
    double *values;
    run_ending ending;
} ledger;

/* Makes the file, or takes up the runs in it. A file that holds anything else is refused, and left
 * as it was. On failure too, close the ledger. */
exit_status open_ledger(ledger *self, const study *asked, const char *path);
exit_status close_ledger(ledger *self);

static inline bool has_run(const ledger *self, size_t run) {
    return self->offsets[run] != 0;
}

/* If it fails, closing says why. */
exit_status enter_run(ledger *self, const outcome *result);

/* Reads a run's row into `line`, `values` and `ending`. */
exit_status recall_run(ledger *self, size_t run);

/* ledger_order.c: puts the rows in the order of the runs, all at once or not at all. No more may be
 * entered. */
exit_status order_ledger(ledger *self);

#endif
