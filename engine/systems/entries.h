/* Agents coming in by the entries: the starting crowd, timetables and Poisson arrivals. */
#ifndef SYSTEMS_ENTRIES_H
#define SYSTEMS_ENTRIES_H

#include "scenario/scenario.h"
#include "throng/agents.h"

typedef struct door {
    uint64_t waiting;      /* Agents to come in during this tick. */
    uint64_t gaps_drawn;   /* Between Poisson arrivals. */
    uint64_t parties_seen; /* The next one's kind and size go by this. */
    double until_next;     /* What is left of the last gap, in expected arrivals. */
    bool open;
} door;

/* The cursors at which an entry's agents start, for each of its recipes. */
typedef struct starts {
    uint32_t **cursors;
    uint32_t as_of; /* The planner's count of compactions. */
} starts;

typedef struct arrivals {
    const throng_scenario *scenario;
    arena arena;
    door *doors;
    starts *starts;
    uint16_t *kinds; /* Room to draw some agents' kinds and groups before they come in. */
    uint64_t *keys;
    VECTOR(throng_arrival) coming;   /* For the next events. */
    VECTOR(throng_arrival) reported; /* In the last, which the host may still be reading. */
} arrivals;

/* Shares out `agents`, or takes the entries' own numbers. False if memory ran out. */
bool arrivals_init(arrivals *arrivals, const throng_scenario *scenario, crowd *crowd,
                   uint64_t agents);
void arrivals_release(arrivals *arrivals, memory *memory);

uint64_t arrivals_waiting(const arrivals *arrivals);
/* Whether anyone would come in by the entry from `tick` on, if it were open. */
bool has_more_to_come(const entry *entry, uint64_t tick);
bool arrivals_are_over(const arrivals *arrivals, uint64_t tick);

/* Draws how many arrive in this tick, and then spawns as many as the world may hold. The second
 * returns false if memory ran out, and may then be called again. */
void arrivals_draw(arrivals *arrivals, const crowd *crowd);
bool arrivals_admit(arrivals *arrivals, crowd *crowd);
/* Moves `coming` to `reported`. */
void arrivals_report(arrivals *arrivals);

/* Spawns by an entry, or by `recipe` if that is not null. */
throng_status arrivals_spawn(arrivals *arrivals, crowd *crowd, const throng_spawn_def *def,
                             const recipe *recipe, throng_agent *agents, throng_error *error);

#endif
