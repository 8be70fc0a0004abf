/* What the host, or the scenario, can do to one agent between moves. None of these can fail, once
 * the matching crowd_prepare call has returned true. */
#ifndef CROWD_ORDERS_H
#define CROWD_ORDERS_H

#include "crowd/crowd.h"

void crowd_remove(crowd *crowd, uint32_t row);
void crowd_set_fact(crowd *crowd, uint32_t row, const change *change);

/* Whether the goal is facts, all of which hold for the agent. */
bool crowd_has_met(const crowd *crowd, uint32_t row, uint32_t goal);

static inline bool crowd_is_doing(const crowd *crowd, uint32_t row, uint32_t serial) {
    return frame_of_row(crowd, row)->action != THRONG_NONE && crowd->columns.serials[row] == serial;
}

static inline void crowd_complete(crowd *crowd, uint32_t row) {
    bit_set(crowd->columns.completed, row);
    crowd->has_completions = true;
    crowd_wake(crowd, row);
}

/* For `count` agents to be interrupted or failed. */
bool crowd_prepare_orders(crowd *crowd, size_t count);
/* The same, where several workers do that at once. */
bool crowd_prepare_shared_orders(crowd *crowd, size_t count);
/* For `count` calls of crowd_fail, and then for each action that they will bar. */
bool crowd_prepare_bars(crowd *crowd, size_t count);
bool crowd_prepare_bar(crowd *crowd, uint32_t action);

/* Has the agent move from this cursor as soon as it can. */
void crowd_restart_at(crowd *crowd, uint32_t row, uint32_t cursor);
/* Interrupts the agent's action, with this event flag; crowd_fail also bars it for `ticks`. */
void crowd_interrupt(crowd *crowd, uint32_t row, uint16_t reason);
void crowd_fail(crowd *crowd, uint32_t row, uint16_t reason, uint64_t ticks);
/* The action that is under way, or that a new goal has left to complete; or THRONG_NONE. */
uint32_t crowd_unfinished_action(const crowd *crowd, uint32_t row);
/* Interrupts that action, if there is one. */
void crowd_displace(crowd *crowd, uint32_t row);
/* Does nothing if the agent is gone, or has that bar: the first to end would lift both. */
void crowd_bar(crowd *crowd, bar bar);

#endif
