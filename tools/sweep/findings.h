/* All that a sweep has to tell, which it does as text, as JSON and as a page. */
#ifndef SWEEP_FINDINGS_H
#define SWEEP_FINDINGS_H

#include "margins.h"

typedef struct findings {
    results_file *results;
    statistics statistics;
    margins_check margins;
    bool is_whole; /* Whether the sweep ran to its end, and was not interrupted. */
} findings;

void print_findings(const findings *self);

/* A sentence on how the adding of seeds ended, or nothing without --margin. */
void print_margins_ending(FILE *stream, const findings *self);

/* `included` has a flag for each column. Null stands for those that --show chose, or else all. */
json_t *findings_json(const findings *self, const bool *included);

#endif
