/* The numbers of the columns that systems attach to the crowd. Each system describes its own, in a
 * column_def. Snapshots store these numbers, so add new ones at the end. */
#ifndef CROWD_SLOTS_H
#define CROWD_SLOTS_H

#include "throng/targets.h"

typedef enum slot {
    SLOT_VISITORS,
    SLOT_ARRIVAL_TICKS,
    SLOT_QUEUE_NODES,
    SLOT_CLAIMS,
    SLOT_DEADLINES,
    SLOT_JOURNEYS,
    SLOT_MINDS,
    SLOT_WALKERS,
    SLOT_PROGRESS,
    SLOT_DELAYS,
    SLOT_VISITED_AREAS,
    SLOT_WAITING_SINCE,
    SLOT_LATEST_SERVICE,
    SLOT_EARLIER_SERVICES,
    SLOT_CREW_MATES,
    SLOT_TARGETS, /* The first of one for each target. */
    SLOT_ORIGINS = SLOT_TARGETS + THRONG_MAX_TARGETS,
    SLOT_COUNT
} slot;

#endif
