/* Looking inside a world between ticks. Nothing here changes how it runs. */
#ifndef THRONG_INSPECT_H
#define THRONG_INSPECT_H

#include "throng/agents.h"
#include "throng/walk.h"

/* A read-only window on the world's own memory: item i is at `data` + i * `stride` bytes. It lasts
 * until the next call that is not given the world as const. */
typedef struct throng_column {
    const void *data; /* Null if the world has no such column. */
    size_t stride;
    size_t count;
} throng_column;

/* Each agent has one row for life. Agents at the same point of the same plan have the same cursor,
 * so the action at a row is `actions[cursors[row]]`. */
typedef struct throng_views {
    size_t rows;
    const uint64_t *vacant; /* Bit (row % 64) of word (row / 64) is set if no agent is there. */
    throng_column numbers;  /* By row: uint32_t. */
    throng_column keys;     /* By row: uint64_t. */
    throng_column cursors;  /* By row: uint32_t. */
    throng_column actions;  /* By cursor: uint32_t, or THRONG_NONE. */
    throng_column goals;    /* Likewise. */
    /* By row: two floats, from the origin; not numbers if it is nowhere. For an agent that travels
     * by the clock this is where it set out, and throng_get_agents has where it is now. On a floor
     * it is where it is. */
    throng_column positions;
    double origin_x, origin_y;
    uint64_t reserved[16];
} throng_views;

/* The value at a row is (`words[row]` >> `shift`) & `mask`. */
typedef struct throng_fact_view {
    throng_column words; /* By row: uint64_t. */
    uint32_t shift, mask;
    uint64_t reserved[4];
} throng_fact_view;

/* All who are on a level of a floor, in an order that changes with each tick. A pass over these is
 * many times as quick as throng_get_agents. Levels lie one beyond another, so a walker's level is y
 * / `level_depth`, rounded down, and it stands at `origin_x` + x, `origin_y` + y - level *
 * `level_depth`. Skip any whose y is negative. Where the levels are too many for one line of
 * THRONG_MAX_FLOOR_METRES, `level_depth` is 0, and throng_positions_in_view says where a walker is.
 */
typedef struct throng_walker_view {
    throng_column x, y; /* Floats. */
    throng_column rows; /* uint32_t. */
    double origin_x, origin_y, level_depth;
    uint64_t reserved[8];
} throng_walker_view;

THRONG_API throng_status throng_get_views(const throng_world *world, throng_views *views,
                                          throng_error *error);
THRONG_API throng_status throng_view_fact(const throng_world *world, uint32_t fact,
                                          throng_fact_view *view, throng_error *error);
/* The columns are empty unless the world's agents walk. */
THRONG_API throng_status throng_view_walkers(const throng_world *world, throng_walker_view *view,
                                             throng_error *error);
/* Turns pairs of x and y from that view into positions, however the levels lie. The level is
 * THRONG_NONE for a pair that is to be skipped. */
THRONG_API throng_status throng_positions_in_view(const throng_world *world, const double *xy,
                                                  size_t count, throng_position *positions,
                                                  throng_error *error);
/* Zero if the row is vacant or out of range. */
THRONG_API throng_agent throng_agent_at(const throng_world *world, size_t row);

enum { THRONG_MAX_SHOWN_STEPS = 10000, THRONG_MAX_REASONS = 32 };

typedef struct throng_reasoned_step {
    throng_step step;
    /* In the plan's `reasons`: the tasks that it is part of, from the innermost to the goal. */
    uint32_t first_reason, reason_count;
    uint64_t reserved[2];
} throng_reasoned_step;

/* Lasts until the next such call, tick or edit. */
typedef struct throng_agent_plan {
    const throng_reasoned_step *steps; /* The action under way, if any, comes first. */
    size_t step_count;
    const uint32_t *reasons; /* Goals. */
    size_t reason_count;
    bool is_whole;        /* It runs to the goal; otherwise it repeats, or is too long to show. */
    const char *obstacle; /* Why there is no plan for what remains; empty if there is one. */
    uint64_t reserved[4];
} throng_agent_plan;

/* What the agent would do from here if nothing else changed. Methods that it will choose by weight,
 * distance or crowding are shown in order. A stale id gives THRONG_STALE and an empty plan. */
THRONG_API throng_status throng_get_plan(throng_world *world, throng_agent agent,
                                         throng_agent_plan *plan, throng_error *error);

/* Spends up to about `seconds`, on this thread, working out agents' next moves so that later ticks
 * find them in the profile table. Each call goes on from the last. `done`, which may be null, is
 * set once every agent has been seen. */
THRONG_API throng_status throng_plan_ahead(throng_world *world, double seconds, bool *done,
                                           throng_error *error);

/* Why a run that the host leaves alone should stop. */
typedef enum throng_ending {
    THRONG_GOES_ON, /* It should not. */
    THRONG_OVER,    /* Nobody is left, and nobody will arrive. */
    THRONG_AT_REST, /* All who are left are idle, stuck or waiting, and nothing can alter that. */
    THRONG_ARRIVALS_GO_ON, /* It cannot end, as agents will arrive for ever, */
    THRONG_AGENTS_GO_ON,   /* or as some will never leave or come to rest. */
    THRONG_NO_PROGRESS /* It might yet end, but has come no nearer to that in a million ticks. */
} throng_ending;

/* Call this after each tick, until it gives anything but THRONG_GOES_ON, as it always does in the
 * end. The last three endings come only after `least_seconds` on the world's clock, and after the
 * last time that the scenario names. Most calls take a few nanoseconds. */
THRONG_API throng_status throng_get_ending(throng_world *world, double least_seconds,
                                           throng_ending *ending, throng_error *error);

#endif
