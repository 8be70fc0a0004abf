/* The chosen detours that wait while an agent follows a stronger desire.
 *
 * If they lay in the agent's chain of frames, each order in which desires interrupt one another
 * would be a new chain. So each agent keeps them in a stack of its own, which belongs beneath all
 * the detours in its frames and above its own goal. An item is a position: a FRAME_READY in a table
 * apart from the planner's, whose chain ends at the detour's FRAME_GOAL. */
#ifndef CROWD_SUSPENSIONS_H
#define CROWD_SUSPENSIONS_H

#include "crowd/columns.h"
#include "plan/saved_frames.h"

/* One agent's stack, whose last position is the first to be resumed. One with no width is empty,
 * and its pointers are null. */
typedef struct detour_stack {
    uint32_t *count, *positions;
    uint32_t width;
} detour_stack;

/* With its first two members set and the rest zero, no detour is suspended. */
typedef struct suspensions {
    memory *memory;
    frames frames;
    /* The first stack of each chunk of rows. A chunk's stacks lie in one block, and widen together.
     */
    VECTOR(detour_stack) chunks;
    uint32_t live_frames; /* How many frames the last compaction kept. */
    uint32_t compactions; /* A position is good only until this changes. */
} suspensions;

typedef struct saved_suspensions {
    saved_frames frames;
    LIST(uint32_t) rows, positions; /* One of each for each detour, from the bottom of its stack. */
} saved_suspensions;

/* The stack of the agent so many rows on, within the same chunk. */
static inline detour_stack stack_after(detour_stack stack, size_t rows) {
    return stack.width == 0 ? stack
                            : (detour_stack){stack.count + rows,
                                             stack.positions + rows * stack.width, stack.width};
}

static inline detour_stack stack_of(const suspensions *suspensions, size_t row) {
    return row / CHUNK_ROWS < suspensions->chunks.count
               ? stack_after(suspensions->chunks.items[row / CHUNK_ROWS], row % CHUNK_ROWS)
               : (detour_stack){0};
}

static inline uint32_t suspended_count(const suspensions *suspensions, uint32_t row) {
    detour_stack stack = stack_of(suspensions, row);
    return stack.count ? *stack.count : 0;
}

static inline void forget_suspended(const suspensions *suspensions, uint32_t row) {
    detour_stack stack = stack_of(suspensions, row);
    if (stack.count)
        *stack.count = 0;
}

/* Where a goal is in an agent's stack. If it is not there, `position` is 0 and all are beneath. */
typedef struct stack_search {
    detour_stack stack;
    uint32_t position, beneath;
} stack_search;

/* There is no telling where the goal will be, so this does not stop at it. */
static inline stack_search search_stack(const suspensions *suspensions, detour_stack stack,
                                        uint32_t goal) {
    uint32_t count = stack.count ? *stack.count : 0, position = 0, beneath = count;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t is_it =
            -(uint32_t)(frame_goal(frame_get(&suspensions->frames, stack.positions[i])) == goal);
        position ^= (position ^ stack.positions[i]) & is_it;
        beneath ^= (beneath ^ i) & is_it;
    }
    return (stack_search){stack, position, beneath};
}

static inline stack_search find_suspended(const suspensions *suspensions, uint32_t row,
                                          uint32_t goal) {
    return search_stack(suspensions, stack_of(suspensions, row), goal);
}

/* Whether the agent's stack can take one more. */
static inline bool can_suspend(const suspensions *suspensions, uint32_t row) {
    return suspended_count(suspensions, row) < stack_of(suspensions, row).width &&
           !frames_are_full(&suspensions->frames);
}

/* The first needs room in the agent's stack, and the others something in it. */
void push_suspended(const suspensions *suspensions, uint32_t row, uint32_t position);
uint32_t last_suspended(const suspensions *suspensions, uint32_t row);
void pop_suspended(const suspensions *suspensions, uint32_t row);

/* The position of the detour whose top frame, a FRAME_AT in `frames`, is `top`. Returns 0 if the
 * table is full. Safe on several threads at once. */
uint32_t position_of_detour(suspensions *suspensions, const frames *frames, uint32_t top);

/* Each of the calls below that returns a bool gives false if memory ran out. */

/* Makes can_suspend true. */
bool suspensions_make_room(suspensions *suspensions, uint32_t row);
/* Drops unused frames, if it is time to. */
bool suspensions_tidy(suspensions *suspensions);
void suspensions_release(suspensions *suspensions);

bool suspensions_save(const suspensions *suspensions, arena *arena, saved_suspensions *saved);
bool saved_suspensions_are_valid(const saved_suspensions *saved, const domain_hashes *names,
                                 const columns *columns);
/* Fills empty suspensions. A detour whose goal is gone is left out. */
bool suspensions_migrate(suspensions *suspensions, const saved_suspensions *saved,
                         const translation *translation, arena *arena);

#endif
