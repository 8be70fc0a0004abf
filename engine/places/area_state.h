/* What the places keep for each area. */
#ifndef PLACES_AREA_STATE_H
#define PLACES_AREA_STATE_H

#include "base/memory.h"

#include <stdalign.h>

typedef struct line {
    uint32_t front, back;
} line;

/* Headcounts only ever add up, so workers can change them in any order. */
typedef struct headcounts {
    uint32_t travelling, serving, in_use, served_lately;
} headcounts;

/* What is measured of an area; times are in ticks. */
typedef struct area_record {
    uint64_t ticks, served, abandoned;
    uint64_t queue_ticks, in_use_ticks, limited_use_ticks, capacity_ticks, waited;
    uint32_t longest_queue, most_in_use, longest_wait, unused;
    uint64_t turned_away;
    double held_up_seconds; /* The time that those served lost on the way here. */
} area_record;

/* An area as it has been from `tick` on, which its record does not yet include. */
typedef struct area_sample {
    uint64_t tick;
    uint32_t queue, in_use, open_places;
} area_sample;

typedef struct area_state {
    uint32_t capacity; /* 0 for no limit, or THRONG_NO_ROOM. */
    uint32_t queue;
    double next_entry; /* Under a flow limit, the time in ticks from which it is free. */
    bool open;
    bool is_free;         /* Nobody ever waits, so the order of arrival does not matter. */
    bool may_hold_owners; /* Agents that keep places here joined the line while it was closed. */
    bool lets_wait_on;    /* An agent that goes on waiting here keeps its place. */
    bool has_wake;        /* It has a tick in `wakes`. */
    bool is_held;         /* It is a vehicle's door, outside that vehicle's turn. */
    uint32_t load_block;  /* Where its load is noted, or THRONG_NONE. */
    /* What passes by agent leave for passes by area. The lists end at THRONG_NONE. */
    uint32_t last_leaver;  /* In the news: those who have left its line. */
    uint32_t last_arrival; /* Rows, linked through their queue nodes. */
    uint32_t arrival_count;
    uint32_t released; /* Places whose owners have been served elsewhere. */
} area_state;

/* Apart from an area's state, since only the end of a tick needs it. */
typedef struct area_history {
    alignas(CACHE_LINE) area_sample sample;
    area_record record; /* Read it with places_record. */
} area_history;

#endif
