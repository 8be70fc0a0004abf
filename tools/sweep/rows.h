/* The lines of a sweep's CSV file. A row has the seed, the parameters, the results, why the run
 * stopped, the digest, and last the run's id, which so also shows that the row is whole. */
#ifndef SWEEP_ROWS_H
#define SWEEP_ROWS_H

#include "common/output_file.h"
#include "study.h"

/* The header has its line break, and the caller frees it. Null if memory ran out. */
char *header_of(const study *asked);
void put_row(output_file *file, const study *asked, const outcome *result);

/* Whether two lines hold the same cells, however those are quoted. */
bool have_same_cells(const char *line, const char *other);

typedef enum row_kind {
    ROW_WHOLE,
    ROW_BLANK,
    ROW_SHORT, /* The row ends before its id does. */
    ROW_DAMAGED
} row_kind;

/* `values` gets one for each result, with NaN for an empty cell. */
row_kind read_row(const study *asked, const char *line, uint64_t *id, double *values,
                  run_ending *ending);

#endif
