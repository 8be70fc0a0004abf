/* Adding, steering and reading agents between ticks, many at a time.
 *
 * What a call changes shows in the next tick's events. A call on a batch skips the items that are
 * stale, does the rest, and then returns THRONG_STALE, which throng_failed does not count as a
 * failure. `statuses` may be null, or else receives a throng_status for each item. A call that does
 * fail changes nothing.
 *
 * An agent may be nowhere, and each way of reading positions marks that differently: 0, 0 in
 * throng_agent_info; NaN from throng_get_positions and in throng_views; a negative y in
 * throng_walker_view; and a `level` of THRONG_NONE in throng_position. */
#ifndef THRONG_AGENTS_H
#define THRONG_AGENTS_H

#include "throng/population.h"
#include "throng/world.h"

typedef struct throng_spawn_def {
    size_t size; /* Of this struct, so that it can grow. */
    size_t count;
    uint32_t entry;       /* Draws each goal and state; or THRONG_NONE, to use the next three. */
    uint32_t goal;        /* THRONG_NONE for agents that idle. */
    const char *facts;    /* A tag list. */
    throng_then then;     /* THRONG_LEAVE or THRONG_STAY. */
    const uint64_t *keys; /* Optional, one an agent: comes back in events, and seeds its draws. */
    /* Optional, with `count` rows and no "arrives". Its cells replace what the above would give. */
    throng_population population;
} throng_spawn_def;

static inline throng_spawn_def throng_default_spawn(void) {
    THRONG_ZEROED(throng_spawn_def, def);
    def.count = 1;
    def.entry = def.goal = THRONG_NONE;
    return def;
}

typedef enum throng_activity {
    THRONG_GONE,
    THRONG_IDLE,
    THRONG_READY, /* It will decide in the next tick, or when its delay is over. */
    THRONG_ACTING,
    THRONG_THINKING,
    /* It has no plan. A walker is stuck too if it has no way to its area, or has made no progress
     * for 3 minutes; it keeps its `step` and `area`, and has no THRONG_STICKS event. */
    THRONG_STUCK
} throng_activity;

/* How far an action has got. One with no areas is always in service. */
typedef enum throng_stage { THRONG_IN_SERVICE, THRONG_TRAVELLING, THRONG_IN_QUEUE } throng_stage;

typedef struct throng_agent_info {
    throng_activity activity;
    uint32_t number;  /* In order of spawning, from 0; it wraps after 2^32 agents. */
    uint32_t goal;    /* Or THRONG_NONE. */
    throng_step step; /* While acting; otherwise THRONG_NONE twice. */
    uint32_t serial;  /* Of that action. */
    uint64_t key;     /* The host's, or else its number, or that of the first of its group. */
    uint32_t area;    /* Of that action, or THRONG_NONE. */
    throng_stage stage;
    uint32_t held_area; /* Where it keeps a place, or THRONG_NONE. */
    uint32_t level;     /* THRONG_NONE while it waits to come on to a floor. */
    double x, y;        /* 0 if it is nowhere, which throng_get_positions tells from the origin. */
    uint64_t reserved[1];
} throng_agent_info;

/* `agents` may be null, or else receives the new ids. */
THRONG_API throng_status throng_spawn(throng_world *world, const throng_spawn_def *def,
                                      throng_agent *agents, throng_error *error);

/* At once, and with no event. */
THRONG_API throng_status throng_remove(throng_world *world, const throng_agent *agents,
                                       size_t count, uint8_t *statuses, throng_error *error);

/* Ends each agent's action, whatever it `takes`. `serials` says which action is meant, so that a
 * late report cannot end the next one. It completes in the next tick, even if its area closes or an
 * edit changes the agent's plan before that, unless its `while` fails. */
THRONG_API throng_status throng_complete(throng_world *world, const throng_agent *agents,
                                         const uint32_t *serials, size_t count, uint8_t *statuses,
                                         throng_error *error);

/* Interrupts each agent's action, and bars it for that agent for the world's `bar_seconds`. */
THRONG_API throng_status throng_fail(throng_world *world, const throng_agent *agents,
                                     const uint32_t *serials, size_t count, uint8_t *statuses,
                                     throng_error *error);

/* `value` is 0 or 1, or within a counter's range. */
THRONG_API throng_status throng_set_fact(throng_world *world, const throng_agent *agents,
                                         size_t count, uint32_t fact, uint32_t value,
                                         uint8_t *statuses, throng_error *error);
/* The same, with a value for each agent. */
THRONG_API throng_status throng_set_facts(throng_world *world, const throng_agent *agents,
                                          size_t count, uint32_t fact, const uint32_t *values,
                                          uint8_t *statuses, throng_error *error);

/* Interrupts each agent's action, unless it was to complete in the next tick anyway. A goal that
 * is an action is a direct order: its needs are tested, not achieved. With THRONG_NONE the agents
 * idle. An agent that already has the goal goes on with it, keeping its action, its place in line,
 * its journey's clock and any delay; only `then` changes. To start it over, give THRONG_NONE first.
 * Unless the goal is a detour, it replaces any that are queued (orders.h). */
THRONG_API throng_status throng_set_goal(throng_world *world, const throng_agent *agents,
                                         size_t count, uint32_t goal, throng_then then,
                                         uint8_t *statuses, throng_error *error);

/* An agent that left in the last tick is THRONG_GONE, but these two still read its number, key,
 * goal and facts until the next tick or spawn. A stale id reads as THRONG_GONE, and 0. */
THRONG_API throng_status throng_get_agents(const throng_world *world, const throng_agent *agents,
                                           size_t count, throng_agent_info *infos,
                                           throng_error *error);
THRONG_API throng_status throng_get_fact(const throng_world *world, const throng_agent *agents,
                                         size_t count, uint32_t fact, uint32_t *values,
                                         throng_error *error);

/* `xy` receives an x and a y for each agent. They are not numbers if it is nowhere, or the id is
 * stale. */
THRONG_API throng_status throng_get_positions(const throng_world *world, const throng_agent *agents,
                                              size_t count, double *xy, throng_error *error);

/* Whether each agent is to leave once it has reached its own goal, and any detours and queued
 * goals. An idle agent is not, nor is one with a stale id. */
THRONG_API throng_status throng_will_leave(const throng_world *world, const throng_agent *agents,
                                           size_t count, bool *leave, throng_error *error);

#endif
