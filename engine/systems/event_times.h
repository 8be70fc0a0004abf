/* For each event that gives a goal, the agents that have yet to be done with it, and the time that
 * they take. */
#ifndef SYSTEMS_EVENT_TIMES_H
#define SYSTEMS_EVENT_TIMES_H

#include "base/arena.h"
#include "throng/event_times.h"

typedef struct event_record {
    uint64_t agents, start_tick, end_tick;
    uint64_t word_count; /* In saved state, how many of the words are this event's. */
} event_record;

typedef struct event_timer {
    event_record record;
    VECTOR(uint64_t) pending; /* A bit for each row; empty unless `unfinished` is above 0. */
    size_t unfinished;
} event_timer;

typedef struct event_times {
    event_timer *timers; /* By event. A staggered event uses that of its first part. */
    uint32_t *running;   /* The events that have agents pending. */
    uint32_t running_count;
} event_times;

/* Makes room for the event to be given to every agent. False if memory ran out. */
bool prepare_event_timer(throng_world *world, uint32_t event);
bool is_pending(const throng_world *world, uint32_t event, uint32_t row);
/* The rows are distinct, and lie within one word of a bitmap. */
void start_event_timer(throng_world *world, uint32_t event, const uint32_t *rows, size_t count);
/* A phase of the tick, which finds the agents that are done in its news. */
bool time_events(throng_world *world);
/* Takes the agent off each event that news with these flags shows it to be done with. */
void note_event_news(throng_world *world, uint32_t row, uint16_t flags);

#endif
