/* Describing a scenario in code. A scenario file goes through these same calls.
 *
 * Start each definition from its throng_default_* function. Definitions may come in any order, and
 * may use names that are defined later. Names ignore ASCII letter case and outer spaces.
 *
 * A tag list is comma-separated text, or null for none: "HasMoney, -HasTicket, #TrainHere". A
 * counter is tested as "Money >= 3" (also >, <, <=, =) and changed as "Money -= 3" (also +=, =).
 *
 * Use a builder from one thread at a time. */
#ifndef THRONG_BUILDER_H
#define THRONG_BUILDER_H

#include "throng/population.h"
#include "throng/scenario.h"
#include "throng/search.h"

typedef struct throng_builder throng_builder;

enum {
    THRONG_MAX_NAME_BYTES = 200,
    THRONG_MAX_FACT_BITS = 32768, /* Likewise for globals. */
    THRONG_MAX_COUNTER = 65535,
    THRONG_MAX_DEFINITIONS = 250000,
    THRONG_MAX_TAGS = 4000000, /* Over all tag lists. */
    THRONG_MAX_GROUP = 255,
    THRONG_MAX_AGENTS = 1000000000,
    THRONG_MAX_DURATION_TICKS = 1000000000
};

typedef enum throng_distribution {
    THRONG_FIXED,       /* `a`. An action takes one tick at least. */
    THRONG_UNIFORM,     /* From `a` to `b`. */
    THRONG_EXPONENTIAL, /* With mean `a`. */
    THRONG_HOST,        /* For an action: until the host reports. */
    THRONG_LOGNORMAL,   /* With mean `a` and standard deviation `b`. */
    THRONG_TRIANGULAR,  /* From `a` to `c`, and likeliest at `b`. */
    THRONG_EMPIRICAL,   /* One of `values`, all as likely. */
    THRONG_NORMAL       /* With mean `a` and standard deviation `b`; drawn again if below 0. */
} throng_distribution;

typedef struct throng_duration {
    throng_distribution distribution;
    double a, b, c;
    const double *values;
    size_t value_count;
} throng_duration;

/* Drawn in the same ways, in metres a second. A fixed 0 means that it is not set. */
typedef throng_duration throng_speed;

/* A polygon's corners, or a single point: x then y, in metres. With none it is nowhere, and takes
 * no time to reach.
 *
 * For holes or several polygons, list rings that each end by repeating their first corner. One that
 * runs the other way round from the first is a hole, in the last ring before it that is not one. */
typedef struct throng_shape {
    const double *xy;
    size_t corner_count;
} throng_shape;

/* A fact needs declaring only if the host alone sets it, or to make it a counter. */
typedef struct throng_fact_def {
    size_t size; /* Of this struct, so that it can grow. Likewise below. */
    const char *name;
    uint32_t most; /* Above 1, the fact counts from 0 to this, and stops at either end. */
    bool starts;   /* Agents start with it, unless their entry or the host says otherwise. */
    uint8_t reserved[3];
} throng_fact_def;

typedef struct throng_global_def {
    size_t size;
    const char *name;
    bool starts;
    const double *timer; /* The value flips after each span, and starts over after the last. */
    size_t timer_count;
    bool host;      /* The host sets it, so there is no warning if nothing else does. */
    bool is_number; /* It is a number even if `value` is 0; see numbers.h. */
    uint8_t reserved[6];
    double value; /* What a number starts as. Any value but 0 makes the global a number. */
} throng_global_def;

/* How an agent picks among the open areas of an action. */
typedef enum throng_area_rule {
    THRONG_RANDOM,
    THRONG_WEIGHTED,
    THRONG_NEAREST,
    THRONG_SHORTEST_QUEUE, /* Fewest ahead of it, those on their way included. */
    THRONG_LEAST_CROWDED,  /* Fewest for each place, or for each square metre if unlimited. */
    THRONG_LEAST_TIME,     /* Travel, and then the wait to be expected. */
    THRONG_ASK_HOST,       /* The agent waits where it is until the host names an area. */
    THRONG_HIGHEST_SCORE   /* By the action's `score`. */
} throng_area_rule;

