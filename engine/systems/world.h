/* A world is the state of all its systems, and these are the calls that they offer one another.
 * world/tick.c runs their phases in order. */
#ifndef SYSTEMS_WORLD_H
#define SYSTEMS_WORLD_H

#include "base/stopwatch.h"
#include "crowd/orders.h"
#include "crowd/redirection.h"
#include "decide/mind_bounds.h"
#include "places/travel.h"
#include "systems/budget.h"
#include "systems/contenders.h"
#include "systems/entries.h"
#include "systems/event_times.h"
#include "systems/events.h"
#include "systems/firings.h"
#include "systems/floor.h"
#include "systems/journeys.h"
#include "systems/questions.h"
#include "systems/reservations.h"
#include "systems/vehicles.h"
#include "systems/waiting_lists.h"
#include "throng/inspect.h"
#include "throng/trips.h"

/* The clock of a global that flips by itself. */
typedef struct timer {
    uint32_t global;
    uint32_t span;  /* The span that is running. */
    uint64_t round; /* How many times the timer has started over. */
    double elapsed; /* From the start of the round to the end of that span. */
    double period;
    uint64_t next_tick;
} timer;

/* The last answer of throng_get_plan, and how far throng_plan_ahead has got. */
typedef struct plan_preview {
    VECTOR(throng_reasoned_step) steps;
    VECTOR(uint32_t) reasons;
    throng_error obstacle;
    size_t next_row;
} plan_preview;

typedef struct evacuation {
    bool has_alarm; /* An event has sent agents out, first at `alarm_tick`. */
    uint64_t alarm_tick, last_exit_tick;
    uint64_t signal_tick_plus_one; /* Of an event that the next cycle may show to be an alarm. */
    /* The latest event that ended what agents were doing, and how many were there. */
    uint64_t halt_tick, halt_population;
} evacuation;

/* Each is GAP_COUNT sums of how far something has yet to go; see forecast/gaps.c. */
enum {
    GAPS_OF_UNLIKE_AGENTS, /* This and the next have three each: for rules, `do` and scores. */
    GAPS_OF_FIRST_AGENTS = GAPS_OF_UNLIKE_AGENTS + 3,
    GAPS_OF_STOCK = GAPS_OF_FIRST_AGENTS + 3,
    GAPS_OF_NUMBERS,
    GAPS_OF_KEPT_PROGRESS,
    GAP_KINDS
};

/* What throng_get_ending remembers between calls, so that most calls cost next to nothing. All
 * zeros is a fresh start, so neither edits nor snapshots keep it. */
typedef struct ending_state {
    uint32_t busy_row; /* The agent that was last found busy, which is the first to be checked. */
    bool was_quiet;    /* Nobody was busy at the last call. */
    uint64_t next_rest_check, next_endless_check; /* Ticks. */
    uint64_t least_remaining; /* The lowest measure so far of what is left to do, */
    uint64_t progress_tick;   /* and the tick at which it was found; 0 before the first. */
    double least_gaps[GAP_KINDS][GAP_COUNT]; /* Since that low; 0 until one is measured. */
    uint32_t longest_formula_ticks; /* The longest duration by formula that a check has found. */
} ending_state;

struct throng_world {
    memory memory;
    throng_world_def def;
    const kernels *kernels;
    stopwatch stopwatch;
    uint64_t contended_inserts, edits;
    char *note;             /* The host's note for snapshots, or null. */
    size_t reserved_agents; /* The most that throng_reserve was asked for. */
    area_needs area_needs;  /* Of the areas that the host has ever created or changed. */
    /* What rebuild_in_place has replaced. The host may read its news until the next tick. */
    struct throng_world *former;

    /* An edit replaces all from here on. */
    throng_scenario *scenario;
    const domain *domain;
    uint64_t first_tick; /* At which this scenario came into force. */
    arena arena;
    crowd crowd;
    places places; /* All zeros if the scenario has no areas. */
    minds minds;   /* All zeros if the agents choose nothing for themselves. */
    struct method_index *method_indexes; /* For each written task; see method_scores.c. */
    /* For each method that is chosen by distance or crowding: its action with areas, if any. Then
     * comes a number of scratch for each task. */
    uint32_t *method_actions;
    floor_state floor;
    LIST(timer) timers;
    item_calendar timer_calendar;
    move_budget move_budget;
    reservations reservations;
    multimap aims; /* From agents and objects to the rows that may have them as targets. */
    entries entries;
    vehicles vehicles;
    journeys journeys;
    evacuation evacuation;
    ending_state ending;
    questions questions;
    contenders contenders;
    waiting_lists waiting_lists;

