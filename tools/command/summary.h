/* What a run came to, for people and as JSON. */
#ifndef COMMAND_SUMMARY_H
#define COMMAND_SUMMARY_H

#include "run.h"

typedef struct summary {
    const char *path;
    const throng_scenario *scenario;
    const throng_world *world;
    const tick_times *times;
    run_ending ending;
    throng_stats stats;
    const throng_stuck *stuck;
    size_t stuck_count;
} summary;

exit_status print_summary_text(const summary *run);
exit_status print_summary_json(const summary *run);

static inline double seconds_run(const summary *run) {
    return (double)run->stats.ticks * throng_tick_seconds(run->scenario);
}

/* From 0 to 1; 0 if no profile was looked up. */
static inline double profile_hit_rate(const throng_stats *stats) {
    uint64_t lookups = stats->profile_hits + stats->profile_misses;
    return lookups > 0 ? (double)stats->profile_hits / (double)lookups : 0;
}

#endif
