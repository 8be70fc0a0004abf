/* How long agents took over the goals that events gave them. */
#ifndef THRONG_EVENT_TIMES_H
#define THRONG_EVENT_TIMES_H

#include "throng/world.h"

/* An agent is done when it has finished or gone. For a detour, it is done when the detour is over.
 * The repeats of an event, and the parts of a staggered one, count as one event. */
typedef struct throng_event_time {
    bool gives_goal;
    bool fires_again;    /* A repeat or a staggered part is yet to come, so `seconds` may grow. */
    uint64_t agents;     /* Those given its goal. One counts again only after it was done. */
    uint64_t unfinished; /* Those of them that are not done. */
    double start;        /* When it first gave an agent its goal; negative if it never has. */
    double seconds;      /* From then until the last was done; negative unless all are. */
    uint64_t reserved[4];
} throng_event_time;

/* `event` is a number of the kind THRONG_EVENT. */
THRONG_API throng_status throng_get_event_time(const throng_world *world, uint32_t event,
                                               throng_event_time *time, throng_error *error);

#endif
