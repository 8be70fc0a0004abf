/* When events fired and vehicles arrived, for marking them on a timeline. */
#ifndef THRONG_FIRINGS_H
#define THRONG_FIRINGS_H

#include "throng/world.h"

/* One of `event` and `vehicle` is THRONG_NONE. */
typedef struct throng_firing {
    uint32_t event;   /* A number of the kind THRONG_EVENT. */
    uint32_t vehicle; /* A number for throng_vehicle_name. */
    uint64_t tick;
    uint64_t reserved[2];
} throng_firing;

/* Lists the last firing of each event, and the last arrival of each vehicle, that came in tick
 * `since` or later, latest first. Each part of a staggered event is a firing. Returns how many
 * there are, even if `room` is less, in time proportional to that.
 *
 * Call it after each tick to see them all. An edited or restored world starts with none. */
THRONG_API size_t throng_list_firings(const throng_world *world, uint64_t since,
                                      throng_firing *firings, size_t room);

#endif
