/* A world whose ticks are timed, and whose events are counted outside that time. */
#ifndef BENCH_CROWD_H
#define BENCH_CROWD_H

#include "harness/meter.h"
#include "throng/throng.h"

enum { MILLION = 1000000 };

typedef struct crowd_def {
    throng_scenario *scenario;
    size_t agents;
    throng_planner planner;
    uint32_t threads;  /* 0 for one. */
    bool starts_empty; /* The agents only have room reserved, and the row spawns them. */
} crowd_def;

typedef struct event_counts {
    uint64_t spawned, completed, broken, began, finished;
} event_counts;

typedef struct crowd {
    crowd_def def;
    throng_world *world;
    throng_events events; /* Of the last tick. */
    event_counts seen;    /* Over all ticks. */
} crowd;

/* The jobs for a world or a walk of this many threads. One of a single thread never uses them, so
 * it can be timed in turn with another. */
throng_jobs openmp_team_of(uint32_t threads);

crowd crowd_open(crowd_def def);
void crowd_close(crowd *self);

/* Runs `ticks` ticks, or fewer if the run ends. The units are the steps begun. No agent may think
 * or stick, since it would then be cheap for the wrong reason. */
timing crowd_run(crowd *self, uint32_t ticks);

/* Runs tick 0, in which every agent must spawn and begin an action. The units are agents. */
timing crowd_start(crowd *self);

/* `state` starts as any seed. */
size_t random_below(uint64_t *state, size_t limit);

/* Spawns the crowd with no goal. Returns the ids in random order, for the caller to free. */
throng_agent *crowd_spawn_shuffled(crowd *self, const char *facts);

throng_stats crowd_stats(const crowd *self);

/* How often agents have begun the actions whose names start with `prefix`. */
uint64_t crowd_times_begun(const crowd *self, const char *prefix);

#endif
