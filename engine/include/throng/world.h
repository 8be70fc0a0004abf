/* A running crowd. Call a world from one thread at a time; separate worlds are independent.
 *
 * The same scenario, seed, limits on work and calls give the same run, whatever the number of
 * threads, the instruction set and the size of the cache. */
#ifndef THRONG_WORLD_H
#define THRONG_WORLD_H

#include "throng/builder.h"
#include "throng/solver.h"

typedef struct throng_world throng_world;

/* Names one agent for life, and is stale afterwards. Zero is no agent. */
typedef uint64_t throng_agent;

typedef enum throng_planner {
    THRONG_PROFILES,    /* Alike agents share their decisions. */
    THRONG_MAX_HORIZON, /* Each agent works out and keeps its own whole plan. */
    THRONG_MIN_HORIZON  /* One greedy step at a time, with no look-ahead. */
} throng_planner;

/* For throng_world_def.agents: as many as the entries say. */
#define THRONG_AS_WRITTEN UINT64_MAX

typedef struct throng_world_def {
    size_t size; /* Of this struct, so that it can grow. */
    uint64_t seed;
    uint64_t agents; /* Present at tick 0, shared among the entries in proportion to theirs. */
    throng_planner planner;
    uint32_t threads;     /* 0 for throng_usable_cores(). */
    const char *simd;     /* A name from throng_simd_name; null or "auto" for the best. */
    size_t cache_bytes;   /* For profiles and the frames that no agent is at; 0 for no cache. */
    uint64_t work_limit;  /* For one decision. */
    uint64_t work_budget; /* For each tick's costly decisions. */
    double bar_seconds;   /* How long an agent avoids an action that failed, or that it gave up. */
    throng_allocator allocator;
    bool times_journeys;   /* See results.h. It costs 4 bytes an agent. */
    double warmup_seconds; /* What results.h leaves out. */
    bool host_moves; /* Travel ends when the host calls throng_arrive, and not by the clock. */
    throng_jobs jobs;
    /* At most this many agents decide in a tick, longest waiting first. The rest end their actions
     * on time, and are thinking until their turn. 0 for no limit. */
    uint64_t moves_per_tick;
} throng_world_def;

static inline throng_world_def throng_default_world(void) {
    THRONG_ZEROED(throng_world_def, def);
    def.seed = 1;
    def.agents = THRONG_AS_WRITTEN;
    def.cache_bytes = (size_t)256 << 20;
    def.work_limit = THRONG_DEFAULT_WORK_LIMIT;
    def.work_budget = 500000;
    def.bar_seconds = 10;
    return def;
}

/* The bits of throng_events.flags. The flags of a visit, below, use the same bits with other
 * meanings, so `events.flags[i] & THRONG_SERVED` compiles and tests THRONG_BROKEN. */
enum {
    THRONG_SPAWNED = 1 << 0,
    THRONG_COMPLETED = 1 << 1,  /* `ended` ran its course and gave its effects. */
    THRONG_BROKEN = 1 << 2,     /* `ended` was cut short because its `while` failed, */
    THRONG_FAILED = 1 << 3,     /* or the host said that it had failed, */
    THRONG_REDIRECTED = 1 << 4, /* or the agent took up another goal, or an earlier method. */
    THRONG_BEGAN = 1 << 5,
    THRONG_THINKS = 1 << 6,
    THRONG_STICKS = 1 << 7,
    THRONG_FINISHED = 1 << 8, /* It reached its goal. */
    THRONG_LEFT = 1 << 9,     /* It finished and is gone. */
    THRONG_RESUMED = 1 << 10, /* It reached a goal given with THRONG_RESUME. */
    THRONG_GAVE_UP =
        1 << 11, /* `ended` was cut short as patience ran out or every queue was full, */
    THRONG_DISPLACED = 1 << 12, /* or as its area closed, or an edit took it away. */
    THRONG_INTERRUPTED =
        THRONG_BROKEN | THRONG_FAILED | THRONG_REDIRECTED | THRONG_GAVE_UP | THRONG_DISPLACED
};

/* The bits of throng_visit.flags, and of no other `flags`. */
enum {
    THRONG_ENTERED = 1 << 0, /* It reached the area, */
    THRONG_QUEUED = 1 << 1,  /* and joined the line. */
    THRONG_SERVED = 1 << 2,  /* It took a place, or keeps one for a further round of a wait. */
    /* It found a line too long and heads here, or its area has moved, or on a floor it has come to
     * this one instead. With THRONG_QUEUED, it has left another line for this. */
    THRONG_DIVERTED = 1 << 3,
    THRONG_TURNED_AWAY = 1 << 4 /* It found every line too long, and gives up in the next tick. */
};

typedef struct throng_visit {
    throng_agent agent;
    uint32_t area;
    uint32_t flags;
} throng_visit;

/* The agents numbered from `first` came in by `entry`. */
typedef struct throng_arrival {
    uint32_t entry, first, count;
} throng_arrival;

typedef struct throng_flip {
    uint32_t global;
    bool value;
} throng_flip;

/* An agent waits for the host to choose for it. See questions.h. */
typedef struct throng_question {
    throng_agent agent;
    uint32_t serial;  /* An answer names it. */
    throng_kind kind; /* A THRONG_TASK asks for a method, and a THRONG_ACTION for an area. */
    uint32_t subject; /* The number of a thing of that kind. */
    uint32_t reserved;
} throng_question;

/* One tick's news, as parallel arrays with one place for each agent that has any. They belong to
 * the world, and last until its next tick or throng_reserve. */
