/* What a run came to, as figures and as JSON. */
#ifndef COMMON_SUMMARY_H
#define COMMON_SUMMARY_H

#include "results.h"

typedef struct summary {
    const run *done;
    throng_stats stats;
    const throng_stuck *stuck;
    size_t stuck_count;
    const throng_headcount *heads;
    size_t head_count;
} summary;

throng_status take_summary(const run *done, summary *result, throng_error *error);

/* For the command, which prints a failure. */
static inline exit_status summarise(const run *done, summary *result) {
    throng_error error;
    return take_summary(done, result, &error) == THRONG_OK ? EXIT_DONE : fail_with(&error);
}

json_t *summary_json(const summary *self);

/* The time is negative unless the venue emptied for good, and not only between two arrivals. */
static inline double evacuation_seconds(const run *done) {
    return done->ending == RUN_EMPTIED ? throng_evacuation_seconds(done->world) : -1;
}

/* The rate is from 0 to 1, and is 0 if no profile was looked up. */
static inline double profile_hit_rate(const throng_stats *stats) {
    uint64_t lookups = stats->profile_hits + stats->profile_misses;
    return lookups > 0 ? (double)stats->profile_hits / (double)lookups : 0;
}

#endif
