/* The calls on connectors: first those for the rest of the engine, and then those that the files
 * of this part share. */
#ifndef WALK_LINKS_CONNECTORS_H
#define WALK_LINKS_CONNECTORS_H

#include "walk/walk.h"

/* links.c. The first gives a new walk those of its base, as they start. */
bool connectors_copy(throng_walk *walk, const throng_walk *base);
void connectors_release(throng_walk *walk);
/* Makes room for a pace, counts those aboard, and adds to `riders` how many may step out in it. */
bool connectors_prepare(throng_walk *walk, size_t *riders);
void connectors_run(throng_walk *walk);
bool connectors_are_at_rest(const throng_walk *walk);
void connectors_validate(const throng_walk *walk);
/* Only a reversible one may be reversed. */
void walk_set_connector(throng_walk *walk, uint32_t index, bool is_open, bool is_reversed);

/* link_queries.c. The first two are for a walker that is riding. */
throng_position rider_position(const throng_walk *walk, uint32_t row);
throng_point rider_facing(const throng_walk *walk, uint32_t row);
/* Calls `visit` for each rider, in an order that only the run decides. */
void walk_visit_riders(const throng_walk *walk, void (*visit)(void *context, uint32_t row),
                       void *context);
/* Counts riders as off the floor, and adds where they are to the digest. */
void add_rider_stats(const throng_walk *walk, throng_walk_stats *stats);
/* For how many seconds nobody has been able to get off what the walker is on, or waits for. */
double walk_link_blocked_seconds(const throng_walk *walk, uint32_t row);
void walk_restart_link_records(throng_walk *walk);

static inline passenger *passenger_at(const throng_walk *walk, uint32_t row) {
    return &walk->connectors.passengers.items[row];
}

static inline passenger_stage passenger_stage_of(const throng_walk *walk, uint32_t row) {
    return row < walk->connectors.passengers.count ? passenger_at(walk, row)->stage : NOT_PASSENGER;
}

static inline bool walk_is_riding(const throng_walk *walk, uint32_t row) {
    return passenger_stage_of(walk, row) == RIDING && walk->walkers.slots[row] == OUTSIDE;
}

/* Whether the walker asked to board in the last pace, and is still at the landing. */
static inline bool walk_waits_to_board(const throng_walk *walk, uint32_t row) {
    return passenger_stage_of(walk, row) == ASKING && walk_is_on_level(walk, row) &&
           passenger_at(walk, row)->seen + 1 == (uint32_t)walk->paces;
}

static inline double walk_seconds(const throng_walk *walk) {
    return (double)walk->paces * walk->pace_seconds;
}

/* Negative for a pace that is yet to come. */
static inline double seconds_since(const throng_walk *walk, uint32_t pace) {
    return (int32_t)((uint32_t)walk->paces - pace) * (double)walk->pace_seconds;
}

/* The pace that is so long from now. */
static inline uint32_t pace_after(const throng_walk *walk, double seconds) {
    return (uint32_t)walk->paces + (uint32_t)MIN(seconds / walk->pace_seconds + 0.5, INT32_MAX);
}

/* A walker that has not looked at a link for long has gone some other way. */
static inline bool is_approaching(const throng_walk *walk, const passenger *own) {
    enum { FORGOTTEN_SECONDS = 30 };
    return (own->stage == APPROACHING || own->stage == ASKING) &&
           fabs(seconds_since(walk, own->seen)) < FORGOTTEN_SECONDS;
}

static inline const site_link *link_of(const throng_walk *walk, uint32_t row) {
    return &walk->links.items[passenger_at(walk, row)->link];
}

static inline connector *connector_of(const throng_walk *walk, const site_link *link) {
    return &walk->connectors.all.items[link->connector];
}

static inline landing *landing_of(const throng_walk *walk, const connector *c, uint32_t index) {
    return &walk->connectors.landings.items[c->first_landing + index];
}

static inline lift_car *car_of(const throng_walk *walk, const connector *c, uint32_t index) {
    return &walk->connectors.cars.items[c->first_car + index];
}

static inline rider *rider_of(const throng_walk *walk, uint32_t row) {
    return &connector_of(walk, link_of(walk, row))->riders.items[passenger_at(walk, row)->index];
}

/* A rider stays listed until the next pace, though it has stepped out or its walker was removed. */
static inline bool is_aboard(const throng_walk *walk, const rider *listed) {
    return walk_is_riding(walk, listed->row) && rider_of(walk, listed->row) == listed;
}

/* To the right of those who set off from this landing of a flight. */
static inline vec right_from(const connector *c, uint32_t start) {
    return vec_scale(vec_left(c->axis), start == 0 ? -1 : 1);
}

/* NOLINTBEGIN(bugprone-macro-parentheses): it declares `row`. */
#define FOR_ASKERS(row, walk, landing)                                                             \
    for (uint32_t row = (landing)->first_asker; (row) != THRONG_NONE;                              \
         (row) = passenger_at(walk, row)->index)
/* NOLINTEND(bugprone-macro-parentheses) */

/* landings.c. Whether one asker's turn comes before another's; the second may be THRONG_NONE. */
bool boards_before(const throng_walk *walk, uint32_t row, uint32_t other);
/* Makes a rider of a walker whose passenger has its link, for a ride of so many seconds unhindered.
 * `from_mouth` is where its lane and place put it. */
void take_aboard(throng_walk *walk, rider joining, vec from_mouth, double seconds);
/* Puts a rider down as near as it can to a point. Returns false if there is no room. */
bool step_out(throng_walk *walk, const rider *leaving, vec wanted);
/* For how many seconds, up to now, riders have been trying in vain to step out there. */
double seconds_blocked(const throng_walk *walk, const landing *end);
/* Lets a rider who has long had no room change places with someone who waits to board. */
void change_places(throng_walk *walk, landing *end);

/* flights.c and lifts.c. Each `squeeze` boards someone out of turn, for whom `can_squeeze` holds.
 */
void flight_run(throng_walk *walk, connector *c);
bool flight_can_squeeze(const throng_walk *walk, const site_link *link, const connector *left);
void flight_squeeze(throng_walk *walk, uint32_t row);
void lift_run(throng_walk *walk, connector *c);
void lift_squeeze(throng_walk *walk, uint32_t row, uint32_t car);

#endif
