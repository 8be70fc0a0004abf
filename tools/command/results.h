/* A run's results for each action, area and goal. */
#ifndef COMMAND_RESULTS_H
#define COMMAND_RESULTS_H

#include "json.h"
#include "run.h"
#include "throng/results.h"

/* Zeros if there is no such thing, or if journeys are not timed. */
throng_area_stats area_stats_of(const run *going, uint32_t area);
throng_journey_stats journeys_to(const run *going, uint32_t goal);

/* What an agent is doing, in one word. */
const char *state_word(throng_activity activity, throng_stage stage, bool waits);

/* `actions`, `areas` and `goals`, each an object by name. */
json_t *named_results_json(const run *going);

/* The record of an edit just made. It takes over the named results from before the edit, and keeps
 * those of the things that have gone. */
json_t *edit_json(const run *going, json_t *before);

#endif
