/* The parts of throng run that sweep and bench do not share. */
#ifndef COMMAND_RUN_COMMAND_H
#define COMMAND_RUN_COMMAND_H

#include "common/observer.h"
#include "common/summary.h"
#include "saved_options.h"

/* Makes the run's world from the snapshot that --resume names. */
exit_status resume_world(run *current, saved_options *options);

/* These call one hook of every observer that takes part, in the table's order. Beginning refuses
 * the run if one of its files would overwrite another. */
exit_status begin_observers(run *current);
/* The first tick that some observer must see even if it is empty. */
uint64_t next_observed_tick(const run *current);
exit_status observe_before_tick(run *current);
exit_status observe_tick(run *current, const throng_events *events);
exit_status observe_edit(run *current);
void end_observers(run *current); /* Closing reports any failure. */
/* Each file that is whole takes the place of an earlier one, unless `run_status` says that the run
 * was refused or cut short by a failure. */
exit_status close_observers(run *current, exit_status run_status);

enum { TABLE_ROWS = 12 }; /* The most that the summary lists. The JSON has them all. */

/* The rows with the greatest scores, greatest first, and ties in the file's order. */
typedef struct ranking {
    uint32_t listed, unlisted;
    uint32_t rows[TABLE_ROWS + 1];
    double scores[TABLE_ROWS + 1];
} ranking;

void rank_row(ranking *best, uint32_t row, double score);
void print_unlisted(const ranking *best);

exit_status print_summary_text(const summary *self);
/* Prints the part of that text which is about areas, journeys and events. */
void print_stations(const run *done);
exit_status print_venue(const run *done);
/* These take what study_results_json gives, and return false if memory ran out. */
bool print_measures(const run *done, json_t *results);
bool print_trips(json_t *results);

#endif
