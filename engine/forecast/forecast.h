/* All that might yet happen to one agent if the host did nothing. A forecast keeps bounds on each
 * fact, global and attribute, and widens them by every timer, event, rule and action that might
 * apply until they hold still. Order is ignored, so what it rules out cannot happen, but what it
 * allows need not. Events that fire once at a set time are left out. */
#ifndef FORECAST_FORECAST_H
#define FORECAST_FORECAST_H

#include "systems/world.h"

/* What a forecast assumes. From the third on, the premises are hopeful. */
typedef enum premise {
    IF_ALL_REST,   /* No agent moves or acts, so only the clock changes anything. */
    IF_AGENTS_ACT, /* Agents complete any action that they can. */
    IF_TRIES_WORK, /* They also complete what they would keep trying, and loops count as ending. */
    IN_THE_LONG_RUN, /* The same, but time has run far on, and only the clock's events recur. */
    /* Goes on from a forecast of IF_ALL_REST, with all that the agent's planner would count on: its
     * own actions, even a wait that has no end. */
    IF_PLANS_WORK
} premise;

enum { MOST_SWEEPS = 200 };

/* What is sure to cut short an action at one area. */
typedef struct interruptions {
    double interval;          /* Seconds between its closings; infinite if they do not repeat. */
    const event *on_entering; /* Gives a goal to all who enter; or null. */
} interruptions;

typedef struct forecast {
    throng_world *world;
    arena arena;
    uint64_t work; /* Roughly the number of definitions looked at, over all forecasts. */
    uint32_t variable_count, value_count;
    uint32_t first_number; /* Among the values. */
    uint32_t *variable_at; /* By bit of a state. */
    bool *may_be_freed;    /* By area: an agent that is not idle has a place there. */
    uint64_t not_idle;     /* How many agents are not idle. */
    interruptions *area_interruptions;
    /* The seconds within which every agent is sure to be given a detour, and another goal. */
    double detour_interval, order_interval;

    premise premise;
    uint32_t row;   /* The agent's row, or THRONG_NONE to forecast the globals and events alone. */
    bool has_grown; /* Some bound has grown in the sweep under way. */
    bool is_late;   /* Bounds that still grow now go straight to their limits. */
    /* Each has the facts, the globals, the mind's columns and then the globals' numbers. */
    bounds *start, *values, *after_cycle;
    mind_bounds mind;
    uint64_t *writable; /* The bits of a state that the agent's possible goals can change. */
    bool
        *may_be_asked; /* By action: those goals may lead to it. Null if no action has a formula. */
    bool *may_fire;    /* By event, as is the next. */
    bool *may_pick;    /* The event may concern this agent. */
    bool *may_change;  /* By area: an event may open it, close it or change its capacity. */
    bool places_may_change; /* An event may change some area or some ground. */
    bool may_choose_nothing;
    uint32_t own_action; /* The agent's action in its own goal, under any detours; or none. */
    bool *may_end;       /* By goal. */
} forecast;

/* False if memory ran out. On failure, too, the caller releases `arena`. */
bool forecast_init(forecast *forecast, throng_world *world);

/* Starts from the agent as it is now. */
void forecast_load(forecast *forecast, uint32_t row);
/* Starts from the far end of each of the last forecast's bounds. A value that could go either way
 * takes the upper end if `upwards`. */
void forecast_move_on(forecast *forecast, bool upwards);
/* False if the bounds had not held still after many sweeps, and so prove nothing. */
bool forecast_run(forecast *forecast, premise premise);

bool may_hold(const forecast *forecast, uint32_t atom);
bool may_all_hold(const forecast *forecast, condition condition);
bool must_all_hold(const forecast *forecast, condition condition);
bool may_vary(const forecast *forecast, sparse_bits bits);
bool may_serve(const forecast *forecast, uint32_t area);

/* gaps.c. The first adds to the three kinds of gap that an agent's formulas have. The second fills
 * in all kinds but those of unlike agents. */
void add_gaps_of_agent(forecast *forecast, uint32_t row, double (*gaps)[GAP_COUNT]);
void measure_gaps(forecast *forecast, double (*gaps)[GAP_COUNT]);

/* interruptions.c */
void find_interruptions(forecast *forecast);
bool is_always_cut_short(const forecast *forecast, uint32_t action);

/* plans.c */
/* Like may_all_hold, but with the globals that the premise lets a wait bring about. */
bool may_be_met(const forecast *forecast, condition condition);
bool may_complete(const forecast *forecast, uint32_t action);
/* Asks the planner, of the agent as it is now. True if memory ran out. */
bool has_plan_now(forecast *forecast, uint32_t goal);
bool find_goals_that_may_end(forecast *forecast);
/* Whether the agent may get from this frame to the end of its innermost goal, whose frame is left
 * in `goal`. */
bool may_reach_goal(const forecast *forecast, const frame *from, const frame **goal);

/* refusals.c. Goes on from a forecast of IF_ALL_REST, for a stuck agent with bars whose goal reads
 * nothing that may vary: whenever a bar ends, the agent's own target turns it down again. */
bool is_always_refused(forecast *forecast);

/* proofs.c: what forecasts prove about one agent. Each gives false where they prove nothing. */
/* The agent will change by itself: it is acting by the clock, on its way, or about to decide. This
 * needs no forecast, and takes a few nanoseconds. */
bool is_busy(const throng_world *world, uint32_t row);

/* For an agent that is not busy: it stays as it is for as long as all the others do. */
bool stays_at_rest(forecast *forecast, uint32_t row);

/* The agent will neither leave nor come to rest. Raises `counted` to the number of values that its
 * counters may yet take, which falls as a loop that counts nears its end. */
bool goes_on_for_ever(forecast *forecast, uint32_t row, uint32_t *counted);

#endif
