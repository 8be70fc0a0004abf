/* Globals that flip by the clock. */
#ifndef SYSTEMS_TIMERS_H
#define SYSTEMS_TIMERS_H

#include "scenario/scenario.h"

typedef struct timer {
    uint32_t global;
    uint32_t span;  /* The span that is running. */
    uint64_t round; /* How many times the timer has started over. */
    double elapsed; /* From the start of the round to the end of that span. */
    double period;
    uint64_t next_tick;
} timer;

typedef struct timers {
    VECTOR(timer) all;
    uint64_t next_tick;
} timers;

/* Readies the timers for `tick`, and sets their globals in `state` as they were just before it. */
bool timers_init(timers *timers, memory *memory, const domain *domain, double tick_seconds,
                 uint64_t tick, uint64_t *state);
/* Sets, in a state, each global whose time has come. */
void timers_run(timers *timers, const domain *domain, double tick_seconds, uint64_t tick,
                uint64_t *state);

#endif
