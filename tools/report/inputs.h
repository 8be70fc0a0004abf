/* What a run was made from: its files as they stood, and the command line that repeats it. A report
 * is passed round, so nothing here names a folder outside the scenario's own. web/data.d.ts
 * describes the JSON. */
#ifndef REPORT_INPUTS_H
#define REPORT_INPUTS_H

#include "common/run.h"

enum { MOST_VERSIONS = 100 };

/* Starts as zeros. The scenario has one version, and another for each edit under --watch. */
typedef struct inputs {
    json_t *versions, *snapshot;
    json_t *settings;     /* Each --set, as the bytes that the command line is to have. */
    bool has_moved_files; /* A setting has lost the folder of a file that it names. */
    uint64_t first_ticks[MOST_VERSIONS];
    size_t version_count; /* Of which the first MOST_VERSIONS are kept. */
    size_t text_bytes;
} inputs;

/* Call it as the run begins, and after each edit. Returns false if memory ran out. */
bool note_inputs(inputs *self, const run *current);
void free_inputs(inputs *self);
json_t *inputs_json(const inputs *self, const run *done);

/* repeat_line.c: `command`, the `names` that it has for the versions, and `lacksWarmup`. */
json_t *repeat_line_json(const inputs *self, const run *done);

/* portable_settings.c: fills in `settings` and `has_moved_files`. False if memory ran out. */
bool note_settings(inputs *self, const run *current);

#endif