    unsigned lasting_features; /* See tick.c. It is 0 until the first tick. */
    size_t phase;              /* Above 0 only if a tick stopped part way. */
    uint64_t *globals;         /* A state whose globals are as the next tick will see them. */
    float *global_numbers;     /* By global; null if none is a number. */
    uint64_t *scratch_state;
    throng_flip *flips;
    size_t flip_count;
    events events;
    event_times event_times;
    firings firings;
    uint32_t *closing_areas;   /* Room to list them all. */
    bool lost_areas;           /* The world has no areas, but had some before an edit. */
    VECTOR(uint32_t) no_areas; /* With lost areas, a THRONG_NONE for each item of news. */
    uint64_t own_digest;       /* The digest of the flips, and of all before the last edit. */
    uint64_t bar_ticks, warmup_tick;

    /* The last answers of throng_why_stuck, throng_count_heads and throng_group_journeys. */
    arena stuck_arena;
    VECTOR(throng_stuck) stuck_reasons;
    VECTOR(throng_headcount) headcounts;
    VECTOR(throng_journey_group) journey_groups;
    plan_preview plan_preview;
    arena explanation_arena; /* Holds the last answer of throng_explain. */
};

/* Each of these that returns a bool gives false if memory ran out. A phase of the tick may then be
 * called again. */

/* systems.c. The first builds, for `tick` on, everything that an edit replaces; on failure, too,
 * the caller releases that. Only debug builds do anything in the last. */
bool systems_init(throng_world *world, throng_scenario *scenario, uint64_t tick);
bool systems_reserve(throng_world *world, size_t peak);
void systems_release(throng_world *world);
void release_former_systems(throng_world *world);
void systems_validate(const throng_world *world);

/* settings.c: a world with its settings, and nothing else yet. */
throng_status world_allocate(const throng_world_def *def, throng_world **world,
                             throng_error *error);
throng_status check_world_def(const throng_scenario *scenario, const throng_world_def *def,
                              throng_error *error);

/* agents.c */
uint64_t world_digest_sum(const throng_world *world);

/* globals.c. The first sets each global whose timer has run out, and the second lists those that
 * the crowd has just seen change. */
void run_timers(throng_world *world);
void list_flips(throng_world *world);
/* Whether the globals have changed since the agents last saw them. */
bool has_unseen_globals(const throng_world *world);
/* Sets a numeric global, and the globals that compare it. */
void set_number(throng_world *world, uint32_t global, float value);
/* closures.c */
bool take_in_closures(throng_world *world);
/* method_actions.c */
void find_method_actions(throng_world *world);
/* visits.c. The first says that the action can be done only at an area. */
void require_area(throng_world *world, uint32_t action);
bool list_no_areas(throng_world *world);
/* The index of the area that a host names, or else a refusal that says what is wrong with the id.
 */
throng_status find_area_by_id(const throng_world *world, uint32_t id, uint32_t *area,
                              throng_error *error);

/* evacuation.c */
void raise_alarm(throng_world *world, uint64_t tick);
void note_possible_alarm(throng_world *world, const event *event);
bool confirm_alarm(throng_world *world);
/* Called before an event sends agents out for `goal`, as they may be on their way already. */
bool find_earlier_alarm(throng_world *world, uint32_t goal);
/* Solves for what the agent would do first if it were given the goal now. The answer is in the
 * first worker's solver, and NEEDS_ROOM means that memory ran out. */
outcome solve_from_start(throng_world *world, uint32_t row, uint32_t goal);

/* kept_progress.c: notes what was left of the services that have ended, and then times those that
 * have begun. */
bool keep_progress(throng_world *world);
bool resume_progress(throng_world *world);

/* goal_queues.c: lists those who have come to the end of a goal, and then starts their next. */
bool find_finished_orders(throng_world *world);
bool start_queued_orders(throng_world *world);

/* patience.c */
bool give_up(throng_world *world);
bool set_deadlines(throng_world *world);

