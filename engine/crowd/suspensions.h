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

typedef struct detour_stack {
    uint32_t count;
    uint32_t positions[]; /* The last is the first to be resumed. */
} detour_stack;

/* The stacks of CHUNK_ROWS agents, which widen together. */
typedef struct stack_chunk {
    uint32_t *words; /* Null until one of the agents suspends a detour. */
    size_t stride;
} stack_chunk;

/* With its first two members set and the rest zero, no detour is suspended. */
typedef struct suspensions {
    memory *memory;
    frames frames;
    VECTOR(stack_chunk) chunks;
    uint32_t live_frames; /* How many frames the last compaction kept. */
    uint32_t compactions; /* A position is good only until this changes. */
} suspensions;

typedef struct saved_suspensions {
    saved_frames frames;
    LIST(uint32_t) rows, positions; /* One of each for each detour, from the bottom of its stack. */
} saved_suspensions;

/* Null if the agent has none, which counts as empty. */
static inline detour_stack *stack_of(const suspensions *suspensions, uint32_t row) {
    if (row / CHUNK_ROWS >= suspensions->chunks.count)
        return NULL;
    stack_chunk chunk = suspensions->chunks.items[row / CHUNK_ROWS];
    return chunk.words ? (detour_stack *)(chunk.words + row % CHUNK_ROWS * chunk.stride) : NULL;
}

static inline uint32_t suspended_count(const suspensions *suspensions, uint32_t row) {
    const detour_stack *stack = stack_of(suspensions, row);
    return stack ? stack->count : 0;
}

static inline void forget_suspended(const suspensions *suspensions, uint32_t row) {
    if (suspended_count(suspensions, row) > 0)
        stack_of(suspensions, row)->count = 0;
}

/* Where a goal is in an agent's stack. If it is not there, `position` is 0 and all are beneath. */
typedef struct stack_search {
    detour_stack *stack;
    uint32_t position, beneath;
} stack_search;

static inline stack_search find_suspended(const suspensions *suspensions, uint32_t row,
                                          uint32_t goal) {
    detour_stack *stack = stack_of(suspensions, row);
    uint32_t count = stack ? stack->count : 0;
    for (uint32_t i = 0; i < count; i++)
        if (frame_goal(frame_get(&suspensions->frames, stack->positions[i])) == goal)
            return (stack_search){stack, stack->positions[i], i};
    return (stack_search){stack, 0, count};
}

/* Whether the agent's stack can take one more. */
static inline bool can_suspend(const suspensions *suspensions, uint32_t row) {
    const detour_stack *stack = stack_of(suspensions, row);
    return stack && stack->count + 1 < suspensions->chunks.items[row / CHUNK_ROWS].stride &&
           !frames_are_full(&suspensions->frames);
}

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