/* Time added for an agent with this fact, or for each unit of this counter. */
typedef struct throng_extra {
    const char *fact;
    double seconds;
} throng_extra;

/* Applies as its action ends, if `when` held just before. Where an action's effects disagree about
 * a fact, it ends up true. */
typedef struct throng_effect_def {
    const char *when, *gives;
} throng_effect_def;

/* The most of one good that a definition or a host may put in an area. */
#define THRONG_MAX_STOCK 1e15

/* A whole number of a good, from 0 to THRONG_MAX_STOCK in stock, and up to 1e9 for an action. */
typedef struct throng_amount {
    const char *good;
    double amount;
} throng_amount;

typedef struct throng_action_def {
    size_t size;
    const char *name;
    const char *needs;  /* Checked as the action is chosen. */
    const char *during; /* A file's `while`: must hold at its start and throughout. */
    const char *gives;  /* Applied as it ends. A global here counts as awaited. */
    const char *awaits; /* Globals that it is a way to wait for. */
    throng_duration takes;
    double cost;
    throng_area_rule choose;
    double patience; /* It gives up after this long in a queue, or in a wait; 0 for never. */
    const throng_extra *extras;
    size_t extra_count;
    double per_member; /* Time added, at an area, for each member of a group after the first. */
    const throng_effect_def *effects;
    size_t effect_count;
    bool bookkeeping; /* It does not count towards a search's depth limit. */
    /* An agent that is interrupted in service takes only the time that was left when it next does
     * the action, at whichever area. See progress.h. */
    bool keeps_progress;
    uint8_t reserved[6];
    /* It happens at this target. An agent that has none picks an area, which becomes its target. */
    const char *target;
    const throng_amount *consumes; /* From its area's stock, by each agent that completes it. */
    size_t consumes_count;
    const throng_amount *produces;
    size_t produces_count;
    uint64_t crew;       /* Service starts once this many are there. 0 for no crew, and at most
                            THRONG_MAX_GROUP. */
    const char *changes; /* A file's `do`: changes to attributes, as in a rule, on completing. */
    /* Seconds, worked out as service starts. The mean of `takes` is then only what others expect,
     * in judging a queue. */
    const char *takes_formula;
    const char *score; /* Under THRONG_HIGHEST_SCORE: a formula of the agent and an area. */
} throng_action_def;

typedef struct throng_method_def {
    const char *needs;
    const char *steps; /* A file's `do`: actions, tasks, and facts to make true or false. */
    double weight;     /* Positive, and read only under THRONG_BY_WEIGHT. */
} throng_method_def;

/* How a task picks among those of its methods that lead to a plan. */
typedef enum throng_method_rule {
    THRONG_BY_ORDER,
    THRONG_BY_WEIGHT,
    THRONG_BY_DISTANCE, /* To the nearest area of the method's first action that has areas. */
    THRONG_BY_CROWDING, /* In the least crowded of those areas. */
    /* As in HDDL: by order, but a recursion must end. An agent searches for a way to end it, and
     * keeps to that way. Each step must be an action, or a task with this rule. */
    THRONG_BY_SEARCH,
    THRONG_BY_HOST, /* An agent that comes to the task asks the host; see questions.h. */
    THRONG_BY_SCORE /* From the highest of the task's `scores` down. */
} throng_method_rule;

typedef struct throng_task_def {
    size_t size;
    const char *name;
    const throng_method_def *methods;
    size_t method_count;
    throng_method_rule choose;
    const char *until; /* A fact or a global: the task repeats until that holds. */
    /* Under THRONG_BY_HOST, an agent that has had no answer for this long takes the methods in
     * order. With 0 it waits for ever. */
    double patience;
    /* An earlier method that comes to lead to a plan interrupts a later one. For THRONG_BY_ORDER.
     */
    bool reactive;
    uint8_t reserved[7];
    const char *const *scores; /* Under THRONG_BY_SCORE, a formula for each method; null for 0. */
    size_t score_count;
} throng_task_def;

