/* Where actions happen. An agent that begins one with areas picks an area, travels, perhaps queues,
 * and is served; then this layer says when the action is due. It knows nothing of plans.
 *
 * After the agents have moved, a tick calls places_depart and places_receive. Each does in parallel
 * whatever only adds to counts, and then, in order of spawning, whatever depends on order. */
#ifndef PLACES_PLACES_H
#define PLACES_PLACES_H

#include "base/assert.h"
#include "base/sort.h"
#include "crowd/columns.h"
#include "crowd/news.h"
#include "places/venue.h"

#include <stdalign.h>

typedef enum stage { NO_VISIT, TRAVELLING, IN_QUEUE, IN_SERVICE } stage;

/* An agent, as this layer sees it. While it travels by the clock, `at` is where it set out. */
typedef struct visitor {
    vec at;
    float speed;
    uint32_t area;
    uint32_t since; /* The tick in which this stage began. */
    uint32_t action : 24, stage : 2, priority : 5, takes_place : 1;
} visitor;

/* The time that an agent has lost on its journey. */
typedef struct delay {
    float seconds;
    uint32_t stuck_since_plus_one; /* A tick, while a closure or a line leaves it stuck. */
} delay;

typedef struct queue_node {
    uint32_t ahead, behind;
} queue_node;

/* A place that is kept between actions. All zeros is none. */
typedef struct claim {
    uint32_t area_plus_one : 31, takes_place : 1;
} claim;

typedef struct line {
    uint32_t front, back;
} line;

/* Headcounts only ever add up, so workers can keep their own until the pass ends. */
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

typedef struct area_state {
    uint32_t capacity; /* 0 for no limit, or THRONG_NO_ROOM. */
    uint32_t queue;
    double next_entry; /* Under a flow limit, the time in ticks from which it is free. */
    bool open;
    bool is_free;         /* Nobody ever waits, so the order of arrival does not matter. */
    bool may_hold_owners; /* Agents that keep places here joined the line while it was closed. */
    bool lets_wait_on;    /* An agent that goes on waiting here keeps its place. */
    area_record record;
} area_state;

/* Part of an action's list of areas. Node 1 is all of it, and 2n and 2n + 1 halve node n. */
typedef struct kd_node {
    box bounds;        /* The bounds of the node's open areas. */
    double least_load; /* No area of the node has less load; see choice.c. */
} kd_node;

/* The areas that an action may use now, in the order of the venue's list. */
typedef struct open_areas {
    uint32_t *areas;
    double *weight_sums;
    uint32_t count;
    bool is_wait;
    bool is_drawn_evenly, is_chosen_by_load; /* How places_choose picks among the areas. */
    bool can_serve; /* If false, no area can serve now, and agents wait at these. */

    kd_node *kd_nodes; /* Null if the action has few areas. */
    uint32_t kd_node_count;
    uint64_t loads_round;
    /* Every agent finds the same in one round, so whichever worker is first tells the rest. */
    _Atomic double least_crowding;
    _Atomic uint64_t crowding_round;
} open_areas;

enum { UNNOTED = UINT16_MAX };

/* What became of 64 agents in the news. */
typedef struct departure_marks {
    uint64_t staying, deferred;
    size_t first_visit; /* Where the visits of those who stay are listed. */
} departure_marks;

typedef struct area_worker {
    alignas(CACHE_LINE) headcounts *counts; /* The first worker's counts are the totals. */
    bool has_counts;
    size_t deferred;
    uint64_t digest;
} area_worker;

typedef bool visitor_test(const void *context, uint32_t row);

/* For a layer that knows the real way, and the real crowd. */
typedef struct distance_source {
    /* In metres; infinite if there is no way. */
    double (*distance)(const void *context, uint32_t row, uint32_t area);
    /* The seconds that the crowd on the way to an area will cost one more. */
    double (*hold_up)(const void *context, uint32_t row, uint32_t area);
    /* One who has joined a queue may still be far from the area, or even cut off from it. */
    visitor_test *has_reached, *has_way;
    const void *context;
    const double *densities; /* People a square metre, around each area. */
    bool is_divided;         /* From some places, some areas are in reach and others are not. */
} distance_source;

