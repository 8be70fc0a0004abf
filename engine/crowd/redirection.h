/* Giving agents a goal. One that already has the goal goes on with it, or goes back to it. */
#ifndef CROWD_REDIRECTION_H
#define CROWD_REDIRECTION_H

#include "crowd/crowd.h"

enum { REDIRECTION_MEMORY = 512 };

/* What a redirection does to the agents at one cursor. */
typedef struct redirected {
    uint32_t from, variant, to;
    bool goes_on;      /* The agents' action or delay is not interrupted. */
    bool has_new_goal; /* The agents' own goal, which is not a detour, has changed. */
} redirected;

/* One goal for many agents. Leave `recent` zero. */
typedef struct redirection {
    uint32_t goal;
    throng_then then;
    uint32_t delay; /* One more than its number, or 0 for none. */
    /* Any action that is due in this tick completes, and not only one that the host has ended. */
    bool spares_endings;
    /* The agent's mind gives it. Then no goal means the agent's own, and it is not made idle. */
    bool is_chosen;
    bool drops_choice; /* The chosen detour that this interrupts is not to be resumed. */
    uint32_t variant;  /* The members above may change between agents only if this does. */
    redirected recent[REDIRECTION_MEMORY];
} redirection;

/* Whether this time on the crowd's clock, which wraps, is still to come. */
static inline bool is_ahead(const crowd *crowd, uint32_t due) {
    return ((due - crowd_now(crowd) - 1) & CLOCK_MASK) < THRONG_MAX_DURATION_TICKS;
}

/* Whether the agent is in a delay that lasts beyond this tick. */
bool crowd_is_delayed(const crowd *crowd, uint32_t row);

/* Makes room for this many agents to be redirected. */
bool crowd_prepare_redirection(crowd *crowd, const redirection *redirection, size_t count);

/* Changes no agent. The result's `from` is 0 if it holds for this agent alone, and it is void if
 * the frames are full by then. */
redirected work_out_redirected(crowd *crowd, const redirection *redirection, uint32_t row);

/* Where the result for this agent is remembered, and whether it is there. */
static inline bool recall_redirected(const crowd *crowd, redirection *redirection, uint32_t row,
                                     uint32_t now, redirected **recent) {
    uint32_t from = crowd->columns.cursors[row] * 2 + (crowd->columns.due[row] == now);
    uint32_t variant = redirection->variant;
    *recent = &redirection->recent[(from + variant * 37) % REDIRECTION_MEMORY];
    return __builtin_expect((*recent)->from == from && (*recent)->variant == variant, 1);
}

static inline void move_redirected(crowd *crowd, uint32_t row, const redirected *result,
                                   uint32_t now) {
    columns *columns = &crowd->columns;
    set_due(columns, row, result->goes_on ? columns->due[row] : now, now);
    columns->cursors[row] = result->to;
    forget_kept_plan(columns, row);
}

/* Lists in `starters` those whose own goal has changed, and returns how many they are. */
static inline size_t crowd_redirect(crowd *crowd, const uint32_t *rows, size_t count,
                                    redirection *redirection, uint32_t *starters) {
    uint32_t now = crowd_now(crowd);
    size_t started = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t row = starters[started] = rows[i];
        redirected *result;
        if (!recall_redirected(crowd, redirection, row, now, &result))
            *result = work_out_redirected(crowd, redirection, row);
        started += result->has_new_goal;
        move_redirected(crowd, row, result, now);
    }
    return started;
}

#endif
