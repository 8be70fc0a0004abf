/* Sites that are ticket gates. Those who wait for one press towards a stop just before it, and only
 * a walker that is ENTERING goes past that. Like those of progress.c, these calls may run on many
 * threads, and the orders among them for different rows. */
#ifndef WALK_QUEUES_TICKET_GATES_H
#define WALK_QUEUES_TICKET_GATES_H

#include "walk/walk.h"

/* The `queue_index` of one who waits for a gate: on its way to the stop, or out of the way of those
 * who come through from the other side. */
#define IN_LANE UINT32_MAX
#define ASIDE (UINT32_MAX - 1)

static inline bool is_ticket_gate(const site *site) {
    return site->passage.half_width > 0;
}

/* The side from which the gate's ground lets people in, or EITHER_SIDE. */
enum { EITHER_SIDE = 2 };
int gate_entry_side(const throng_walk *walk, const passage *gate);

static inline int side_at(const passage *gate, vec point) {
    return offset_in(gate, 1, point).out > 0;
}

/* Whether two gates belong to one line. */
bool are_side_by_side(const passage *a, const passage *b);
/* Whether a point is before the gate or in it, on a side from which it can be entered. */
bool is_before_gate(const throng_walk *walk, const passage *gate, vec point);
/* The same, and between the passage's walls. */
bool is_in_gate(const throng_walk *walk, const passage *gate, vec point);
/* The point just outside the mouth by which one who is at `from` would go in. */
vec gate_front(const throng_walk *walk, const passage *gate, vec from);

/* Has a walker wait for a gate, IN_LANE or ASIDE, unless it does so already. */
void walk_wait_at_gate(throng_walk *walk, uint32_t row, uint32_t site, uint32_t how);
/* Whether a walker that waits has come to the gate's stop, and nobody else who waits is ahead. */
bool walk_is_first_at_gate(const throng_walk *walk, uint32_t row, uint32_t site);
/* Whether a walker is so far in that the way on leads through this gate. */
bool walk_is_inside_gate(const throng_walk *walk, uint32_t row, uint32_t site);
/* Whether anyone in the passage is being served from the other side, or walks out by this one. */
bool walk_has_oncoming(const throng_walk *walk, uint32_t site, int side);

/* These are for a walker that has been served at a gate. The first gives the point beyond the far
 * mouth, or else where the walker is, if it has left already. The second sends it through, to stand
 * clear, and the third says whether it is still in the passage. */
vec walk_point_past_gate(const throng_walk *walk, uint32_t row, uint32_t site);
void walk_pass_gate(throng_walk *walk, uint32_t row, uint32_t site);
bool walk_is_leaving_gate(const throng_walk *walk, uint32_t row);

/* gate_crossings.c: how many gates the route from a point to a site leads through, or THRONG_NONE
 * if there is no route. Neither that site nor the site `start` counts. */
uint32_t walk_count_gates(const throng_walk *walk, vec from, uint32_t start, uint32_t site,
                          unsigned habits);

#endif
