/* A compiled scenario. It never changes, so any number of worlds and threads may share it. */
#ifndef THRONG_SCENARIO_H
#define THRONG_SCENARIO_H

#include "throng/base.h"

typedef struct throng_scenario throng_scenario;

/* Things of each kind are numbered from 0. All but facts and goals go in order of definition. */
typedef enum throng_kind {
    THRONG_FACT,
    THRONG_GLOBAL,
    THRONG_ACTION,
    THRONG_TASK,
    THRONG_ENTRY,
    THRONG_GOAL, /* A task, an action, a fact, "-Fact", or prepared facts joined by "&". */
    THRONG_AREA,
    THRONG_EVENT, /* Its name may be empty. */
    THRONG_AGENT_KIND,
    THRONG_ATTRIBUTE,
    THRONG_FIELD,
    THRONG_DECIDER,
    THRONG_CHOICE, /* The distinct names of desires and options. */
    THRONG_TARGET,
    THRONG_GOOD
} throng_kind;

/* Gives up the caller's hold. The scenario lasts until its worlds and solvers are gone too. */
THRONG_API void throng_scenario_release(throng_scenario *scenario);

/* Empty if it has none. Like every name, it lasts as long as the scenario. */
THRONG_API const char *throng_title(const throng_scenario *scenario);
/* What throng_set_host was given, or else empty. */
THRONG_API const char *throng_host(const throng_scenario *scenario);
THRONG_API double throng_tick_seconds(const throng_scenario *scenario);

THRONG_API uint32_t throng_count(const throng_scenario *scenario, throng_kind kind);
/* As first written, or null if `index` is out of range. */
THRONG_API const char *throng_name(const throng_scenario *scenario, throng_kind kind,
                                   uint32_t index);
/* On failure the message suggests the nearest name. */
THRONG_API throng_status throng_find(const throng_scenario *scenario, throng_kind kind,
                                     const char *name, uint32_t *index, throng_error *error);

/* 1 for a plain fact, the top of its range for a counter, and 0 if `fact` is out of range. */
THRONG_API uint32_t throng_fact_most(const throng_scenario *scenario, uint32_t fact);

/* True if the action lasts until the host reports on it. */
THRONG_API bool throng_takes_host(const throng_scenario *scenario, uint32_t action);

/* True if the action cannot be done until a host creates an area for it, or sets its target. */
THRONG_API bool throng_lacks_area(const throng_scenario *scenario, uint32_t action);

/* True if some entry or vehicle brings in agents. Otherwise they come only from a host. */
THRONG_API bool throng_brings_agents(const throng_scenario *scenario);

/* True if some entry or event gives agents this goal. */
THRONG_API bool throng_gives_goal(const throng_scenario *scenario, uint32_t goal);

/* True if the event gives a goal, and so has a time of its own (see event_times.h). */
THRONG_API bool throng_event_gives_goal(const throng_scenario *scenario, uint32_t event);

/* Fills in the `index`th doubt about the scenario, and returns false once there are no more. */
THRONG_API bool throng_warning(const throng_scenario *scenario, size_t index,
                               throng_error *warning);

#endif
