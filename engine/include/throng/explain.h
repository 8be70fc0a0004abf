/* Why one agent does what it does. Nothing here changes how a world runs.
 *
 * A tick keeps no reasons, so they are worked out again when they are asked for. What the agent has
 * chosen is a record. Every score, and every verdict on a method that it did not take, goes by its
 * facts as they are now, which may differ from those at the time of the choice. */
#ifndef THRONG_EXPLAIN_H
#define THRONG_EXPLAIN_H

#include "throng/inspect.h"
#include "throng/orders.h"
#include "throng/targets.h"

/* The most plans in an explanation, tasks in a plan, and methods in a task. */
enum { THRONG_MAX_EXPLAINED = 64 };

/* A desire, or an option of a diagram. */
typedef struct throng_explained_desire {
    uint32_t decider, choice;
    uint32_t goal;  /* THRONG_NONE if it leads to a decider, or to the agent's own goal. */
    uint32_t layer; /* 0 in a root decider. */
    /* The priority, or an option's expected utility; not a number if the evidence is impossible. */
    double score;
    double margin;        /* Added to the score of the desire that is chosen; otherwise 0. */
    bool holds;           /* Its `when` does. */
    bool is_over;         /* Its `until` holds, or its goal is met. */
    bool stands;          /* It competes: it holds or was taken up earlier, and is not over. */
    bool is_chosen;       /* By the agent's last cycle. */
    const char *obstacle; /* Why the goal of one that stands has no plan; empty if it has. */
    uint64_t reserved[2];
} throng_explained_desire;

typedef enum throng_cause {
    THRONG_CAUSE_NONE,
    THRONG_CAUSE_NEED,   /* `need` does not hold there. */
    THRONG_CAUSE_BARRED, /* The action is barred for this agent, */
    THRONG_CAUSE_CLOSED, /* or for all. */
    THRONG_CAUSE_CIRCLE, /* The step only leads back to itself. */
    THRONG_CAUSE_LIMIT,  /* A limit on work or depth was reached. */
    THRONG_CAUSE_OTHER   /* No one step is to blame, as when a search finds nothing. */
} throng_cause;

/* Where the attempt that got furthest stopped. A number that does not apply is THRONG_NONE. */
typedef struct throng_dead_end {
    throng_cause cause;
    uint32_t goal;      /* The action or task that failed the test, as a goal. */
    uint32_t need;      /* The test, as a goal such as "-Wet" or "Money >= 3". */
    uint32_t undone_by; /* An earlier action of the attempt, after which the need does not hold. */
    const uint32_t *tasks; /* Goals: the tasks that the attempt had entered, outermost first. */
    size_t task_count;
    const char *reason; /* All that, in words. */
    uint64_t reserved[2];
} throng_dead_end;

typedef enum throng_verdict {
    THRONG_METHOD_TAKEN,    /* The agent is inside it. */
    THRONG_METHOD_POSSIBLE, /* It has a plan now. It comes later, lost a draw, or had none then. */
    THRONG_METHOD_UNMET,    /* One of its own needs does not hold. */
    THRONG_METHOD_STEP_FAILS, /* Its `failed_step` has no plan. */
    THRONG_METHOD_REST_FAILS, /* What comes after its task has no plan. */
    THRONG_METHOD_NO_PLAN,    /* It has none, and no one step is to blame. */
    THRONG_METHOD_UNKNOWN     /* It is too costly to find out. */
} throng_verdict;

typedef struct throng_explained_method {
    uint32_t number; /* Among its task's methods, from 0. */
    throng_verdict verdict;
    const uint32_t *steps; /* Goals. */
    size_t step_count;
    /* Among `steps`, or THRONG_NONE. A taken method has one if the agent is stuck within it. */
    uint32_t failed_step;
    double score; /* Its weight, distance, crowding or score; not a number if it goes by order. */
    throng_dead_end dead_end;
    uint64_t reserved[2];
} throng_explained_method;

typedef struct throng_explained_task {
    uint32_t goal;
    uint32_t depth; /* How many of the listed tasks it is inside. */
    throng_method_rule choose;
    uint32_t unlisted_methods;
    /* The agent has yet to enter it, and it has no plan. It is judged by the facts as the steps
     * before it would leave them. */
    bool is_ahead;
    bool is_searched; /* The agent follows a searched plan for it, and none of its methods. */
    bool is_asked;    /* The agent has taken no method yet, as the choice is the host's. */
    const throng_explained_method *methods;
    size_t method_count;
    uint64_t reserved[2];
} throng_explained_task;

typedef enum throng_plan_role {
    THRONG_OWN_GOAL,
    THRONG_ORDERED_DETOUR, /* From the host or an event. */
    THRONG_CHOSEN_DETOUR   /* From the agent's own desires. */
} throng_plan_role;

typedef struct throng_explained_plan {
    uint32_t goal;
    throng_plan_role role;
    throng_then then;
    uint32_t unlisted_tasks; /* The outermost are left out. */
    /* Those that the agent is inside, outermost first. If it has no plan, those on the way to the
     * dead end follow. */
    const throng_explained_task *tasks;
    size_t task_count;
    throng_agent_plan remaining; /* As from throng_get_plan, if it went on with this goal now. */
    uint64_t reserved[2];
} throng_explained_plan;

/* An action that the agent may not take, or an area that the host has failed for it. */
typedef struct throng_explained_bar {
    uint32_t action, area; /* One of them is THRONG_NONE. */
    /* No area can take anyone for the action. That does not bar an agent that has the action's
     * target, and is then not listed. */
    bool is_closed;
    double seconds; /* Until the agent's own bar ends; 0 if it has none. */
    uint64_t reserved[2];
} throng_explained_bar;

/* As from throng_get_targets. */
typedef struct throng_explained_target {
    uint32_t target;
    throng_target_kind kind;
    uint64_t id;
    uint64_t reserved[2];
} throng_explained_target;

/* It and all that it points to last until the next throng_explain or edit. */
typedef struct throng_explanation {
    /* Those of each decider that the agent's last cycle came to, from the root down. If it chose
     * nothing, those of every root. */
    const throng_explained_desire *desires;
    size_t desire_count;
    /* The plan that it follows, and then those that wait under it, the next to be resumed first. An
     * idle agent has none. */
    const throng_explained_plan *plans;
    size_t plan_count;
    const throng_explained_bar *bars;
    size_t bar_count;
    const throng_explained_target *targets; /* All of the scenario's, set or not. */
    size_t target_count;
    const throng_order *orders; /* Queued behind its own goal, the next one first. */
    size_t order_count;
    const char *text; /* All of it, as lines for a person to read. The wording may change. */
    uint32_t unlisted_plans;
    uint64_t reserved[8];
} throng_explanation;

/* Each method costs about as much as one decision. Once they have taken twice the world's work
 * limit, the rest are THRONG_METHOD_UNKNOWN. A stale id gives THRONG_STALE and empty lists. */
THRONG_API throng_status throng_explain(throng_world *world, throng_agent agent,
                                        throng_explanation *explanation, throng_error *error);

#endif
