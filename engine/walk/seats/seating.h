/* Filling rows of seats. A few times a second, those who are near a site that has seats are guided
 * to the deepest free one of some row. Who sits where is read afresh each time from where people
 * are, so there is nothing to keep or to save. */
#ifndef WALK_SEATS_SEATING_H
#define WALK_SEATS_SEATING_H

#include "walk/queues/ticket_gates.h"
#include "walk/walk.h"

/* A walker's `queue_index` while it is guided or seated. Any order ends that. */
#define AMONG_SEATS (UINT32_MAX - 8)

/* The first comes before a pace, and returns false if memory ran out. The second follows the pace's
 * moves. */
bool seating_prepare(throng_walk *walk);
void seating_run(throng_walk *walk);

/* A lane that people only pass through may have the shape of a row. */
static inline bool has_seats(const site *site) {
    return site->seats && site->role <= SERVICE_SITE && !is_ticket_gate(site);
}

static inline bool is_among_seats(const throng_walk *walk, const walker *walker) {
    return walker->queue_index == AMONG_SEATS && walker->leader == THRONG_NONE &&
           walker->site != THRONG_NONE && has_seats(&walk->sites.items[walker->site]);
}

/* Such a walker cannot be pushed, and is moved only along its row, by seating_run. */
static inline bool is_seated(const throng_walk *walk, const walker *walker) {
    return is_among_seats(walk, walker) &&
           (walker->intent == SETTLING || walker->intent == STANDING);
}

#endif
