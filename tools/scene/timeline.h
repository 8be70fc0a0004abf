/* A run as evenly spaced moments. Whenever it is full, every other moment goes and the spacing
 * doubles, so a run of any length takes the same room. */
#ifndef SCENE_TIMELINE_H
#define SCENE_TIMELINE_H

#include "event_marks.h"
#include "measure_series.h"
#include "sampling.h"

enum { MOST_MOMENTS = 300, MOST_QUEUES = 500, MOST_PLACES = 500 };

/* The wall time of the ticks since the moment before. */
typedef struct tick_cost {
    uint64_t ticks, nanoseconds, slowest;
} tick_cost;

typedef struct moment {
    uint64_t ticks;
    tick_cost spent;
    uint32_t heads[MOST_FAMILIES], queues[MOST_QUEUES];
    measure_readings measured;
    json_t *picture; /* Null if nothing has a place. */
} moment;

/* Starts as zeros. */
typedef struct timeline {
    moment moments[MOST_MOMENTS + 1];
    size_t count;
    unsigned thinnings;
    uint64_t ticks;
    tick_cost spent;
    event_marks marks;
    measure_series measures;
    json_t *queue_slots; /* An index into `queues` for each area that has had one, by name. */
    density presence;    /* Agents times ticks. */
} timeline;

/* Returns false if memory ran out. */
bool open_timeline(timeline *self, const scene *viewed);
void close_timeline(timeline *self);

/* `ticks` is on the world's clock. These return false if memory ran out. */
bool note_tick(timeline *self, const scene *viewed, uint64_t ticks, uint64_t nanoseconds);
/* Forgets all after the first `ticks` ticks, which last `seconds`. It is for a timeline with no
 * pictures, which is one that starts as zeros and is cut to 0 ticks in place of being opened. */
bool cut_timeline(timeline *self, uint64_t ticks, double seconds);
bool end_timeline(timeline *self, const scene *viewed, uint64_t ticks);

/* All but the replay. */
json_t *timeline_json(const timeline *self, const scene *viewed);
/* Has the picture of every `stride`th moment. */
json_t *replay_json(const timeline *self, size_t stride);

#endif
