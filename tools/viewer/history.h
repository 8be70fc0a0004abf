/* The run so far: how to come back to any tick of it, and what the page charts of it. */
#ifndef VIEWER_HISTORY_H
#define VIEWER_HISTORY_H

#include "changes.h"
#include "checkpoints.h"
#include "common/run.h"
#include "scene/timeline.h"

/* Starts as zeros. */
typedef struct history {
    uint64_t reached;    /* The most ticks that have been run. The world may be back at fewer. */
    json_int_t revision; /* Rises whenever the history changes, other than by growing. */
    change_list changes;
    checkpoint_list checkpoints;
    bool has_diverged; /* The host did not do the same again after a rewind. */

    uint64_t target; /* The tick that a seek is on its way to, or 0. */
    double restore_seconds;

    timeline timeline;
    run run;         /* For the rules and the summary that `throng run` has. */
    json_t *summary; /* As it was when the run ended, at `run.ticks`; or null. */
} history;

#endif
