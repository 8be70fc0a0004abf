/* What a modeller measures. Totals, means and extremes start at the end of the world's warm-up, and
 * times are in seconds. */
#ifndef THRONG_RESULTS_H
#define THRONG_RESULTS_H

#include "throng/agents.h"

typedef struct throng_area_stats {
    bool open;
    uint32_t capacity;                  /* 0 for no limit, or THRONG_NO_ROOM. */
    uint32_t travelling, queue, in_use; /* Now: agents on the way, agents in line, places taken. */
    uint64_t served;                    /* Agents whose service has begun. */
    uint64_t abandoned;                 /* Agents that left the line unserved. */
    double mean_queue, mean_in_use;     /* Over time. */
    uint32_t longest_queue, most_in_use;
    double use;           /* The share of its places that was taken while open; 0 with no limit. */
    double mean_wait;     /* Of all those served. */
    double longest_wait;  /* Of anyone, even one who gave up or is still in line. */
    uint64_t turned_away; /* Agents that found its line too long. */
    double mean_delay;    /* Time that those served lost, in its line and held up on the way. */
    uint64_t unserved;    /* Those whom the means leave out: in line, or walking there. */
    uint32_t holders;     /* Agents that have it as a target, */
    uint32_t holds;       /* and the most that may; 0 for any number, or THRONG_NO_ROOM. */
    uint64_t reserved[4];
} throng_area_stats;

/* From spawning, or from being given the goal for good, to reaching it. Only journeys that start
 * after the warm-up count. Percentiles are exact below 256 ticks, and within 0.4% above. */
typedef struct throng_journey_stats {
    uint64_t count;
    double mean, shortest, p50, p90, p99, longest;
    double mean_delay; /* Time lost in lines, and held up on the way. */
    uint64_t reserved[7];
} throng_journey_stats;

/* Agents that are still there, and are alike in these respects. */
typedef struct throng_headcount {
    uint64_t agents;
    throng_activity activity;
    uint32_t action; /* Or THRONG_NONE. */
    throng_stage stage;
    bool waits; /* For a global. */
    uint64_t reserved[2];
} throng_headcount;

THRONG_API throng_status throng_get_area_stats(const throng_world *world, uint32_t area,
                                               throng_area_stats *stats, throng_error *error);
/* The world must have `times_journeys`. */
THRONG_API throng_status throng_get_journey_stats(const throng_world *world, uint32_t goal,
                                                  throng_journey_stats *stats, throng_error *error);

/* For each goal, up to `room` of them: the journeys still under way, which its figures leave out.
 * Returns how many goals there are. Takes time in proportion to the crowd. */
THRONG_API size_t throng_count_unfinished(const throng_world *world, uint64_t *journeys,
                                          size_t room);

/* The time of the first alarm, or negative if there has been none. That is an event that gave some
 * agent a goal to leave after, or that set something which at once made agents desire one.
 * docs/results.md says when an earlier event, which ended a task or an action, takes its place. */
THRONG_API double throng_alarm_seconds(const throng_world *world);
/* Once the world is empty: the time until its last agent left, from the first alarm or else from
 * the start. Negative while anyone is there. */
THRONG_API double throng_evacuation_seconds(const throng_world *world);

/* Largest first. The list lasts until the next such call; throng_why_stuck has the reasons. */
THRONG_API throng_status throng_count_heads(throng_world *world, const throng_headcount **counts,
                                            size_t *count, throng_error *error);

#endif