/* The tick in which the agent will give up a queue or a wait, or NEVER. */
static inline uint32_t deadline_of(const throng_world *world, uint32_t row) {
    const uint32_t *deadlines = world->crowd.columns.attached[SLOT_DEADLINES].items;
    return deadlines ? deadlines[row] : NEVER;
}

static inline walker_state *walker_of(const throng_world *world, uint32_t row) {
    return (walker_state *)world->crowd.columns.attached[SLOT_WALKERS].items + row;
}

/* The floor's site for the area of an agent that has one; THRONG_NONE if the area has no shape. */
static inline uint32_t site_of(const throng_world *world, uint32_t row) {
    return world->floor.area_sites[visitor_at(&world->places, row)->area];
}

static inline bool has_areas(const throng_world *world) {
    return world->places.venue;
}

/* These two say what the world has, or will have once its systems are built. */
static inline bool uses_areas(const throng_world *world) {
    return world->scenario->venue.area_count > 0 || world->area_needs & NEEDS_PLACES;
}

static inline bool has_patience(const throng_world *world) {
    return world->scenario->has_patience || world->area_needs & NEEDS_PATIENCE;
}

/* The world's areas as they are now. */
static inline const venue *venue_of(const throng_world *world) {
    return has_areas(world) ? world->places.venue : &world->scenario->venue;
}

static inline throng_activity activity_at(const frame *cursor) {
    static const throng_activity activities[] = {
        [FRAME_AT] = THRONG_ACTING,         [FRAME_READY] = THRONG_READY,
        [FRAME_DELAYED] = THRONG_READY,     [FRAME_ASKING] = THRONG_THINKING,
        [FRAME_THINKING] = THRONG_THINKING, [FRAME_STUCK] = THRONG_STUCK,
        [FRAME_NEWS] = THRONG_READY,        [FRAME_IDLE] = THRONG_IDLE,
        [FRAME_LEFT] = THRONG_GONE};
    return frame_mode_of(cursor) == FRAME_READY && frame_flags(cursor) != 0
               ? THRONG_THINKING
               : activities[frame_mode_of(cursor)];
}

/* A walker that cannot get to its area is stuck, though its plan is sound. */
static inline throng_activity activity_of(const throng_world *world, uint32_t row) {
    return world->floor.walk && hindrance_of(world, row) != UNHINDERED
               ? THRONG_STUCK
               : activity_at(frame_of_row(&world->crowd, row));
}

static inline throng_stage stage_at(const throng_world *world, uint32_t row) {
    stage stage = has_areas(world) ? visitor_at(&world->places, row)->stage : IN_SERVICE;
    return stage == TRAVELLING ? THRONG_TRAVELLING
           : stage == IN_QUEUE ? THRONG_IN_QUEUE
                               : THRONG_IN_SERVICE;
}

/* Gives NaNs if the agent is nowhere. */
static inline throng_position locate_agent(const throng_world *world, uint32_t row) {
    throng_position at =
        world->floor.walk ? position_on_floor(world, row) : (throng_position){.level = THRONG_NONE};
    if (at.level != THRONG_NONE)
        return at;
    vec point = has_areas(world) ? places_position(&world->places, row) : (vec){NAN, NAN};
    const venue *venue = &world->scenario->venue;
    return (throng_position){point.x + venue->origin_x, point.y + venue->origin_y, THRONG_NONE};
}

/* Gives up to BLOCK_ROWS agents a goal. A journey starts for each whose own goal that changes. */
static inline void redirect(throng_world *world, const uint32_t *rows, size_t count,
                            redirection *redirection) {
    uint32_t starters[BLOCK_ROWS];
    goal_queues *queues = &world->crowd.goal_queues;
    bool replaces_queues =
        redirection->then != THRONG_RESUME && !redirection->is_chosen && !redirection->is_queued;
    for (size_t i = 0; replaces_queues && queues->count > 0 && i < count; i++)
        forget_queued_goals(queues, rows[i]);
    start_journeys(&world->crowd, starters,
                   crowd_redirect(&world->crowd, rows, count, redirection, starters));
}

/* Returns from a public call that would change a world in the middle of a tick. */
#define REQUIRE_BETWEEN_TICKS(error, world)                                                        \
    do {                                                                                           \
        REQUIRE(error, world);                                                                     \
        if ((world)->phase != 0)                                                                   \
            return REFUSE(error, "a tick is part done; call throng_tick to finish it");            \
    } while (0)

#endif
