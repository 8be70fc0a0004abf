/* What the host, or the scenario, can do to one agent between moves. None of these can fail, once
 * the matching crowd_prepare call has returned true. */
#ifndef CROWD_ORDERS_H
#define CROWD_ORDERS_H

#include "crowd/crowd.h"

void crowd_remove(crowd *crowd, uint32_t row);
void crowd_set_fact(crowd *crowd, uint32_t row, const change *change);

static inline bool crowd_is_doing(const crowd *crowd, uint32_t row, uint32_t serial) {
    return frame_of_row(crowd, row)->action != THRONG_NONE && crowd->columns.serials[row] == serial;
}

static inline void crowd_complete(crowd *crowd, uint32_t row) {
    crowd->columns.due[row] = crowd_now(crowd);
}

/* For `count` agents to be interrupted, failed or redirected. */
bool crowd_prepare_orders(crowd *crowd, size_t count);
/* For `count` calls of crowd_fail, and then for each action that they will bar. */
bool crowd_prepare_bars(crowd *crowd, size_t count);
bool crowd_prepare_bar(crowd *crowd, uint32_t action);

/* Interrupts the agent's action, with this event flag; crowd_fail also bars it for `ticks`. */
void crowd_interrupt(crowd *crowd, uint32_t row, uint16_t reason);
void crowd_fail(crowd *crowd, uint32_t row, uint16_t reason, uint64_t ticks);
/* Does nothing if the agent is gone. */
void crowd_bar(crowd *crowd, bar bar);

enum { REDIRECTION_MEMORY = 512 };

/* One new goal for many agents. Set the first four and leave the rest zero. */
typedef struct redirection {
    uint32_t goal;
    throng_then then;
    uint32_t delay;      /* One more than its number, or 0 for none. */
    bool spares_endings; /* An action that is due in this tick completes. */
    /* Optional: gives the new cursor of an agent with these remaining tasks. */
    uint32_t (*start)(frames *frames, const struct redirection *redirection, uint32_t remaining);
    uint32_t variant; /* The above may change between agents, if this number does too. */
    struct redirected {
        uint32_t from, variant, to;
    } recent[REDIRECTION_MEMORY];
} redirection;

uint32_t redirected_cursor(crowd *crowd, const redirection *redirection, uint32_t cursor,
                           bool completes);

static inline void crowd_redirect(crowd *crowd, const uint32_t *rows, size_t count,
                                  redirection *redirection) {
    uint32_t *cursors = crowd->columns.cursors, *due = crowd->columns.due, now = crowd_now(crowd);
    uint32_t variant = redirection->variant, spares_endings = redirection->spares_endings;
    for (size_t i = 0; i < count; i++) {
        uint32_t row = rows[i], completes = spares_endings & (due[row] == now);
        uint32_t from = cursors[row] * 2 + completes;
        struct redirected *recent =
            &redirection->recent[(from + variant * 37) % REDIRECTION_MEMORY];
        if (__builtin_expect(recent->from != from || recent->variant != variant, 0))
            *recent = (struct redirected){
                from, variant, redirected_cursor(crowd, redirection, cursors[row], completes)};
        cursors[row] = recent->to;
        due[row] = now;
    }
    for (size_t i = 0; crowd->columns.kept && i < count; i++)
        crowd->columns.kept[rows[i]] = (kept_plan){0};
}

#endif