typedef struct throng_events {
    uint64_t tick;
    uint32_t serial; /* Of every action begun in this tick; a report on one names it. */

    size_t count;
    const throng_agent *agents;
    const uint16_t *flags;
    const uint32_t *ended; /* An action, or THRONG_NONE. */
    const uint32_t *begun; /* Likewise. */
    const uint64_t *keys;  /* Null until the host has given some agent a key. */

    size_t arrival_count; /* In order of `first`. */
    const throng_arrival *arrivals;
    size_t flip_count; /* The globals that differ from the last tick's. */
    const throng_flip *flips;

    /* Where `begun` happens, or THRONG_NONE. Null only if the world has never had an area. */
    const uint32_t *areas;
    size_t visit_count; /* These come after all of the above. Each area's are in order. */
    const throng_visit *visits;
    size_t question_count; /* Those that were asked in this tick, in the order of `agents`. */
    const throng_question *questions;

    /* What `begun` is aimed at, as from throng_get_targets. Both are null until a target has named
     * an agent or an object, as `areas` says it all until then. */
    const uint8_t *target_kinds;
    const uint64_t *targets;
    uint64_t reserved[4];
} throng_events;

typedef struct throng_stats {
    uint64_t ticks;
    uint64_t spawned, left, removed;
    uint64_t finished;              /* Goals reached, by agents that then left or stayed. */
    uint64_t active;                /* In the world now, whatever they are doing. */
    uint64_t stuck, thinking, idle; /* Parts of `active`. `stuck` includes stuck walkers. */
    uint64_t steps;                 /* Actions begun. */
    uint64_t digest;                /* Hashes everything observable so far. */
    uint64_t profile_hits, profile_misses, profile_evictions;
    size_t memory_bytes; /* Allocated by the world now, with the floor that it shares. */
    size_t cache_bytes;  /* The part of it that holds profiles, frames and kept plans. */
    uint32_t threads;
    const char *simd;
    uint64_t reserved[8];
} throng_stats;

typedef struct throng_stuck {
    uint64_t agents;
    throng_status status; /* THRONG_LIMIT, or else THRONG_NO_PLAN, as for stuck walkers too. */
    const char *reason;
    uint64_t reserved[2];
} throng_stuck;

/* The `index`th instruction set that this machine runs, best first; null after "scalar". */
THRONG_API const char *throng_simd_name(size_t index);

/* What 0 `threads` stands for: the processors that the calling thread may run on, or fewer if a
 * container's CPU quota allows less. From 1 to THRONG_MAX_THREADS. */
THRONG_API uint32_t throng_usable_cores(void);

/* `def` may be null. The world keeps its own hold on the scenario. */
THRONG_API throng_status throng_world_create(throng_scenario *scenario, const throng_world_def *def,
                                             throng_world **world, throng_error *error);
THRONG_API void throng_world_destroy(throng_world *world);

/* The settings that a world runs with. Start `def` from throng_default_world. */
THRONG_API throng_status throng_get_def(const throng_world *world, throng_world_def *def,
                                        throng_error *error);

/* Allocates and touches room for this many agents, so that no tick pays for it, now or after an
 * edit. That includes their keys and one failed action each, which take 48 bytes an agent, and 8
 * more for each further 64 actions up to 256; areas take about 50 more. The starting crowd has its
 * room from creation, but not for those. */
THRONG_API throng_status throng_reserve(throng_world *world, size_t agents, throng_error *error);

/* Runs one tick. After THRONG_NO_MEMORY the tick is part done: the next call resumes it, and until
 * then calls that change agents or globals are refused. `events` may be null. */
THRONG_API throng_status throng_tick(throng_world *world, throng_events *events,
                                     throng_error *error);

/* The first tick, from the next on, in which anything may happen if the host does nothing; or
 * UINT64_MAX. It takes time in proportion to the changes since it was last called. */
THRONG_API uint64_t throng_next_busy_tick(throng_world *world);
/* Passes over the empty ticks before `tick`, at no cost for each, with the same results as running
 * them. It stops early at the next busy tick, or where throng_get_ending may answer differently.
 * `next_tick`, which may be null, gets the number of the tick that throng_tick will now run. */
THRONG_API throng_status throng_skip_to(throng_world *world, uint64_t tick, uint64_t *next_tick,
                                        throng_error *error);

/* Gives a running world the builder's definitions, all at once or, on failure, not at all. Agents
 * keep their ids and facts, and replan only if their plan was affected. Facts keep their numbers,
 * even those that the builder no longer has; look everything else up again. The last events end. */
THRONG_API throng_status throng_edit(throng_world *world, throng_builder *builder,
                                     throng_error *error);
/* The scenario in force, until the next edit. The world owns it. */
THRONG_API throng_scenario *throng_world_scenario(const throng_world *world);

/* True once nobody is left and nobody will arrive. */
THRONG_API bool throng_is_over(const throng_world *world);

/* Agents see the new value in the next tick. A timer still sets its global at each of its times. */
THRONG_API throng_status throng_set_global(throng_world *world, uint32_t global, bool value,
                                           throng_error *error);
THRONG_API bool throng_get_global(const throng_world *world, uint32_t global);

/* Takes time in proportion to the crowd. */
THRONG_API void throng_get_stats(const throng_world *world, throng_stats *stats);
/* How many times agents have begun this action. */
THRONG_API uint64_t throng_times_begun(const throng_world *world, uint32_t action);

/* The stuck agents by reason, commonest first. The list lasts until the next such call. */
THRONG_API throng_status throng_why_stuck(throng_world *world, const throng_stuck **reasons,
                                          size_t *count, throng_error *error);

#endif
