/* For each event that gives a goal, the agents that have yet to be done with it, and the time that
 * they take. */
#ifndef SYSTEMS_EVENT_TIMES_H
#define SYSTEMS_EVENT_TIMES_H

#include "base/arena.h"
#include "throng/event_times.h"

#include <stdatomic.h>

typedef struct event_record {
    uint64_t agents, start_tick, end_tick;
    uint64_t word_count; /* In saved state, how many of the words are this event's. */
} event_record;

typedef struct event_timer {
    event_record record;
    atomic_size_t unfinished;
} event_timer;

/* Of 64 neighbouring rows, those that have yet to be done with one event. Once there are none, the
 * set is free for the next event that is given to any of those rows. */
typedef struct pending_set {
    uint64_t rows;
    uint32_t event;
    uint32_t next; /* Another set of the same 64 rows, or THRONG_NONE. */
} pending_set;

typedef struct event_times {
    event_timer *timers; /* By event. A staggered event uses that of its first part. */
    VECTOR(pending_set) sets;
    VECTOR(uint32_t) first_sets; /* For each 64 rows, as far as any event has reached. */
    /* How many events have agents pending, and how many of those give detours. */
    atomic_uint running, running_detours;
} event_times;

/* The first set of a word of rows, and the one after a set; null if there is none. */
static inline pending_set *first_set(const event_times *times, size_t word) {
    uint32_t index = word < times->first_sets.count ? times->first_sets.items[word] : THRONG_NONE;
    return index == THRONG_NONE ? NULL : &times->sets.items[index];
}

static inline pending_set *next_set(const event_times *times, const pending_set *set) {
    return set->next == THRONG_NONE ? NULL : &times->sets.items[set->next];
}

/* Makes room for `sets` more sets, among `words` words of rows. False if memory ran out. */
bool reserve_pending_sets(throng_world *world, size_t words, size_t sets);
/* Returns how many of these rows were not yet pending. There must be room for one more set. */
size_t add_pending(throng_world *world, uint32_t event, size_t word, uint64_t rows);

/* Makes room for one event to be given to every agent. False if memory ran out. */
bool prepare_event_timer(throng_world *world);
bool is_pending(const throng_world *world, uint32_t event, uint32_t row);
/* The rows are distinct, and lie within one word of a bitmap. */
void start_event_timer(throng_world *world, uint32_t event, const uint32_t *rows, size_t count);
/* A phase of the tick, which finds the agents that are done in its news. */
bool time_events(throng_world *world);
/* Takes the agent off each event that news with these flags shows it to be done with. */
void note_event_news(throng_world *world, uint32_t row, uint16_t flags);

#endif
