/* The scenario's events. Each is looked at only when its time comes, or what it watches changes. */
#ifndef SYSTEMS_EVENTS_H
#define SYSTEMS_EVENTS_H

#include "places/places.h"
#include "scenario/scenario.h"

typedef struct event_state {
    uint64_t next_tick; /* When a timed event next fires; otherwise NO_TICK. */
    bool held;          /* Whether the event's condition held when last tested. */
} event_state;

/* The events that watch each area. Both are null if none does. */
typedef struct area_watchers {
    range *of_area;
    uint32_t *events;
} area_watchers;

typedef struct events {
    event_state *states;
    item_calendar calendar;
    numbers on_globals;
    uint64_t *tested_globals; /* The state whose globals those events were last made due for. */
    area_watchers on_count, on_entering;
    VECTOR(keyed) entrants; /* Scratch: rows, by the event that they set off. */
    uint64_t next_entering; /* The event to go on from, if memory ran out. */
} events;

/* A timed event's next time from `tick` on, or NO_TICK. */
uint64_t next_event_time(const event *event, double tick_seconds, uint64_t tick);
/* These two return false if memory ran out, and may then be called again. */
bool fire_events(throng_world *world);
bool fire_entering_events(throng_world *world);

#endif