typedef struct places {
    const venue *venue;
    const domain *domain;
    columns *columns;
    const kernels *kernels;
    team *team;
    arena arena;
    uint64_t seed;
    double tick_seconds;
    bool travel_is_reported; /* It ends by places_arrive, and not by the clock. */
    distance_source distances;

    uint64_t tick; /* The tick under way, or the next. */
    area_state *areas;
    headcounts *counts;
    line *lines;
    size_t queued; /* Agents in all the lines. */
    bool has_batches;
    open_areas *open_areas; /* For each action. */
    bool open_areas_are_stale, some_are_chosen_by_load;
    uint64_t round; /* The round goes up whenever a load may have fallen. */
    area_worker *workers;

    VECTOR(uint32_t) chosen; /* The area of each agent in the news. */
    VECTOR(departure_marks) marks;
    /* By row: the area at which it is being served, or UNNOTED. Most steps ask only this of a
     * visitor, and here it stays in the cache. */
    VECTOR(uint16_t) served_at;
    /* For each group of rows, a tick that is no later than its first arrival. A group that has none
     * is looked at in the next tick, so emptying this is always safe. */
    VECTOR(uint32_t) soonest;
    VECTOR(uint32_t) arriving; /* From find_due_in_groups, at each chunk's first group. */
    VECTOR(throng_visit) visits;
    VECTOR(keyed) deferred;
} places;

/* places.c. Calls that return a bool give false if memory ran out, having changed nothing. Set the
 * fields up to `travel_is_reported` first; on failure, too, the caller releases. */
bool places_init(places *places);
void places_release(places *places);
void places_set_open(places *places, uint32_t area, bool open);
void places_set_capacity(places *places, uint32_t area, uint32_t capacity);
/* Ends the parallel part of a pass. Returns 0 if it left nothing for the ordered part. */
size_t places_merge_counts(places *places);
uint64_t places_digest(const places *places);
/* Asserts that the counts and lines agree with the columns, between ticks. */
void places_validate(const places *places);

/* open_areas.c. The second takes in the openings and closings, before anyone chooses. */
bool places_init_open_areas(places *places);
void places_refresh_open_areas(places *places);

/* choice.c. Each gives THRONG_NONE if no area will do. */
uint32_t places_choose(const places *places, uint32_t row, uint32_t action, uint64_t random_bits);
/* As places_choose, but quicker among many areas, for one thread that makes a round's choices in
 * turn. If `turned_away` is above 0, it is the size of a party that needs an area whose line is not
 * full. */
uint32_t places_choose_in_turn(places *places, uint32_t row, uint32_t action, uint32_t turned_away,
                               uint64_t random_bits);
/* The least distance, or crowding, among the action's areas. */
double places_best_score(const places *places, uint32_t row, uint32_t action,
                         throng_area_rule rule);
/* Whether one on its way should choose again: because it is cut off from its area and can reach
 * another, or because it is held up and another has become clearly nearer or sooner. */
bool places_has_better_area(const places *places, uint32_t row, bool is_held_up);

/* travel.c: ends the visits of those whose action has ended, and sends off those who began one. */
bool places_depart(places *places, const news *news, uint32_t next_number);
/* Room for the news of this many agents. The last events end. */
bool places_reserve(places *places, size_t agents);
/* Room for the busiest tick that they can have, in which all leave a line or join one. */
bool places_reserve_for_peak(places *places, size_t agents);
void places_set_out(places *places, headcounts *counts, uint32_t row, uint32_t action,
                    uint32_t area, uint32_t least_ticks, uint64_t random_bits);
void places_remove(places *places, uint32_t row);
void places_drop_claim(places *places, headcounts *counts, uint32_t row);
vec places_position(const places *places, uint32_t row);
/* How far one who travels by the clock has got, if its area is at `to`. */
vec places_position_towards(const places *places, uint32_t row, vec to);
/* An agent that is travelling by the clock goes on from there, at that speed. */
void places_redirect(places *places, uint32_t row, vec at, float speed);

/* arrivals.c. The first is called once a tick, and leaves each chunk's share in `chunk_starts`. The
 * second then lists a chunk's rows. */
bool places_find_arrivals(places *places, size_t *arrivals);
size_t places_list_arrivals(const places *places, size_t chunk, uint32_t *rows);

/* service.c: admits from the lines, and then takes in those who have arrived. */
bool places_receive(places *places, const uint64_t *globals, uint32_t next_number);

/* lines.c */
uint32_t places_priority(const places *places, uint32_t row, uint32_t area);
void places_join_line(places *places, uint32_t row);
/* Returns the ticks that the agent waited. */
uint32_t places_leave_line(places *places, uint32_t row);
/* In ticks, of those who have left the area's line and of those who are still in it. */
uint32_t places_longest_wait(const places *places, uint32_t area);
/* The next to be served, among priorities up to `last`; or THRONG_NONE. */
uint32_t places_front(const places *places, uint32_t area, uint32_t last);