/* A task that reaches its goal by state-space search. With neither a name nor a goal, this is the
 * scenario's own strategy instead: every goal of facts is then searched for, and no tasks are
 * generated. It also supplies whatever a named search leaves at its default. */
typedef struct throng_search_def {
    size_t size;
    const char *name;
    const char *goal; /* A fact, or facts joined by "&". */
    throng_strategy strategy;
    /* With no name: what this sets replaces that part of every other strategy, as a command's
     * options do. A method replaces the heuristic too. */
    bool overrides;
    uint8_t reserved[7];
} throng_search_def;

typedef struct throng_start_state {
    double weight;
    const char *facts;
} throng_start_state;

typedef struct throng_chance {
    const char *fact;
    double probability;
} throng_chance;

/* A kind of agent. Its name becomes a fact that its agents start with. Its goals, speed and group
 * sizes take the place of the entry's, if it has them; its states and chances add to the entry's.
 */
typedef struct throng_kind_def {
    size_t size;
    const char *name;
    const char *goals;
    const throng_start_state *states;
    size_t state_count;
    const throng_chance *chances;
    size_t chance_count;
    throng_speed speed;
    const double *group_weights; /* The odds of a group of 1, of 2, and so on. */
    size_t group_weight_count;
    const double *goal_weights; /* Optional: the odds of each of `goals`, in order. */
    size_t goal_weight_count;
    /* Areas. For an action of any of them, its agents go to no other while one can be used. */
    const char *knows;
    /* The rest matter on a floor. The radius is in metres, and a fixed 0 leaves it to the floor. */
    throng_duration radius;
    bool step_free;      /* It takes no stairs or escalators, and nor does its group. */
    bool ignores_crowds; /* It keeps to its route and its area, whatever the delay. */
    uint8_t reserved[6];
} throng_kind_def;

typedef struct throng_share {
    double weight; /* The share of the agents, not of the groups. */
    const char *kind;
} throng_share;

/* A value that goes with a time. Lists of these are in order of time. */
typedef struct throng_timed {
    double at, value;
} throng_timed;

typedef struct throng_entry_def {
    size_t size;
    const char *name;
    const char *goals; /* One is drawn per agent; a repeat raises its odds. With none, it idles. */
    const throng_start_state *states; /* One is drawn per agent. */
    size_t state_count;
    const throng_chance *chances; /* Each is drawn by itself, and adds to the state. */
    size_t chance_count;
    uint64_t agents; /* Present at tick 0. */
    double rate;     /* Poisson arrivals a second, counted in agents. */
    throng_then then;
    const throng_timed *rates; /* From each time on, the rate is that value. */
    size_t rate_count;
    const throng_timed *timetable; /* At each time, that many agents arrive at once. */
    size_t timetable_count;
    const throng_share *kinds;
    size_t kind_count;
    const double *group_weights; /* The odds of a group of 1, of 2, and so on. */
    size_t group_weight_count;
    throng_duration delay; /* From spawning to the first decision. */
    throng_shape shape;
    throng_speed speed; /* 1.2 unless set. */
    bool closed;
    uint32_t level;             /* Of the floor. */
    const double *goal_weights; /* Optional: the odds of each of `goals`, in order. */
    size_t goal_weight_count;
    throng_population population; /* Agents of its own, besides those above. */
    /* Nobody starts where no area can be reached. With no shape, the entry is its whole level. */
    bool reachable;
    uint8_t reserved[7];
} throng_entry_def;

static inline throng_fact_def throng_default_fact(void) {
    THRONG_ZEROED(throng_fact_def, def);
    def.most = 1;
    return def;
}

static inline throng_global_def throng_default_global(void) {
    THRONG_ZEROED(throng_global_def, def);
    return def;
}

static inline throng_action_def throng_default_action(void) {
    THRONG_ZEROED(throng_action_def, def);
    def.cost = 1;
    def.choose = THRONG_WEIGHTED;
    return def;
}

static inline throng_search_def throng_default_search(void) {
    THRONG_ZEROED(throng_search_def, def);
    return def;
}

