/* The journeys of results.h, grouped by who made them or by where they led. */
#ifndef THRONG_TRIPS_H
#define THRONG_TRIPS_H

#include "throng/world.h"

typedef enum throng_grouping {
    THRONG_BY_KIND, /* The kind that the agent was spawned as. */
    THRONG_BY_TRIP  /* Its origin and its destination. */
} throng_grouping;

/* The numbers that say which group this is are THRONG_NONE where they do not apply. */
typedef struct throng_journey_group {
    uint32_t kind;
    /* The origin is the entry that the agent came in by, or the vehicle that it got off. */
    uint32_t from_entry, from_vehicle;
    /* The destination is the last area that it went to, or the vehicle that it boarded. With
     * neither, and for an area that a host created, it is the goal. */
    uint32_t to_area, to_vehicle, to_goal;
    uint64_t count;
    double mean, longest, mean_delay; /* In seconds. */
    uint64_t reserved[3];
} throng_journey_group;

/* Lists the groups that have journeys, in order of their numbers. The list lasts until the next
 * such call. It is empty unless the world has `times_journeys` and areas. */
THRONG_API throng_status throng_group_journeys(throng_world *world, throng_grouping by,
                                               const throng_journey_group **groups, size_t *count,
                                               throng_error *error);

#endif
