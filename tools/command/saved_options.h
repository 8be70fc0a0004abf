/* The options that change how a scenario is read, which a snapshot carries in its note: --set, and
 * the choice of search. */
#ifndef COMMAND_SAVED_OPTIONS_H
#define COMMAND_SAVED_OPTIONS_H

#include "common/run.h"

/* A run's settings, filled in from the snapshot that it resumes. */
typedef struct saved_options {
    run_settings settings;
    json_t *note; /* If there is one, the settings point into it, and own their `parameters`. */
    bool has_saved_order; /* The order of actions is the snapshot's, and not the command line's. */
} saved_options;

/* Options that were given replace those that were saved. Release the result on failure too. */
exit_status recall_options(const char *scenario_path, const run_settings *given,
                           saved_options *result);
void release_saved_options(saved_options *options);

/* For a snapshot with no note: warns of that, if the scenario may have parameters. */
void tell_of_unsaved_parameters(const run *current);

/* Has the world's snapshots carry the run's options. */
exit_status note_options(const run *current);

#endif
