/* What the files of seating share, while they see to one site. */
#ifndef WALK_SEATS_SEAT_PASS_H
#define WALK_SEATS_SEAT_PASS_H

#include "walk/seats/seating.h"

#define GUIDING_SECONDS 0.3F
#define SEAT_REACH 0.8F       /* From this near, a walker sits down. */
#define SIDLING_STEP 0.35F    /* Too short to take the middle of a body through a wall. */
#define SQUEEZING_DELAY 0.35F /* From this delay on, a walker squeezes past one who sits. */

typedef struct node_state {
    uint32_t sitter; /* A row, or THRONG_NONE. */
    uint32_t toll;   /* What it costs to pass. */
    uint32_t cost;   /* Of the way on to a seat. */
    uint32_t next;   /* Towards the seat to take, and THRONG_NONE there. */
    uint32_t queued; /* One item of the search's queue, and not about this node. */
    bool is_queued, is_seen;
} node_state;

typedef struct seat_pass {
    throng_walk *walk;
    uint32_t site;
    const seat_plan *plan;
    node_state *nodes;
    bool has_seekers;
} seat_pass;

/* seat_ways.c. The second needs the first. */
void find_ways_to_seats(const seat_pass *pass);
void guide_to_seat(const seat_pass *pass, uint32_t row);

/* seat_moves.c */
void aim_among_seats(const seat_pass *pass, uint32_t row, vec aim);
void sit_at(const seat_pass *pass, uint32_t row, vec seat);
bool sees_past_corners(const seat_pass *pass, vec from, vec to);
bool is_first_at_seat(const seat_pass *pass, uint32_t row, vec seat);
bool shuffle_towards(const seat_pass *pass, uint32_t row, vec to, float step, uint32_t *blocker);
void take_seat(const seat_pass *pass, uint32_t row);
void squeeze_past(const seat_pass *pass, uint32_t row);

static inline uint32_t paces_between_guiding(const throng_walk *walk) {
    return (uint32_t)MAX(GUIDING_SECONDS / walk->pace_seconds + 0.5F, 1);
}

static inline walker *walker_at(const seat_pass *pass, uint32_t row) {
    return &pass->walk->walkers.rows[row];
}

/* One who is bound for the end of the site's line is left to get there. */
static inline bool is_seeker(const seat_pass *pass, const walker *walker) {
    return walker->site == pass->site && walker->leader == THRONG_NONE &&
           (walker->intent == ENTERING ||
            (walker->intent == GOING && pass->walk->sites.items[pass->site].line_length == 0));
}

#endif
