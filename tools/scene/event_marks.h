/* When events fired and vehicles arrived, for the charts. Once the list is full, firings of one
 * name that are close in time become one mark, so a run of any length takes the same room. */
#ifndef SCENE_EVENT_MARKS_H
#define SCENE_EVENT_MARKS_H

#include "common/json.h"

typedef struct event_mark {
    uint32_t source; /* An index into `sources`. */
    uint64_t first_tick, count;
    double first, last; /* Seconds. */
} event_mark;

/* Starts as zeros. */
typedef struct event_marks {
    event_mark *marks; /* In order of `first`. */
    size_t count;
    json_t *sources;      /* Each is a name, and whether it is a vehicle's. */
    json_t *numbers[2];   /* Indices into `sources` by name: of events, and of vehicles. */
    uint64_t next_tick;   /* Firings before this tick have been noted. */
    double merge_seconds; /* 0 until the list has been full. */
} event_marks;

/* Call it after each tick. Returns false if memory ran out. */
bool note_event_marks(event_marks *self, const throng_world *world);
/* Forgets all that came after the first `ticks` ticks, which last `seconds`. */
void cut_event_marks(event_marks *self, uint64_t ticks, double seconds);
void free_event_marks(event_marks *self);

/* A list of the EventMark of web/charts.d.ts. */
json_t *event_marks_json(const event_marks *self);

#endif
