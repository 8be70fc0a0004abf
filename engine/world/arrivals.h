/* Agents coming in by the entries: the starting crowd, then Poisson arrivals. */
#ifndef WORLD_ARRIVALS_H
#define WORLD_ARRIVALS_H

#include "throng/agents.h"
#include "world/scenario.h"

typedef struct door {
    uint64_t waiting;  /* To come in during this tick. */
    uint64_t drawn;    /* How many gaps between arrivals have been drawn. */
    double until_next; /* What is left of the last one, in expected arrivals. */
    uint32_t *cursors; /* For the entry's goals. */
    uint32_t cursors_as_of;
} door;

typedef struct arrivals {
    const throng_scenario *scenario;
    door *doors;
    uint32_t *cursors;
    VECTOR(throng_arrival) coming;   /* For the next events. */
    VECTOR(throng_arrival) reported; /* In the last, which the host may still be reading. */
} arrivals;

/* Shares out `agents`, or takes the entries' own numbers. False if memory ran out. */
bool arrivals_init(arrivals *arrivals, const throng_scenario *scenario, crowd *crowd,
                   uint64_t agents);
void arrivals_release(arrivals *arrivals, memory *memory);

uint64_t arrivals_waiting(const arrivals *arrivals);
bool arrivals_are_over(const arrivals *arrivals);

/* Draws how many arrive in this tick, and then spawns them; the second may be called again. */
void arrivals_draw(arrivals *arrivals, const crowd *crowd);
throng_status arrivals_admit(arrivals *arrivals, crowd *crowd, throng_error *error);
/* Moves `coming` to `reported`. */
void arrivals_report(arrivals *arrivals);

/* Spawns by an entry, or by `recipe` if that is not null. */
throng_status arrivals_spawn(arrivals *arrivals, crowd *crowd, const throng_spawn_def *def,
                             const recipe *recipe, throng_agent *agents, throng_error *error);

#endif