static inline throng_task_def throng_default_task(void) {
    THRONG_ZEROED(throng_task_def, def);
    return def;
}

static inline throng_kind_def throng_default_kind(void) {
    THRONG_ZEROED(throng_kind_def, def);
    return def;
}

static inline throng_entry_def throng_default_entry(void) {
    THRONG_ZEROED(throng_entry_def, def);
    return def;
}

/* `allocator` may be null. It also serves the scenarios compiled from this builder. */
THRONG_API throng_status throng_builder_create(const throng_allocator *allocator,
                                               throng_builder **builder, throng_error *error);
THRONG_API void throng_builder_destroy(throng_builder *builder);

THRONG_API throng_status throng_set_title(throng_builder *builder, const char *title,
                                          throng_error *error);
/* Says which program the scenario is written for, and how to start it. It changes no run, and the
 * command shows it to whoever opens the scenario without that program. */
THRONG_API throng_status throng_set_host(throng_builder *builder, const char *host,
                                         throng_error *error);
/* The length of a tick: 0.1 s unless set. */
THRONG_API throng_status throng_set_tick(throng_builder *builder, double seconds,
                                         throng_error *error);

THRONG_API throng_status throng_add_fact(throng_builder *builder, const throng_fact_def *def,
                                         throng_error *error);
THRONG_API throng_status throng_add_global(throng_builder *builder, const throng_global_def *def,
                                           throng_error *error);
THRONG_API throng_status throng_add_action(throng_builder *builder, const throng_action_def *def,
                                           throng_error *error);
THRONG_API throng_status throng_add_search(throng_builder *builder, const throng_search_def *def,
                                           throng_error *error);
THRONG_API throng_status throng_add_task(throng_builder *builder, const throng_task_def *def,
                                         throng_error *error);
THRONG_API throng_status throng_add_kind(throng_builder *builder, const throng_kind_def *def,
                                         throng_error *error);
THRONG_API throng_status throng_add_entry(throng_builder *builder, const throng_entry_def *def,
                                          throng_error *error);

/* Prepares a goal of several facts ("Fed & -Thirsty") that no entry names. Every task, action and
 * single fact is a goal already. */
THRONG_API throng_status throng_add_goal(throng_builder *builder, const char *goal,
                                         throng_error *error);

/* Takes out a global, action, task, kind, entry, area, named event, attribute, field, decider or
 * target. If the next definition has the same name, it takes the old one's place in the order, so a
 * change is a drop and an add. */
THRONG_API throng_status throng_drop(throng_builder *builder, throng_kind kind, const char *name,
                                     throng_error *error);

/* For readers of files: says where a part of the next throng_add_* or throng_set_* call was
 * written, so that errors and warnings about it carry a line and column, even those found while
 * compiling. `address` is the first byte of a name or of one tag within its list, or the address
 * of a number in the definition. A null `address` marks the call as a whole. */
THRONG_API throng_status throng_mark(throng_builder *builder, const void *address, uint32_t line,
                                     uint32_t column, throng_error *error);

/* Writes the normal spelling of a name, and returns its length: at most THRONG_MAX_NAME_BYTES, or
 * 0 to leave the name as it is. `normal` has room for that and a zero byte. */
typedef size_t throng_normaliser(const char *name, size_t length, char *normal);

/* For readers of files: says that names were not kept as the file spelt them. Names that are added,
 * dropped or looked up from now on, in the builder and its scenarios, go through the same function,
 * on any thread. */
THRONG_API throng_status throng_set_normaliser(throng_builder *builder,
                                               throng_normaliser *normaliser, throng_error *error);

/* For readers of files: adds a doubt to those that throng_warning gives. */
THRONG_API throng_status throng_add_warning(throng_builder *builder, const char *message,
                                            throng_error *error);

/* Checks the definitions and compiles them. The builder stays usable, and may be destroyed. */
THRONG_API throng_status throng_compile(const throng_builder *builder, throng_scenario **scenario,
                                        throng_error *error);

#endif
