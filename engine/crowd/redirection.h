/* Giving agents a goal. One that already has the goal goes on with it, or goes back to it. */
#ifndef CROWD_REDIRECTION_H
#define CROWD_REDIRECTION_H

#include "crowd/crowd.h"

enum { REDIRECTION_MEMORY = 512 };

/* What a redirection does to the agents at one cursor whose stacks hold the same for its goal. */
typedef struct redirected {
    uint32_t from, variant, stacked, to;
    uint32_t suspended; /* The position that goes on their stacks, or 0. */
    bool goes_on;       /* The agents' action or delay is not interrupted. */
    bool has_new_goal;  /* The agents' own goal, which is not a detour, has changed. */
    bool ends_detours;  /* No detour is left, so none stays suspended. */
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
    bool is_queued;    /* It has come to the front of the agent's queue of goals. */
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

/* Whether the goal is the agent's own, or one of its detours, suspended or not. */
bool crowd_has_goal(const crowd *crowd, uint32_t row, uint32_t goal);

/* Makes room for this many agents to be redirected by the host or an event. */
bool crowd_prepare_redirection(crowd *crowd, const redirection *redirection, size_t count);
/* The most frames that this takes, for a goal that is no detour. */
size_t frames_to_redirect(const crowd *crowd, uint32_t goal, size_t count);

/* Changes no agent. The result's `from` is 0 if it holds for this agent alone. The result is void
 * if the frames are full by then, and its `to` is 0 if the suspended frames are. */
redirected work_out_redirected(crowd *crowd, const redirection *redirection, uint32_t row,
                               stack_search stacked);

/* As much of the search as a result depends on. */
static inline uint32_t stack_key(const redirection *redirection, stack_search found) {
    return found.position * 2 + (!redirection->is_chosen && found.beneath > 0);
}

/* Where the result for this agent is remembered, and whether it is there. */
static inline bool recall_redirected(const crowd *crowd, redirection *redirection, uint32_t row,
                                     stack_search found, redirected **recent) {
    uint32_t from = crowd->columns.cursors[row] * 2 + (crowd->columns.due[row] == crowd_now(crowd));
    uint32_t variant = redirection->variant, stacked = stack_key(redirection, found);
    uint32_t hash = (from + (variant << 11) + (stacked << 19)) * (uint32_t)(GOLDEN_RATIO >> 32);
    *recent = &redirection->recent[random_below(hash, REDIRECTION_MEMORY)];
    return __builtin_expect((*recent)->from == from && (*recent)->variant == variant &&
                                (*recent)->stacked == stacked,
                            1);
}

static inline bool has_room_for(stack_search found, const redirected *result) {
    return found.beneath + (result->suspended != 0) <= found.stack.width;
}

/* The agent's stack must have room for the result. The caller marks the row in the calendar. */
static inline void move_redirected(crowd *crowd, uint32_t row, stack_search found,
                                   const redirected *result) {
    columns *columns = &crowd->columns;
    columns->due[row] = result->goes_on ? columns->due[row] : crowd_now(crowd);
    columns->cursors[row] = result->to;
    forget_kept_plan(columns, row);
    if (found.stack.width == 0)
        return;
    /* Branches here would often be guessed wrong. */
    uint32_t unused, suspends = result->suspended != 0;
    uint32_t *const places[] = {&unused, found.stack.positions + found.beneath};
    *places[suspends] = result->suspended;
    *found.stack.count = (found.beneath + suspends) * !result->ends_detours;
}

/* Returns whether the agent's own goal has changed. */
static inline __attribute__((always_inline)) bool
redirect_row(crowd *crowd, redirection *redirection, uint32_t row, stack_search found) {
    redirected *result;
    if (!recall_redirected(crowd, redirection, row, found, &result))
        *result = work_out_redirected(crowd, redirection, row, found);
    move_redirected(crowd, row, found, result);
    return result->has_new_goal;
}

/* Lists in `starters` those whose own goal has changed, and returns how many they are. */
static inline size_t crowd_redirect(crowd *crowd, const uint32_t *rows, size_t count,
                                    redirection *redirection, uint32_t *starters) {
    size_t started = 0;
    bool has_stacks = crowd->suspensions.chunks.count > 0;
    for (size_t i = 0, marked_word = SIZE_MAX; i < count; i++) {
        uint32_t row = starters[started] = rows[i];
        /* With two calls, the compiler leaves the stack out of the second. */
        started += has_stacks
                       ? redirect_row(crowd, redirection, row,
                                      find_suspended(&crowd->suspensions, row, redirection->goal))
                       : redirect_row(crowd, redirection, row, (stack_search){0});
        if (row / 64 == marked_word)
            continue;
        marked_word = row / 64;
        calendar_mark(due_calendar(&crowd->columns), row, crowd_now(crowd));
        mark_row(&crowd->marks, row, MARK_WAITING);
    }
    return started;
}

/* A chosen detour may be suspended in the frames: a snapshot of version 1 has them so, and see
 * start_goal. This moves those to the agent's stack, and gives false if it runs short of room. */
bool crowd_stack_detours(crowd *crowd, uint32_t row);

/* Whether an agent at this cursor is on a detour. */
bool has_detour(const frames *frames, uint32_t cursor);

/* For an agent between actions, with no detour in its frames and some in its stack: its cursor once
 * it has gone back to the last of those. That is 0 if the frames are full. */
uint32_t cursor_on_resuming(crowd *crowd, uint32_t row, uint32_t cursor);

#endif
