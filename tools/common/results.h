/* A run's results for each action, area and goal. */
#ifndef COMMON_RESULTS_H
#define COMMON_RESULTS_H

#include "run.h"
#include "throng/event_times.h"

/* All zeros if journeys are not timed. */
throng_journey_stats journeys_to(const run *current, uint32_t goal);

/* An event has no `seconds` if the run was stopped before its last repeat or part. */
throng_event_time event_time_of(const run *current, uint32_t event);

/* For each goal, the journeys still under way. The caller frees it; null if memory ran out. */
uint64_t *unfinished_journeys(const run *current);

/* An object from the name of each event that gives a goal to its number. One with no name, or with
 * that of an earlier one, is "event N", counting from 1. */
json_t *timed_events(const throng_scenario *scenario);
/* An object from the names that timed_events gives to those events' results. */
json_t *event_times_json(const run *current);

/* What an agent is doing, in one word. */
const char *state_word(throng_activity activity, throng_stage stage, bool waits);

/* `measures`, `levels`, `kinds` and `trips`, less any that would be empty. */
json_t *study_results_json(const run *current, const uint64_t *unfinished);
/* Those, with `actions`, `areas`, `goals` and the stations' results. */
json_t *named_results_json(const run *current);

/* The record of an edit just made. It takes over the named results from before the edit, and keeps
 * those of the things that have gone. */
json_t *edit_json(const run *current, json_t *before);

#endif
