/* Carrying out an event's effects. */
#ifndef SYSTEMS_EFFECTS_H
#define SYSTEMS_EFFECTS_H

#include "systems/world.h"

/* One occurrence of an event. */
typedef struct firing {
    throng_world *world;
    const event *event;
    uint64_t salt;
    bool repeats; /* The event has given its goal before. */
    redirection redirection;
} firing;

void affect_world(throng_world *world, const event *event);
/* The rows lie within one word of a bitmap, and may be overwritten. */
void affect_agents(firing *firing, uint32_t *rows, size_t count);

static inline bool is_alarm(const event *event) {
    return event->goal != THRONG_NONE && event->then == THRONG_LEAVE &&
           event->trigger != BY_ENTERING;
}

#endif