static inline visitor *visitor_at(const places *places, uint32_t row) {
    return (visitor *)places->columns->attached[SLOT_VISITORS].items + row;
}

/* The tick in which the agent's travel ends, or NEVER. Set any other value by set_arrival_tick. */
static inline uint32_t *arrival_tick_at(const places *places, uint32_t row) {
    return (uint32_t *)places->columns->attached[SLOT_ARRIVAL_TICKS].items + row;
}

static inline void note_service(const places *places, uint32_t row, uint32_t area) {
    if (row < places->served_at.count)
        places->served_at.items[row] = (uint16_t)MIN(area, UNNOTED);
}

static inline queue_node *queue_node_at(const places *places, uint32_t row) {
    return (queue_node *)places->columns->attached[SLOT_QUEUE_NODES].items + row;
}

/* Null if no area keeps places. */
static inline claim *claim_at(const places *places, uint32_t row) {
    claim *claims = places->columns->attached[SLOT_CLAIMS].items;
    return claims ? claims + row : NULL;
}

static inline uint32_t claimed_area(const places *places, uint32_t row) {
    const claim *claim = claim_at(places, row);
    return claim ? (uint32_t)claim->area_plus_one - 1 : THRONG_NONE;
}

/* The number of places, which is 0 both for none and for no limit. */
static inline uint32_t place_count(const area_state *area) {
    return area->capacity == THRONG_NO_ROOM ? 0 : area->capacity;
}

static inline bool can_serve(const area_state *area) {
    return area->open && area->capacity != THRONG_NO_ROOM;
}

/* Whether agents may have to wait for their turn there. */
static inline bool is_limited(const places *places, uint32_t area) {
    const area_def *def = &places->venue->areas[area];
    return !places->areas[area].open || places->areas[area].capacity > 0 || def->entry_gap > 0 ||
           def->batch_least > 0;
}

/* Whether the area belongs among those that an action may use now. */
static inline bool is_candidate(const places *places, const open_areas *open, uint32_t area) {
    return open->can_serve
               ? can_serve(&places->areas[area])
               : places->areas[area].open || places->venue->areas[area].waits_when_closed;
}

/* Adds to the time that the agent has lost on its journey, if journeys are timed. A wait that a new
 * goal cuts short began before that journey did. */
static inline void add_delay(const places *places, uint32_t row, double seconds) {
    delay *delays = places->columns->attached[SLOT_DELAYS].items;
    const uint32_t *starts = places->columns->attached[SLOT_JOURNEYS].items;
    if (delays)
        delays[row].seconds +=
            (float)MIN(seconds, ((uint32_t)places->tick - starts[row]) * places->tick_seconds);
}

static inline uint32_t draw_evenly(const open_areas *open, uint64_t random_bits) {
    return open->areas[random_below((uint32_t)(random_bits >> 32), open->count)];
}

static inline uint32_t places_now(const places *places) {
    return (uint32_t)places->tick & CLOCK_MASK;
}

static inline uint32_t ticks_since(const places *places, uint32_t tick) {
    return (places_now(places) - tick) & CLOCK_MASK;
}

/* `next_look` is the next tick in which arrivals will be looked for. */
static inline void set_arrival_tick(places *places, uint32_t row, uint32_t tick,
                                    uint32_t next_look) {
    *arrival_tick_at(places, row) = tick;
    /* Workers may share a group, but all write the same. */
    if (row / TICKS_A_GROUP < places->soonest.count)
        __atomic_store_n(&places->soonest.items[row / TICKS_A_GROUP], next_look, __ATOMIC_RELAXED);
}

static inline void places_arrive(places *places, uint32_t row) {
    set_arrival_tick(places, row, places_now(places), places_now(places));
}

/* Keeps a speed above 0, so that the agent arrives in the end. */
static inline float sensible_speed(double speed) {
    return (float)MIN(MAX(speed, 1e-3), 1e6);
}

static inline bool same_group(const places *places, uint32_t a, uint32_t b) {
    return places->venue->has_groups && key_at(places->columns, a) == key_at(places->columns, b);
}

/* Sorts by spawn number, even once the numbers have wrapped. */
static inline uint32_t spawn_order(const places *places, uint32_t row, uint32_t next_number) {
    return places->columns->numbers[row] - next_number;
}

#endif
